"""What "that" means: the items that a person was last shown, by a reply, a change or a reminder."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from sqlalchemy import func
from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.undo.runs import last_change_id
from cells.hyperactive.vocabulary import ChangeKind
from storage.once import find_ticket, keep_ticket
from storage.tables.hyperactive import Change, Pulse

TICKET = "focus"
QUESTION_STANDS = timedelta(hours=1)
"""After this, a message is no longer taken as the answer."""
NOT_THEIR_OWN = (ChangeKind.BY_TEAMMATE, ChangeKind.SETTLED)


@dataclass(frozen=True, slots=True)
class Focus:
    item_ids: tuple[int, ...] = ()
    """In the order shown."""
    is_a_change: bool = False
    """The last thing shown was a change of the person's own."""
    place: str | None = None
    """The conversation of the reply that showed them. None if a command, a tap or a reminder did."""
    question: dict[str, Any] = field(default_factory=dict)
    """What that reply asked, if anything."""


def remember(ctx: PersonContext, focus: Focus) -> None:
    last_pulse = ctx.session.exec(select(func.max(Pulse.id)).where(ctx.owns(Pulse))).one() or 0
    content = {
        "items": list(focus.item_ids),
        "is_a_change": focus.is_a_change,
        "place": focus.place,
        "question": focus.question,
        "until": (ctx.now + QUESTION_STANDS).timestamp(),
        "change": last_change_id(ctx),
        "pulse": last_pulse,
    }
    keep_ticket(ctx.session, ctx.person, TICKET, content)


def recall(ctx: PersonContext) -> Focus:
    """Changes and reminders are logged anyway, so they only have to be newer than what was remembered."""
    ticket = find_ticket(ctx.session, ctx.person, TICKET)
    kept = ticket.content if ticket else {}
    own = (ctx.owns(Change), Change.id > kept.get("change", 0), col(Change.action).not_in(NOT_THEIR_OWN))
    change = ctx.session.exec(select(Change).where(*own).order_by(col(Change.id).desc()).limit(1)).first()
    sent = (ctx.owns(Pulse), Pulse.id > kept.get("pulse", 0))
    pulse = ctx.session.exec(select(Pulse).where(*sent).order_by(col(Pulse.id).desc()).limit(1)).first()
    if change and not (pulse and pulse.at > change.at):
        return Focus((change.item_id,) if change.item_id else (), is_a_change=True)
    if pulse:
        return Focus(_named_in([pulse]))
    if not kept:
        return Focus()
    question = kept["question"] if ctx.now.timestamp() < kept.get("until", 0) else {}
    return Focus(tuple(kept["items"]), kept["is_a_change"], kept["place"], question)


def reminded_of(ctx: PersonContext, ts: str) -> tuple[int, ...]:
    """The items of the reminder that was posted at `ts`, if one was."""
    return _named_in(ctx.session.exec(select(Pulse).where(ctx.owns(Pulse), Pulse.ts == ts)).all())


def _named_in(pulses: Sequence[Pulse]) -> tuple[int, ...]:
    return tuple(line["id"] for pulse in pulses for line in pulse.lines if not line.get("is_folded"))
