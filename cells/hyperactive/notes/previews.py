"""A stored preview of notes: making it, reading it, and the person's corrections to it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, load_items
from cells.hyperactive.items.filing import required_text
from cells.hyperactive.items.lookup import LARGEST_ID
from cells.hyperactive.notes.headings import LONGEST_NAME
from cells.hyperactive.notes.meetings import left_from_earlier
from cells.hyperactive.notes.proposing import LONGEST_TEXT, ProposedRow
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.vocabulary import Kind, Status
from cells.hyperactive.when import When
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item
from storage.tables.notes import FrozenNoteRow, FrozenNotes, NoteRow, NoteRowData, Notes

LIFE = timedelta(days=7)
GONE = "I no longer have that preview. Send the notes again."
_WHEN = TypeAdapter(When)


@dataclass(frozen=True, slots=True)
class PreviewRow:
    stored: FrozenNoteRow
    filed: Entry | None
    """What was filed from this row, unless that was taken back."""
    twin: Entry | None
    """The same thing, filed from other notes or in another way."""
    is_locked: bool
    """It is on the person's list already, and so can't be filed."""

    @property
    def due(self) -> When | None:
        return _WHEN.validate_python(self.stored.due) if self.stored.due else None

    @property
    def kind(self) -> Kind:
        return _kind_of(self.stored)

    @property
    def is_to_file(self) -> bool:
        return self.stored.is_ticked and not self.is_locked


@dataclass(frozen=True, slots=True)
class Preview:
    notes: FrozenNotes
    rows: Sequence[PreviewRow]
    left_over: Sequence[Entry]
    """Still open from this meeting's earlier notes."""
    hours: Hours

    @property
    def is_filed(self) -> bool:
        return bool(self.notes.run) and any(row.filed for row in self.rows)


def store_preview(ctx: PersonContext, notes: Notes, proposed: Sequence[ProposedRow]) -> Notes:
    """A row with no owner starts unticked, and so does one that was closed or left out before."""
    ctx.session.add(notes)
    ctx.session.flush()
    left_out = _left_out_before(ctx, [each.fingerprint for each in proposed])
    rows = []
    for each in proposed:
        fields: dict[str, Any] = asdict(each) | {"due": _stored(each.due)}
        is_ticked = bool(each.is_decision or each.assignee_name) and each.fingerprint not in left_out
        rows.append(NoteRow(**ctx.owner, notes_id=notes.id, is_ticked=is_ticked, **fields))
    ctx.session.add_all(rows)
    ctx.session.flush()
    for row, twin in zip(rows, _twins(ctx, rows), strict=True):
        row.is_ticked &= twin is None or twin.status == Status.OPEN
    return notes


def find_notes(ctx: PersonContext, notes_id: int) -> Notes:
    notes = ctx.session.get(Notes, min(notes_id, LARGEST_ID))
    if notes is None or (notes.team_id, notes.owner_id) != ctx.key:
        raise Refusal(GONE)
    return notes


def rows_in(ctx: PersonContext, notes: Notes) -> Sequence[NoteRow]:
    return ctx.session.exec(select(NoteRow).filter_by(notes_id=notes.id).order_by(col(NoteRow.id))).all()


def preview_of(ctx: PersonContext, notes: Notes) -> Preview:
    stored = rows_in(ctx, notes)
    items = load_items(ctx.session, (row.item_id for row in stored))
    rows = []
    for row, twin in zip(stored, _twins(ctx, stored), strict=True):
        item = items.get(row.item_id)
        filed = Entry.of(ctx, item, None) if item and item.status != Status.WITHDRAWN else None
        is_taken = twin and (twin.status == Status.OPEN or twin.created_at > notes.created_at)
        entry = Entry.of(ctx, twin, None) if twin and not filed else None
        rows.append(PreviewRow(FrozenNoteRow.of(row), filed, entry, bool(filed or is_taken)))
    shown = {row.twin.item.id for row in rows if row.twin}
    left_over = [each for each in left_from_earlier(ctx, notes) if each.item.id not in shown]
    return Preview(FrozenNotes.of(notes), rows, left_over, ctx.hours)


