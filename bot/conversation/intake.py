"""What opens a turn: a message, a task to run with a skill, or a tap on Think harder."""

import asyncio
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from functools import partial
from weakref import WeakValueDictionary

from sqlmodel import Session

from bot.conversation import late_parts
from bot.conversation.edits import offer_edit
from bot.conversation.unsaved import Unsaved
from bot.hyperactive.cards.thread_answers import answer_in_thread
from bot.services import Services
from bot.slack.content import files_of, writer_of
from bot.slack.message import Message, notice
from bot.slack.requests import Payload, Tap
from bot.slack.text import decode, escape, text_of
from bot.storm.attachments import file_attachment
from bot.switchyard.views import tapped_effort, tapped_skill
from cells.actions.effort import AnsweredTurn, count_too_low
from cells.actions.routing import SkillName, learn_skill, load_skill, show_task
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.kit.errors import Refusal
from storage import inbox
from storage.tables.conversation import Turn

WRITTEN_BY_A_PERSON = (None, "file_share", "thread_broadcast", "me_message")
FILES_NOTE = "(A file was attached.)"


@dataclass(frozen=True, slots=True)
class Intake:
    services: Services
    wake: Callable[[], None]
    unsaved: Unsaved
    _arrivals: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary, init=False)

    async def on_message(self, event: Payload) -> None:
        """Takes `message` and `app_mention` alike, and makes no call before Slack is acknowledged."""
        if event.get("subtype") == "message_changed":
            await self._on_change(event)
        elif writer_of(event) and (turn := self._turn_of(event)):
            await self.unsaved.save(event, partial(self._take, event, turn))

    async def _take(self, event: Payload, turn: Turn) -> None:
        actor, is_a_call = Actor(turn.team_id, turn.owner_id), self._calls_bot(event)
        if turn.is_dm and turn.thread_ts and not is_a_call:
            core, words = self.services.core, turn.text.removesuffix(FILES_NOTE).strip()
            files = [file["name"] for file in turn.files]
            if await answer_in_thread(core, actor, turn.channel, turn.thread_ts, turn.key, words, files):
                return
        await self._receive(turn, late_parts.wait_for_parts(event, turn, self.services.slack.identity))

    async def _on_change(self, event: Payload) -> None:
        """A person's edit, or Slack's own, which adds a preview. It never opens a turn."""
        message = {**event.get("message", {}), "type": "message", "channel": event["channel"]}
        if edited := message.get("edited"):
            earlier = event.get("previous_message", {}) | {"channel": event["channel"]}
            before, after = (self._turn_of(each | {"edited": None}) for each in (earlier, message))
            if before and after and before.text != after.text:
                await offer_edit(self.services, before, after, edited["ts"])
        elif message.get("attachments") and (turn := self._turn_of(message)):
            wait = late_parts.wait_for_parts(message, turn, self.services.slack.identity)
            async with self._arrivals.setdefault(turn.owner_id, asyncio.Lock()):
                await self.services.database.write(late_parts.complete, turn, wait)
            self.wake()

    def _turn_of(self, message: Payload) -> Turn | None:
        """None unless it is written to the bot, and stands as it was first written."""
        bot = self.services.slack.identity
        is_dm = message.get("channel_type") == "im" or message["channel"].startswith("D")
        is_new = message.get("subtype") in WRITTEN_BY_A_PERSON and not message.get("edited")
        if (
            not is_new
            or message.get("user") in (None, bot.user_id)
            or not (is_dm or self._calls_bot(message))
        ):
            return None
        text, mention = text_of(message), f"<@{bot.user_id}>"
        text = text.removeprefix(mention).removesuffix(mention).lstrip(" ,:").replace(mention, "@Cellbot")
        files = [file_attachment(file.get("name") or "A file", file["id"]) for file in files_of(message)]
        text = f"{text}\n{FILES_NOTE}" if files else text
        thread_ts = message.get("thread_ts") or (None if is_dm else message["ts"])
        actor = Actor(bot.team_id, message["user"])
        turn = self._turn(actor, message["channel"], thread_ts, message["ts"], text.strip(), is_dm)
        turn.files = [asdict(file) for file in files]
        return turn

    def _calls_bot(self, message: Payload) -> bool:
        """A mention inside a forwarded message is not a call."""
        return f"<@{self.services.slack.identity.user_id}>" in decode(message.get("text") or "")

    async def run_with_skill(self, tap: Tap) -> Message:
        """Has the model do a routed task in the person's DM, once for each skill."""
        core, actor, given = self.services.core, tap.actor, tapped_skill(tap)
        task, skill = await show_task(core, actor, given), given.skill or ""
        await load_skill(core, actor, SkillName(name=skill))  # Refuses one that has gone since the advice.
        core.models.resolve()
        channel = await self.services.directory.open_dm(actor.user_id)
        turn = self._turn(actor, channel, None, f"route-{given.task_id}:{skill}", task, is_dm=True)
        turn.skill, turn.effort = skill, tapped_effort(tap)
        if not await self._receive(turn):
            raise Refusal("I've already taken that one up. Look in your DM with me.")
        await learn_skill(core, actor, given)
        # The advice stays, since its button is the way to try again after a failure.
        return notice(f"Running it with *{escape(skill)}*. The answer comes in your DM with me.")

    async def think_harder(self, tap: Tap) -> None:
        turn_id, _, rung = tap.value.partition(":")
        answered = await self.services.database.write(self._again, tap.actor, int(turn_id), Effort(rung))
        self.wake()
        await count_too_low(self.services.core, tap.actor, answered)

    def _again(self, session: Session, actor: Actor, turn_id: int, effort: Effort) -> AnsweredTurn:
        first = session.get(Turn, turn_id)
        if first is None:
            raise Refusal("I no longer have that conversation. Please ask again.")
        if (first.team_id, first.owner_id) != (actor.team_id, actor.user_id):
            raise Refusal("Only the person who asked can have me think harder about it.")
        again = self._turn(
            actor, first.channel, first.thread_ts, f"harder-{turn_id}", first.text, first.is_dm
        )
        again.redoes_id, again.effort = first.redoes_id or first.id, effort
        # Without its last step, the answer: what the tools did stays done.
        again.steps = first.steps[:-1]
        if not inbox.receive(session, again):
            raise Refusal("I've already had a second go at that one. Look below it.")
        redone_at = Effort(first.effort) if first.redoes_id and first.effort else None
        return AnsweredTurn(conversation=first.conversation, key=first.key, redone_at=redone_at)

    def _turn(
        self, actor: Actor, channel: str, thread_ts: str | None, key: str, text: str, is_dm: bool
    ) -> Turn:
        return Turn(
            team_id=actor.team_id,
            owner_id=actor.user_id,
            channel=channel,
            key=key,
            thread_ts=thread_ts,
            conversation=f"{channel}/{thread_ts}" if thread_ts else channel,
            is_dm=is_dm,
            text=text,
            created_at=self.services.clock(),
        )

    async def _receive(self, turn: Turn, wait: timedelta = timedelta()) -> bool:
        """Each person's messages are stored in order, and wait for nobody else's."""
        async with self._arrivals.setdefault(turn.owner_id, asyncio.Lock()):
            is_new = await self.services.database.write(late_parts.receive, turn, wait)
        self.wake()
        return is_new
