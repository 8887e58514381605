"""Which card a message answers, when it is written in the thread of a DM that asked."""

import re

from sqlmodel import select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.reminders.pulse_dm import delivered_dm
from cells.hyperactive.vocabulary import ChangeKind, Kind
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item
from storage.tables.item_kinds import CardData

_NUMBERED = re.compile(r"#(\d{1,9})[\s:,.–—-]+(.+)", re.S)
_IS_FOR_THE_BOT = re.compile(r"(?i)(?:snooze|remind me|undo|@cellbot)\b")


def card_answered(ctx: PersonContext, ts: str, text: str) -> tuple[Pin, str] | None:
    """The card and the words for it. None if the message may be about something else in that DM."""
    dm = delivered_dm(ctx, ts)
    if dm is None:
        return _agents_card_answered(ctx, ts, text)
    if len(dm.lines) == 1 and not dm.lines[0].entry.is_open and not _IS_FOR_THE_BOT.match(text):
        return _closed_card_answered(dm.lines[0].entry.item, text)
    still_open = [line for line in dm.lines if line.entry.is_open]
    cards = [
        line for line in still_open if line.entry.item.kind == Kind.CARD and not line.entry.item.is_request
    ]
    numbered = _NUMBERED.fullmatch(text)
    if numbered and (named := [line for line in cards if line.entry.item.number == int(numbered[1])]):
        line, text = named[0], numbered[2]
    elif not cards or len(cards) < len(dm.lines) or _IS_FOR_THE_BOT.match(text):
        # An answer goes to a teammate, so words that might be meant for another item never become one.
        return None
    elif len(cards) > 1:
        example = f"#{cards[0].entry.item.number}"
        raise Refusal(
            f"That message has {len(cards)} cards. Begin your answer with a number, such as {example}."
        )
    else:
        line = cards[0]
    card = line.entry.item
    if line.has_changed and card.last_action == ChangeKind.REWORDED:
        raise Refusal(f"#{card.number} has changed since then. `/hyperactive show {card.number}` has it.")
    return Pin(card.id), text


def _closed_card_answered(card: CardData, text: str) -> tuple[Pin, str] | None:
    """Its writer may think that whoever asked still reads along."""
    if card.kind == Kind.CARD and card.teammate_id:
        raise Refusal(f"#{card.number} is closed, so the teammate who asked won't get this. Write to them.")
    return (Pin(card.id), text) if card.asked_by else None


def _agents_card_answered(ctx: PersonContext, ts: str, text: str) -> tuple[Pin, str] | None:
    """Such a card has a DM to itself, so words there are meant for the agent even once it is closed."""
    card = ctx.session.exec(select(Item).where(ctx.owns(Item), Item.message_ts == ts)).first()
    return (Pin(card.id), text) if card and not _IS_FOR_THE_BOT.match(text) else None
