"""A reaction that tracks a message, and a tick that finishes a reminder's item."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlmodel import Session

from bot.hyperactive.forms.state import TrackedMessage
from bot.hyperactive.forms.track_this import permalink
from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.reminders.pulse_view import pulse_message
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.content import unwrapped, writer_of
from bot.slack.letters import queue_message
from bot.slack.message import notice
from bot.slack.requests import Payload
from bot.slack.router import Router
from bot.slack.text import clip, escape, text_of
from cells.actions.action import AlreadyDone, Caller
from cells.actions.items.ticking import tick_reminder
from cells.actions.items.tracking import TrackedText, track
from cells.actions.lists.looking import SentPulse
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.reminders.pulse_dm import PulseDM
from cells.hyperactive.vocabulary import MAX_TEXT
from cells.kit.actor import Actor
from cells.kit.clock import system_clock
from cells.kit.errors import Refusal
from storage import once

TICKS = ("white_check_mark", "heavy_check_mark", "ballot_box_with_check")


@dataclass(frozen=True, slots=True)
class Reactions:
    services: Services

    def register(self, router: Router) -> None:
        router.event("reaction_added", self._on_added)

    async def _on_added(self, event: Payload) -> None:
        """It acts before the acknowledgement, so Slack sends the event again after a crash."""
        services, item = self.services, event["item"]
        bot, name = services.slack.identity.user_id, event["reaction"].partition("::")[0]
        if item["type"] != "message" or event["user"] == bot or not services.directory.admits(event["user"]):
            return
        if name in TICKS and item["channel"].startswith("D"):
            act = self._tick
        elif name == services.settings.hyperactive.track_reaction and event.get("item_user") != bot:
            act = self._track
        else:
            return
        with suppress(Refusal):  # Slack hides who reacted.
            person = await services.directory.person(event["user"])
            if person.is_bot or (person.is_outsider and act == self._track):
                return
            actor, key = await services.directory.actor(person.user_id), f"reaction/{event['event_ts']}"
            try:
                await act(actor, key, item["channel"], item["ts"])
            except AlreadyDone:
                return
            except Refusal as refusal:
                await services.database.write(_explain, actor, key, refusal)

    async def _tick(self, actor: Actor, key: str, channel: str, ts: str) -> None:
        def redraw(session: Session, dm: PulseDM | None) -> None:
            if dm:
                queue_message(session, actor, pulse_message(dm), channel=channel, edits_ts=ts)

        caller = Caller.of(actor, record=redraw, once_key=key)
        await tick_reminder(self.services.core, caller, SentPulse(ts=ts))

    async def _track(self, actor: Actor, key: str, channel: str, ts: str) -> None:
        def confirm(session: Session, receipt: Receipt) -> None:
            queue_message(session, actor, confirmation(receipt))

        caller = Caller.of(actor, record=confirm, once_key=key)
        await track(self.services.core, caller, await self._read(channel, ts))

    async def _read(self, channel: str, ts: str) -> TrackedText:
        services = self.services
        try:
            reply = await services.slack.hurried.reactions_get(channel=channel, timestamp=ts)
        except SlackError as error:
            raise Refusal(
                f"Slack wouldn't show me the message that you marked ({error.cause}), so I filed nothing. "
                "Try Track this, in its ⋮ menu."
            ) from error
        message = unwrapped(await services.directory.user_token_posts.as_typed(reply["message"]))
        if not text_of(message):
            raise Refusal("The message that you marked has no words, so I filed nothing.")
        # By its age, since `ts` follows the real clock even where the bot's own has been moved.
        age = system_clock() - datetime.fromtimestamp(float(message.get("ts") or ts), UTC)
        link = f"https://app.slack.com/archives/{channel}/p{ts.replace('.', '')}"
        writer = writer_of(message)
        if writer:
            with suppress(Refusal, SlackError):
                await services.directory.person(writer)  # Their zone is then known.
        return TrackedText(
            text=clip(text_of(message), MAX_TEXT),
            said_at=services.core.clock() - max(age, timedelta(0)),
            writer=writer,
            link=await permalink(services.slack, TrackedMessage(channel=channel, ts=ts, link=link)),
        )


def _explain(session: Session, actor: Actor, key: str, refusal: Refusal) -> None:
    if once.first_submission(session, actor, key):
        queue_message(session, actor, notice(f":warning: {escape(str(refusal))}"))
