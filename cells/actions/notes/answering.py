"""The person's own taps on a preview of notes. No model or agent has these."""

from collections.abc import Callable
from dataclasses import dataclass

from cells.actions.action import changes, reads
from cells.actions.core import Core
from cells.actions.notes.previewing import ShownNotes
from cells.hyperactive.context import PersonContext
from cells.hyperactive.notes import filing, previews
from cells.hyperactive.notes.previews import find_notes, find_row, preview_of
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.notes import Notes

CHANGED_SINCE = "This had changed since it was drawn, so I did nothing. Here it is as it stands."


@dataclass(frozen=True, slots=True)
class Place:
    """A page of a preview, as the person saw it."""

    notes_id: int
    revision: int
    page: int = 0
    row_id: int = 0


@reads
def show(ctx: PersonContext, place: Place) -> ShownNotes:
    return ShownNotes(preview_of(ctx, find_notes(ctx, place.notes_id)), place.page)


async def tick(core: Core, actor: Actor, place: Place, is_ticked: bool) -> ShownNotes:
    """Of a row or, with none, of the box that shares the decisions with the channel."""

    def change(ctx: PersonContext, notes: Notes) -> None:
        if place.row_id:
            find_row(ctx, notes, place.row_id).is_ticked = is_ticked
        else:
            notes.shares_decisions = is_ticked

    return await _correct(core, actor, place, change)


async def correct_row(
    core: Core, actor: Actor, place: Place, text: str, assignee_id: str | None, due: When | None
) -> ShownNotes:
    def change(ctx: PersonContext, notes: Notes) -> None:
        previews.correct(find_row(ctx, notes, place.row_id), text, assignee_id, due)

    return await _correct(core, actor, place, change)


async def rename(core: Core, actor: Actor, place: Place, meeting: str) -> ShownNotes:
    return await _correct(core, actor, place, lambda _, notes: previews.rename(notes, meeting))


async def file_notes(core: Core, actor: Actor, place: Place) -> ShownNotes:
    """Files all that is ticked, or nothing. A second tap only shows what the first one did."""
    teammates = await _teammates(core, actor, await show(core, actor, place))

    def file(ctx: PersonContext, place: Place) -> ShownNotes:
        notes = find_notes(ctx, place.notes_id)
        if notes.revision != place.revision:
            preview = preview_of(ctx, notes)
            return ShownNotes(preview, lead="" if preview.is_filed else CHANGED_SINCE)
        filing.file_rows(ctx, notes, teammates)
        notes.revision += 1
        return ShownNotes(preview_of(ctx, notes))

    return await changes(file)(core, actor, place)


@changes
def undo_notes(ctx: PersonContext, place: Place) -> ShownNotes:
    notes = find_notes(ctx, place.notes_id)
    if notes.revision != place.revision:
        return ShownNotes(preview_of(ctx, notes), lead=CHANGED_SINCE)
    count = filing.take_back(ctx, notes)
    notes.revision += 1
    preview = preview_of(ctx, notes)
    kept = sum(bool(row.filed) for row in preview.rows)
    stay = f" I left {kept} that had been answered or closed." if kept else ""
    return ShownNotes(preview, lead=f"I took back {count or 'nothing'}.{stay}")


async def _correct(
    core: Core, actor: Actor, place: Place, change: Callable[[PersonContext, Notes], None]
) -> ShownNotes:
    def correct(ctx: PersonContext, place: Place) -> ShownNotes:
        notes = find_notes(ctx, place.notes_id)
        if (preview := preview_of(ctx, notes)).is_filed:
            return ShownNotes(preview, lead=CHANGED_SINCE)
        change(ctx, notes)
        notes.revision += 1
        return ShownNotes(preview_of(ctx, notes), place.page)

    return await changes(correct)(core, actor, place)


async def _teammates(core: Core, actor: Actor, shown: ShownNotes) -> filing.Teammates:
    membership, channel = core.hyperactive.membership, shown.preview.notes.channel
    requests = (row for row in shown.preview.rows if row.is_to_file and row.kind == Kind.REQUEST)
    unknown: dict[str, str] = {}
    in_channel: set[str] = set()
    for user_id in sorted({row.stored.assignee_id or "" for row in requests}):
        try:
            await membership.look_up([user_id])
        except Refusal as refusal:
            unknown[user_id] = str(refusal)
        if channel and await membership.why_closed(Actor(actor.team_id, user_id), channel) is None:
            in_channel.add(user_id)
    return filing.Teammates(unknown, in_channel)
