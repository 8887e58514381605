"""Filing a preview's ticked rows in one transaction, and taking them back."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass

from cells.hyperactive.context import PersonContext
from cells.hyperactive.decisions.sharing import file_shared
from cells.hyperactive.items import filing
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.notes.previews import LIFE, PreviewRow, preview_of, rows_in
from cells.hyperactive.notes.proposing import has_passed
from cells.hyperactive.shared import requests
from cells.hyperactive.undo.runs import close_run, last_change_id
from cells.hyperactive.undo.taking_back import undo_run
from cells.hyperactive.vocabulary import Kind
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item
from storage.tables.notes import NoteRow, Notes


@dataclass(frozen=True, slots=True)
class Teammates:
    """What the host said of a preview's owners, just before its filing."""

    unknown: Mapping[str, str]
    """By user id, why they could not be looked up."""
    in_channel: Collection[str]
    """Those who can open the notes' link, and so are given it."""


def file_rows(ctx: PersonContext, notes: Notes, teammates: Teammates) -> None:
    if notes.created_at + LIFE <= ctx.now:
        raise Refusal("That preview is over a week old, so I filed nothing. Send the notes again.")
    to_file = [row for row in preview_of(ctx, notes).rows if row.is_to_file]
    if not to_file:
        raise Refusal("Nothing that is ticked is left to file.")
    before, stored = last_change_id(ctx), {row.id: row for row in rows_in(ctx, notes)}
    for row in to_file:
        stored[row.stored.id].item_id = _file(ctx, notes, row, stored[row.stored.id], teammates).item.id
    run = close_run(ctx, before)
    notes.run = [run.start, run.stop]


def take_back(ctx: PersonContext, notes: Notes) -> int:
    """All that nobody has answered or finished since. Gives how many that was."""
    run, notes.run = range(*notes.run or [0]), []
    with suppress(Refusal), ctx.session.begin_nested():
        return 1 + len(undo_run(ctx, run).others)
    return 0


def _file(
    ctx: PersonContext, notes: Notes, row: PreviewRow, stored: NoteRow, teammates: Teammates
) -> Receipt:
    text, link, due = stored.text, stored.link, row.due
    if row.kind == Kind.DECISION:
        if notes.shares_decisions and notes.channel:
            return file_shared(ctx, text, notes.channel, link=link)
        return filing.file_decision(ctx, text, link=link)
    if row.kind == Kind.PROMISE:
        return filing.file_promise(ctx, text, due=due, link=link)
    if teammate := stored.assignee_id:
        is_late = due and has_passed(due, ctx.when_reader)
        try:
            if teammate in teammates.unknown:
                raise Refusal(teammates.unknown[teammate])
            with ctx.session.begin_nested():
                receipt = requests.file_request(ctx, teammate, text, due=None if is_late else due, link=link)
        except Refusal as refusal:
            # One teammate who can't be asked must cost neither this row nor the others.
            stored.caveat = f"Nobody was asked. {str(refusal).partition('`')[0].strip()}"
        else:
            stored.caveat = "Its date had passed, so it has none." if is_late else ""
            if teammate in teammates.in_channel:
                ctx.session.get_one(Item, receipt.item.twin_id).link = link
            return receipt
    on = f"<@{stored.assignee_id}>" if stored.assignee_id else stored.assignee_name
    return requests.file_wait(ctx, text, on=on, chase=due, link=link)
