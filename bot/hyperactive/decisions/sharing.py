"""`decide`, `share` and `unshare`, and the buttons that do the same."""

import re
from contextlib import suppress
from dataclasses import dataclass

from sqlmodel import Session

from bot.hyperactive.decisions import ids
from bot.hyperactive.decisions.post_view import after_recall
from bot.hyperactive.decisions.preview_view import preview_form, preview_message
from bot.hyperactive.forms.picker import offer_picker
from bot.hyperactive.items import typed
from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.items.taps import ItemTaps
from bot.slack.channels import channel_names_of
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import parse_arguments, unquoted
from bot.slack.letters import queue_message
from bot.slack.message import Message, notice
from bot.slack.requests import Command, Form, Tap
from bot.slack.router import Router
from cells.actions.action import AlreadyDone, Caller
from cells.actions.core import Core
from cells.actions.decisions.deciding import decide
from cells.actions.decisions.logs import Share, Unshare, share_decision, unshare_decision
from cells.actions.decisions.previewing import ToShare, preview_share
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Outdated, Pin
from cells.kit.errors import Refusal

_SHARE_WITH = re.compile(
    r"(?<!\S)((?:--?|[—–]-?)share)[\s=]+(?:(?:with|in|to)\s+)?(<#\w+>|#[^\W\d]\S*)", re.I
)
_BY_NUMBER = r"#?\d+(?:\s.*)?"
_CHANNEL_LAST = re.compile(r"(?: (?:with|in|to|from))? (<#\w+>|#[^\W\d]\S*)$", re.I)


def channel_named(word: str) -> str:
    if not word.startswith("<#"):
        raise Refusal(f"I don't know the channel {word[:80]}. Pick it from Slack's list as you type.")
    return word[2:-1]


async def decide_command(core: Core, command: Command, rest: str) -> Message | None:
    named = _SHARE_WITH.search(rest)
    channel = channel_named(named[2]) if named else command.team_channel
    try:
        new = await core.hyperactive.parse(command.actor, typed.decide, _SHARE_WITH.sub(r"\1", rest))
    except typed.NeedsPicker as needs:
        if parse_arguments(rest, typed.DECIDE_FLAGS).has("share"):
            raise  # The picker's form would file it without sharing it.
        await offer_picker(command, needs.unfiled, needs.cause)
        return None
    filed = await decide(core, command.actor, new.model_copy(update={"channel": channel}))
    return after_recall(confirmation(filed.receipt), filed.recalled, core.clock())


async def open_preview(core: Core, tap: Tap, pin: Pin) -> None:
    """A form, since a reply to a long or old message would land out of sight."""
    preview = await preview_share(core, tap.actor, ToShare(item=pin, channel=tap.team_channel))
    names: dict[str, str] = {}
    if not preview.channel:
        names = await channel_names_of(tap.slack.hurried, tap.actor.user_id, with_archived=False)
        if not names:
            raise Refusal("You are in no channel that I can see, so there is nowhere to share it.")
    await tap.open_modal(preview_form(preview, names))


@dataclass(frozen=True, slots=True)
class Sharing:
    core: Core
    taps: ItemTaps

    def register(self, router: Router) -> None:
        router.action(ids.SHARE, self._share_tapped, in_order=True)
        router.action(ids.CONFIRM_SHARE, self._confirmed, in_order=True)
        router.action(ids.KEEP_PRIVATE, self._keep_private, in_order=True)
        router.action(ids.UNSHARE, self._unshare_tapped, in_order=True)
        router.form(ids.SHARE_FORM, self._submit)

    def subcommands(self) -> list[Subcommand]:
        return [
            subcommand_for(
                preview_share,
                "ID [#CHANNEL]",
                self._share,
                fits=_BY_NUMBER,
            ),
            subcommand_for(unshare_decision, "ID [#CHANNEL]", self._unshare, fits=_BY_NUMBER),
        ]

    async def _share(self, command: Command, rest: str) -> Message:
        ref, named = _item_and_channel("share", rest)
        if not (channel := named or command.team_channel):
            raise Refusal("Type that in a channel, or name one: `/hyperactive share 12 #general`.")
        return preview_message(
            await preview_share(self.core, command.actor, ToShare(item=ref, channel=channel))
        )

    async def _unshare(self, command: Command, rest: str) -> Message:
        ref, named = _item_and_channel("unshare", rest)
        return confirmation(
            await unshare_decision(self.core, command.actor, Unshare(item=ref, channel=named))
        )

    async def _share_tapped(self, tap: Tap) -> None:
        try:
            await open_preview(self.core, tap, Pin.from_text(tap.value))
        except Outdated:  # A stale button only shows the present state.
            await self.taps.show_item(tap)

    async def _confirmed(self, tap: Tap) -> None:
        pin, channel = tap.value.split()
        given = Share(item=Pin.from_text(pin), channel=channel)
        try:
            shown = confirmation(await share_decision(self.core, tap.actor, given))
        except Outdated:
            as_it_is = ToShare(item=Pin(Pin.from_text(pin).id), channel=channel)
            shown = preview_message(await preview_share(self.core, tap.actor, as_it_is), has_changed=True)
        await tap.replace(shown)

    async def _keep_private(self, tap: Tap) -> None:
        await tap.replace(notice("👍 I haven't posted that."))

    async def _unshare_tapped(self, tap: Tap) -> None:
        with suppress(Outdated):
            await unshare_decision(self.core, tap.actor, Unshare(item=Pin.from_text(tap.value)))
        await self.taps.show_item(tap)

    async def _submit(self, form: Form) -> None:
        def confirm(session: Session, receipt: Receipt) -> None:
            queue_message(session, form.actor, confirmation(receipt))

        pin, _, channel = form.metadata.partition(" ")
        given = Share(item=Pin.from_text(pin), channel=channel or form.field("channel") or "")
        with suppress(AlreadyDone):
            await share_decision(
                self.core, Caller.of(form.actor, record=confirm, once_key=form.view_id), given
            )


def _item_and_channel(name: str, rest: str) -> tuple[str, str | None]:
    ref, channel, *_ = *_CHANNEL_LAST.split(" ".join(rest.split())), None
    if not ref or ref.startswith("<#"):
        raise Refusal(f"That needs the decision's number: `/hyperactive {name} ID [#CHANNEL]`")
    return unquoted(ref), channel_named(channel) if channel else None
