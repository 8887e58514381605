"""What opens a turn: a message, a task to run with a skill, or a tap on Think harder."""

import asyncio
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from weakref import WeakValueDictionary

from sqlmodel import Session

from bot.hyperactive.cards.thread_answers import answer_in_thread
from bot.services import Services
from bot.slack.content import files_of, writer_of
from bot.slack.message import Message, notice
from bot.slack.requests import Payload, Tap
from bot.slack.text import decode, escape, text_of
from bot.storm.attachments import file_attachment
from bot.switchyard.views import tapped_skill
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
    _arrivals: WeakValueDictionary[str, asyncio.Lock] = field(default_factory=WeakValueDictionary, init=False)

    async def on_message(self, event: Payload) -> None:
        """Takes `message` and `app_mention` alike, and makes no call before Slack is acknowledged."""
        bot = self.services.slack.identity
        is_from_a_bot = writer_of(event) in (None, bot.user_id)
        if is_from_a_bot or event.get("subtype") not in WRITTEN_BY_A_PERSON or event.get("edited"):
            return
        text, mention = text_of(event), f"<@{bot.user_id}>"
        is_dm = event.get("channel_type") == "im" or event["channel"].startswith("D")
        if not is_dm and mention not in decode(event.get("text") or ""):  # One in a forward is not a call.
            return
        text = text.removeprefix(mention).removesuffix(mention).lstrip(" ,:").replace(mention, "@Cellbot")
        files = [file_attachment(file.get("name") or "A file", file["id"]) for file in files_of(event)]
        text = f"{text}\n{FILES_NOTE}" if files else text
        thread_ts = event.get("thread_ts") or (None if is_dm else event["ts"])
        actor = Actor(bot.team_id, event["user"])
        if is_dm and thread_ts and not files and mention not in decode(event.get("text") or ""):
            core, channel = self.services.core, event["channel"]
            if await answer_in_thread(core, actor, channel, thread_ts, event["ts"], text.strip()):
                return
        turn = self._turn(actor, event["channel"], thread_ts, event["ts"], text.strip(), is_dm)
        turn.files = [asdict(file) for file in files]
        await self._receive(turn)

    async def run_with_skill(self, tap: Tap) -> Message:
        """Has the model do a routed task in the person's DM, once for each skill."""
        core, actor, given = self.services.core, tap.actor, tapped_skill(tap)
        task, skill = await show_task(core, actor, given), given.skill or ""
        await load_skill(core, actor, SkillName(name=skill))  # Refuses one that has gone since the advice.
        core.models.resolve()
        channel = await self.services.directory.open_dm(actor.user_id)
        turn = self._turn(actor, channel, None, f"route-{given.task_id}:{skill}", task, is_dm=True)
        turn.skill = skill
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
        redone_at = Effort(first.effort) if first.effort else None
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

    async def _receive(self, turn: Turn) -> bool:
        """Each person's messages are stored in order, and wait for nobody else's."""
        async with self._arrivals.setdefault(turn.owner_id, asyncio.Lock()):
            is_new = await self.services.database.write(inbox.receive, turn)
        self.wake()
        return is_new
