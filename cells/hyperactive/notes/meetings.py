"""What is still open from a meeting. It reads only the person's own items, so it shows nobody's record."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, entries_for
from cells.hyperactive.notes.headings import meeting_in, words_of
from cells.hyperactive.vocabulary import Kind, Status
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item
from storage.tables.notes import NoteRow, Notes

NAMED_IN_A_REFUSAL = 5
NO_NOTES = (
    "You have filed no meeting notes yet. Paste some in my DM, or write `@Cellbot action items` in a thread."
)


@dataclass(frozen=True, slots=True)
class Meeting:
    """Over all of the notes that were filed under its name."""

    name: str
    open: Sequence[Entry]
    closed: Sequence[Entry]
    decisions: Sequence[Entry]


def find_meeting(ctx: PersonContext, name: str = "") -> Meeting:
    """The one whose name fits best and, of those, the latest."""
    filed, wanted = _filed_notes(ctx), words_of(meeting_in(name))
    if not filed:
        raise Refusal(NO_NOTES)

    def fit(notes: Notes) -> tuple[int, bool]:
        own = words_of(notes.meeting)
        met = sum(
            any(word.startswith(each) or each.startswith(word[:-1] + "s") for word in own) for each in wanted
        )
        return met, own == wanted

    best = max(filed, key=fit)
    if wanted and 2 * fit(best)[0] <= len(wanted):
        names = list(dict.fromkeys(f"“{each.meeting}”" for each in filed))
        more = ", and others" if names[NAMED_IN_A_REFUSAL:] else ""
        known = ", ".join(names[:NAMED_IN_A_REFUSAL]) + more
        raise Refusal(f"You have filed no notes of “{name[:80]}”. There are {known}.")
    best = best if wanted else filed[0]
    return _meeting(ctx, best.meeting, [best.id, *(each.id for each in filed if _is_same(each, best))])


def left_from_earlier(ctx: PersonContext, notes: Notes) -> Sequence[Entry]:
    earlier = [each.id for each in _filed_notes(ctx) if each.id < notes.id and _is_same(each, notes)]
    return _meeting(ctx, notes.meeting, earlier).open if earlier else ()


def _is_same(one: Notes, other: Notes) -> bool:
    return bool(words_of(one.meeting)) and words_of(one.meeting) == words_of(other.meeting)


def _filed_notes(ctx: PersonContext) -> Sequence[Notes]:
    """The newest first."""
    standing = select(NoteRow.notes_id).join(Item, col(Item.id) == NoteRow.item_id)
    standing = standing.where(ctx.owns(Item), Item.status != Status.WITHDRAWN)
    query = select(Notes).filter_by(**ctx.owner).where(col(Notes.id).in_(standing))
    return ctx.session.exec(query.order_by(col(Notes.id).desc())).all()


def _meeting(ctx: PersonContext, name: str, notes_ids: Collection[int]) -> Meeting:
    filed = select(NoteRow.item_id).where(col(NoteRow.notes_id).in_(notes_ids))
    query = select(Item).where(ctx.owns(Item), col(Item.id).in_(filed), Item.status != Status.WITHDRAWN)
    entries = entries_for(ctx, ctx.session.exec(query.order_by(col(Item.number))).all())
    actions = [each for each in entries if each.item.kind != Kind.DECISION]
    return Meeting(
        name,
        [each for each in actions if each.is_open],
        [each for each in actions if not each.is_open],
        [each for each in entries if each.item.kind == Kind.DECISION and each.is_open],
    )