def find_row(ctx: PersonContext, notes: Notes, row_id: int) -> NoteRow:
    row = ctx.session.get(NoteRow, min(row_id, LARGEST_ID))
    if row is None or row.notes_id != notes.id:
        raise Refusal(GONE)
    return row


def correct(row: NoteRow, text: str, assignee_id: str | None, due: When | None) -> None:
    """With no `assignee_id`, a name that Slack does not know stays, and a teammate goes."""
    row.text, row.is_ticked = required_text(text, "The text", LONGEST_TEXT), True
    if row.is_decision:
        return
    if assignee_id or row.assignee_id:
        row.assignee_id, row.assignee_name, row.caveat = (
            assignee_id,
            f"<@{assignee_id}>" * bool(assignee_id),
            "",
        )
    elif due:
        row.caveat = row.caveat.partition("“")[0].strip()  # Without its part on a date that had passed.
    row.due = _stored(due)


def rename(notes: Notes, meeting: str) -> None:
    notes.meeting = required_text(meeting, "The meeting's name", LONGEST_NAME)


def prune_previews(session: Session, now: datetime) -> None:
    """Deletes the old ones from which nothing was ever filed, with the words that they quote."""
    used = select(NoteRow.notes_id).where(col(NoteRow.item_id).is_not(None))
    unused = select(Notes.id).where(Notes.created_at < now - LIFE, col(Notes.id).not_in(used))
    if ids := session.exec(unused.limit(500)).all():
        session.exec(delete(NoteRow).where(col(NoteRow.notes_id).in_(ids)))
        session.exec(delete(Notes).where(col(Notes.id).in_(ids)))


def _stored(due: When | None) -> Any:
    return _WHEN.dump_python(due, mode="json") if due else None


def _kind_of(row: NoteRowData) -> Kind:
    if row.is_decision:
        return Kind.DECISION
    if row.assignee_id:
        return Kind.PROMISE if row.assignee_id == row.owner_id else Kind.REQUEST
    return Kind.WAIT if row.assignee_name else Kind.PROMISE


def _left_out_before(ctx: PersonContext, fingerprints: Sequence[str]) -> set[str]:
    query = select(NoteRow.fingerprint, Notes.run).join(Notes, col(Notes.id) == NoteRow.notes_id)
    query = query.where(_own_rows(ctx, fingerprints), ~col(NoteRow.is_ticked))
    return {fingerprint for fingerprint, run in ctx.session.exec(query) if run}


def _own_rows(ctx: PersonContext, fingerprints: Sequence[str]) -> ColumnElement[bool]:
    is_own = (col(NoteRow.team_id) == ctx.person.team_id) & (col(NoteRow.owner_id) == ctx.person.user_id)
    return is_own & col(NoteRow.fingerprint).in_(fingerprints)


def _twins(ctx: PersonContext, rows: Sequence[NoteRow]) -> list[Item | None]:
    """For each row, an open item with its words and its owner, or one from the same line of other notes."""
    query = select(NoteRow.fingerprint, NoteRow.item_id).order_by(col(NoteRow.id))
    same_lines = ctx.session.exec(query.where(_own_rows(ctx, [row.fingerprint for row in rows]))).all()
    items = load_items(ctx.session, (item_id for _, item_id in same_lines))
    by_line = {
        fingerprint: items[item_id]
        for fingerprint, item_id in same_lines
        if item_id in items and items[item_id].status != Status.WITHDRAWN
    }
    alike = ctx.session.exec(ctx.open_items().where(col(Item.text).in_([row.text for row in rows]))).all()
    by_words = {(item.text, _whose(item)): item for item in alike}
    owners = (
        "" if row.is_decision else f"<@{row.assignee_id}>" if row.assignee_id else row.assignee_name
        for row in rows
    )
    return [
        by_words.get((row.text, owner if owner or row.is_decision else f"<@{row.owner_id}>"))
        or by_line.get(row.fingerprint)
        for row, owner in zip(rows, owners, strict=True)
    ]


def _whose(item: Item) -> str:
    """Who has the work to do. A teammate who filed the same notes may have asked this person already."""
    others = {Kind.DECISION: "", Kind.WAIT: item.to_whom, Kind.REQUEST: f"<@{item.teammate_id}>"}
    return others.get(Kind(item.kind), f"<@{item.owner_id}>")
