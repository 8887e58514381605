"""`decide`, `share` and `unshare`, and the buttons that do the same."""

import re
from contextlib import suppress
from dataclasses import dataclass

from sqlmodel import Session

from bot.hyperactive.decisions import ids
from bot.hyperactive.decisions.post_view import after_recall
from bot.hyperactive.forms.picker import offer_picker
from bot.hyperactive.items import typed
from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.items.taps import ItemTaps
from bot.hyperactive.items.wording import words
from bot.slack.blocks import MENU_OPTIONS, context, form_field, modal, option, section, select
from bot.slack.channels import channel_names_of
from bot.slack.commands import Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import parse_arguments, unquoted
from bot.slack.letters import queue_message
from bot.slack.message import Message
from bot.slack.requests import Command, Form, Tap
from bot.slack.router import Router
from cells.actions.action import AlreadyDone, Caller
from cells.actions.core import Core
from cells.actions.decisions.deciding import decide
from cells.actions.decisions.logs import Share, Unshare, share_decision, unshare_decision
from cells.actions.decisions.previewing import preview_share
from cells.actions.inputs import OneItem
from cells.actions.lists import looking
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Outdated, Pin
from cells.kit.errors import Refusal

WHAT_IS_SHARED = (
    "The channel sees the choice, why, the dissent and the link, with your name, and is told when you change "
    "or drop it. Your goal, your notes and your earlier choices stay private."
)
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


async def share_or_ask_where(core: Core, tap: Tap, pin: Pin) -> Receipt | None:
    """Shares it where the tap was. Outside a channel it opens a form, and gives None."""
    if channel := tap.team_channel:
        return await share_decision(core, tap.actor, Share(item=pin, channel=channel))
    item = (await looking.show(core, tap.actor, OneItem(item=pin))).item
    names = await channel_names_of(tap.slack.hurried, tap.actor.user_id, with_archived=False)
    options = [option(f"#{names[each]}", each) for each in sorted(names, key=names.__getitem__)]
    if not options:
        raise Refusal("You are in no channel that I can see, so there is nowhere to share it.")
    rest = (
        f"These are your first {MENU_OPTIONS}. For another, type /hyperactive share {item.number} #channel."
    )
    hint = rest if options[MENU_OPTIONS:] else None
    blocks = [
        section(f"🧭 {words(item.text, 600)}"),
        form_field("channel", "Channel", select("Pick a channel", options), hint=hint),
        context(WHAT_IS_SHARED),
    ]
    await tap.open_modal(modal("Share a decision", blocks, ids.SHARE_FORM, "Share", str(pin)))
    return None


@dataclass(frozen=True, slots=True)
class Sharing:
    core: Core
    taps: ItemTaps

    def register(self, router: Router) -> None:
        router.action(ids.SHARE, self._share_tapped, in_order=True)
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
        return confirmation(await share_decision(self.core, command.actor, Share(item=ref, channel=channel)))

    async def _unshare(self, command: Command, rest: str) -> Message:
        ref, named = _item_and_channel("unshare", rest)
        return confirmation(
            await unshare_decision(self.core, command.actor, Unshare(item=ref, channel=named))
        )

    async def _share_tapped(self, tap: Tap) -> None:
        with suppress(Outdated):  # A second tap only shows the present state.
            if not await share_or_ask_where(self.core, tap, Pin.from_text(tap.value)):
                return
        await self.taps.show_item(tap)

    async def _unshare_tapped(self, tap: Tap) -> None:
        with suppress(Outdated):
            await unshare_decision(self.core, tap.actor, Unshare(item=Pin.from_text(tap.value)))
        await self.taps.show_item(tap)

    async def _submit(self, form: Form) -> None:
        def confirm(session: Session, receipt: Receipt) -> None:
            queue_message(session, form.actor, confirmation(receipt))

        given = Share(item=Pin.from_text(form.metadata), channel=form.field("channel") or "")
        with suppress(AlreadyDone):
            await share_decision(
                self.core, Caller.of(form.actor, record=confirm, once_key=form.view_id), given
            )


def _item_and_channel(name: str, rest: str) -> tuple[str, str | None]:
    ref, channel, *_ = *_CHANNEL_LAST.split(" ".join(rest.split())), None
    if not ref or ref.startswith("<#"):
        raise Refusal(f"That needs the decision's number: `/hyperactive {name} ID [#CHANNEL]`")
    return unquoted(ref), channel_named(channel) if channel else None
