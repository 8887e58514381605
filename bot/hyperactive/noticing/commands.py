"""`/hyperactive watch` and `unwatch`, for a channel or for oneself."""

from dataclasses import dataclass
from functools import partial

from sqlmodel import Session

from bot.hyperactive.noticing import offers
from bot.hyperactive.noticing.listener import REFRESH_SECONDS, Listener
from bot.hyperactive.noticing.wording import own_offers_message, watched_message
from bot.services import Services
from bot.slack.api import SlackError, how_to_add_scopes
from bot.slack.blocks import actions, button, section
from bot.slack.channels import is_shared_outside
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.letters import LetterKind
from bot.slack.message import Message, notice
from bot.slack.requests import Command, Tap
from bot.slack.router import Router
from cells.actions import noticing
from cells.actions.channels.access import InChannel
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.outbox import Letter

WATCH_SCOPES = ("channels:history", "channels:read", "groups:history", "groups:read")
HOW_TO_WATCH = (
    f"To watch channels, this Slack app needs the scopes {', '.join(WATCH_SCOPES)}, and the events "
    "message.channels and message.groups."
)
IN_A_CHANNEL = "Type that in the channel itself. I watch channels, not direct messages."
INVITE_ME = "I'm not in this conversation. If it is a private channel, type `/invite @Cellbot` and try again."


class Announcement(LetterKind):
    follows_state = False

    def draw(self, session: Session, letter: Letter) -> Message:
        return _announcement(f"<@{letter.owner_id}>", letter.payload["watched"])


def _announcement(who: str, watched: bool) -> Message:
    if not watched:
        return notice(f"{who} asked me to stop watching this channel, so I no longer look for promises here.")
    text = (
        f"👀 {who} asked me to watch this channel. When you write a promise with a day (“I'll send it "
        "tomorrow”) or state a decision, I offer to track it. Only you see the offer, and I keep none of "
        "your words unless you accept. `/hyperactive unwatch` ends this for the channel."
    )
    return Message(text, [section(text), actions(button("Leave my messages out", f"{offers.OPT_OUT}#all"))])


@dataclass(frozen=True, slots=True)
class Watching:
    services: Services
    listener: Listener

    def register(self, router: Router) -> None:
        membership = self.services.core.hyperactive.membership
        membership.join_to_watch, membership.audience_changed = self._join, self.listener.refresh
        self.services.letters.register(noticing.WATCH_LETTER, Announcement())
        router.event("message", self.listener.on_message)
        router.action(offers.ACCEPT, partial(offers.accept, self.services.core))
        router.action(offers.DECLINE, partial(offers.decline, self.services.core))
        router.action(offers.OPT_OUT, self._opt_out)
        self.services.background.every(REFRESH_SECONDS, self.listener.refresh)

    def subcommands(self) -> list[Subcommand]:
        watch, unwatch = partial(self._switch, True), partial(self._switch, False)
        return [
            subcommand_for(noticing.watch, "[me]", watch, fits="me"),
            subcommand_for(noticing.unwatch, "[me]", unwatch, fits="me"),
        ]

    async def _switch(self, watched: bool, command: Command, rest: str) -> Message:
        if rest.lower() == "me":
            return await self._set_own(command.actor, watched)
        channel, actor = command.team_channel, command.actor
        if rest or not channel:
            raise Refusal(IN_A_CHANNEL)
        switch = noticing.watch if watched else noticing.unwatch
        return watched_message(
            channel, watched, await switch(self.services.core, actor, InChannel(channel=channel))
        )

    async def _join(self, channel_id: str) -> None:
        slack, embedded = self.services.slack, self.services.embedded
        if slack.identity.lacks(*WATCH_SCOPES):
            raise Refusal(f"{HOW_TO_WATCH} {how_to_add_scopes()}")
        if not embedded.ready:
            raise Refusal(f"I need my embedded model to notice promises. {embedded.status}")
        try:
            channel = (await slack.client.conversations_info(channel=channel_id))["channel"]
        except SlackError as error:
            causes = {"channel_not_found": INVITE_ME, "missing_scope": HOW_TO_WATCH}
            if error.code not in causes:
                raise
            is_group_dm = error.code == "missing_scope" and bool(slack.identity.scopes)
            raise Refusal(IN_A_CHANNEL if is_group_dm else causes[error.code]) from error
        if channel.get("is_mpim"):
            raise Refusal(IN_A_CHANNEL)
        if is_shared_outside(channel):
            raise Refusal("This channel is shared with another organisation, so I won't watch it.")
        if not channel.get("is_member"):
            await slack.client.conversations_join(channel=channel_id)

    async def _opt_out(self, tap: Tap) -> Message | None:
        answer = await self._set_own(tap.actor, False)
        if tap.action["action_id"] != offers.OPT_OUT:  # The announcement is everybody's, and stays.
            return answer
        await tap.replace(answer)
        return None

    async def _set_own(self, actor: Actor, wanted: bool) -> Message:
        await noticing.set_own_offers(self.services.core, actor, noticing.OwnOffers(wanted=wanted))
        return own_offers_message(wanted)
