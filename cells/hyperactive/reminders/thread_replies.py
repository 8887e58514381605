"""Which card a message answers, or which request it is about, when it is written in a DM's thread."""

import re
from dataclasses import dataclass

from sqlmodel import select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.reminders.pulse_dm import delivered_dm
from cells.hyperactive.shared.comments import request_in_thread
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item
from storage.tables.item_kinds import CardData

_NUMBERED = re.compile(r"#(\d{1,9})[\s:,.–—-]+(.+)", re.S)
_IS_FOR_THE_BOT = re.compile(r"(?i)(?:snooze|remind me|undo|@cellbot)\b")
_SPEAK_FOR_THE_ASKER = (Rule.ASK, Rule.ASK_AGAIN, Rule.STILL_WAITING, Rule.NUDGED)


@dataclass(frozen=True, slots=True)
class ThreadComment:
    request: Pin
    teammate: str
    text: str
    is_meant_for_them: bool
    """The DM spoke for the teammate. Under mere news of them, the words may be meant for Cellbot."""
    is_own_thread: bool = True
    """The thread is about this request alone."""


def comment_written(ctx: PersonContext, ts: str, text: str, acts_on_it: bool) -> ThreadComment | None:
    """None under a person's own reminders, and for words that tell Cellbot what to do with it."""
    if _IS_FOR_THE_BOT.match(text):
        return None
    dm = delivered_dm(ctx, ts)
    if dm is None or len(dm.came_up) == len(dm.lines) == 1:
        known = None if dm and acts_on_it else request_in_thread(ctx, ts)
        if known:
            return ThreadComment(Pin(known.id), known.teammate_id or "", text, True)
    if dm is None:
        return None
    lines = dm.came_up
    if numbered := _NUMBERED.fullmatch(text):
        lines, text = [line for line in lines if line.entry.item.number == int(numbered[1])], numbered[2]
    if len(lines) != 1 or _IS_FOR_THE_BOT.match(text) or acts_on_it:
        return None
    item, rule = lines[0].entry.item, lines[0].rule
    is_asker = item.kind == Kind.REQUEST
    spoke_for_them = not is_asker and (item.kind == Kind.CARD or rule in _SPEAK_FOR_THE_ASKER)
    if not (item.is_request and item.shared_id and (is_asker or spoke_for_them)):
        return None
    return ThreadComment(Pin(item.id), item.teammate_id or "", text, spoke_for_them, len(dm.came_up) == 1)


def card_answered(ctx: PersonContext, ts: str, text: str) -> tuple[Pin, str] | None:
    """The card and the words for it. None if the message may be about something else in that DM."""
    dm = delivered_dm(ctx, ts)
    if dm is None:
        return _agents_card_answered(ctx, ts, text)
    if (
        len(dm.came_up) == len(dm.lines) == 1
        and not dm.lines[0].entry.is_open
        and not _IS_FOR_THE_BOT.match(text)
    ):
        return _closed_card_answered(dm.lines[0].entry.item, text)
    still_open = [line for line in dm.lines if line.entry.is_open]
    cards = [
        line for line in still_open if line.entry.item.kind == Kind.CARD and not line.entry.item.is_request
    ]
    numbered = _NUMBERED.fullmatch(text)
    if numbered and (named := [line for line in cards if line.entry.item.number == int(numbered[1])]):
        line, text = named[0], numbered[2]
    elif not cards or len(cards) < len(dm.came_up) or _IS_FOR_THE_BOT.match(text):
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
    if card.kind == Kind.CARD and card.teammate_id and not (card.is_request and card.shared_id):
        raise Refusal(f"#{card.number} is closed, so the teammate who asked won't get this. Write to them.")
    return (Pin(card.id), text) if card.asked_by else None


def _agents_card_answered(ctx: PersonContext, ts: str, text: str) -> tuple[Pin, str] | None:
    """Such a card has a DM to itself, so words there are meant for the agent even once it is closed."""
    card = ctx.session.exec(select(Item).where(ctx.owns(Item), Item.message_ts == ts)).first()
    return (Pin(card.id), text) if card and not _IS_FOR_THE_BOT.match(text) else None
