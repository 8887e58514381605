"""A preview of notes, a page at a time: before its rows are filed, and after."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.hyperactive.items.wording import ICONS, joined, moment, outcome_of, words
from bot.hyperactive.lists.selection_view import row_of
from bot.hyperactive.notes import ids
from bot.slack.blocks import Block, Element, actions, button, context, divider, option, section
from bot.slack.message import Message, fits_one_message
from bot.slack.text import counted, escape_keeping_mentions, link
from cells.actions.notes.answering import Place
from cells.actions.notes.previewing import ShownNotes
from cells.hyperactive.notes.previews import Preview, PreviewRow
from cells.hyperactive.notes.proposing import LONGEST_TEXT
from cells.hyperactive.vocabulary import Kind

ROWS_A_PAGE = 8
LEFT_OVER_SHOWN = 5
PEOPLE_NAMED = 8
QUOTE_LENGTHS = (240, 120, 40)
"""The longest at which a page fits in a message is used."""
TICK_LABELS = {
    Kind.PROMISE: "My promise",
    Kind.REQUEST: "Send request",
    Kind.WAIT: "Wait for it",
    Kind.DECISION: "Log decision",
}


def notes_message(shown: ShownNotes) -> Message:
    preview = shown.preview
    notes, is_filed = preview.notes, preview.is_filed
    rows = [row for row in preview.rows if row.filed] if is_filed else preview.rows
    page = max(0, min(shown.page, (len(rows) - 1) // ROWS_A_PAGE))
    place, on_page = Place(notes.id, notes.revision, page), rows[page * ROWS_A_PAGE :][:ROWS_A_PAGE]
    name = words(notes.meeting, 200)
    title = f"📝 *{name}*\n{_filed_summary(preview) if is_filed else _summary(preview)}"
    asides = filter(None, [words(notes.remark, 600), notes.link and link(notes.link, "The notes")])
    top = [
        *([context(shown.lead)] if shown.lead else []),
        section(title, None if is_filed else button("Rename", ids.RENAME, ids.value_for(place))),
        *([context(aside)] if (aside := joined(*asides)) else []),
    ]
    for length in QUOTE_LENGTHS:
        body = [block for row in on_page for block in _row_blocks(preview, row, place, length)]
        left_over = _left_over(preview, length) if page == 0 else []
        blocks = [*top, *body, *left_over, *_ending(preview, place, len(rows))]
        if fits_one_message(blocks):
            break
    return Message(f"{'Filed' if is_filed else 'Preview of'} {name}", blocks)


def _summary(preview: Preview) -> str:
    if all(row.is_locked for row in preview.rows):
        return "All of this is filed already, so there is nothing to add."
    ticked = [(row.kind, row.stored.assignee_id) for row in preview.rows if row.is_to_file]
    return f"{_counts(ticked) or 'Nothing is ticked'}. Only you see this, and nobody is asked until you tap."


def _filed_summary(preview: Preview) -> str:
    filed = [(Kind(row.filed.item.kind), row.filed.item.teammate_id) for row in preview.rows if row.filed]
    left_out = sum(not row.is_locked for row in preview.rows)
    return f"Filed {_counts(filed)}." + (f" You left out {counted(left_out, 'row')}." if left_out else "")


def _counts(rows: Sequence[tuple[Kind, str | None]]) -> str:
    kinds = Counter(kind for kind, _ in rows)
    asked = list(dict.fromkeys(f"<@{who}>" for kind, who in rows if kind == Kind.REQUEST))
    more = f" and {len(asked) - PEOPLE_NAMED} more" if asked[PEOPLE_NAMED:] else ""
    told = {
        Kind.PROMISE: "{} of yours",
        Kind.REQUEST: f"{{}} (to {', '.join(asked[:PEOPLE_NAMED])}{more})",
        Kind.WAIT: "{}",
        Kind.DECISION: "{}",
    }
    return ", ".join(told[kind].format(counted(kinds[kind], kind)) for kind in told if kinds[kind])


def _row_blocks(preview: Preview, row: PreviewRow, place: Place, length: int) -> list[Block]:
    stored, place = row.stored, replace(place, row_id=row.stored.id)
    caveat = stored.caveat and f"⚠️ {words(stored.caveat, 250)}"
    if row.filed:
        lead = "" if preview.is_filed else "Filed: "
        return [section(f"{lead}{row_of(row.filed, length)}\n{caveat}".strip())]
    if row.is_locked and row.twin:
        return [section(f"Already filed: {row_of(row.twin, length)}")]
    due = row.due and moment(row.due.at, preview.hours, has_time=row.due.has_time, short=True)
    twin = row.twin
    before = f"You had this as #{twin.item.number}: {outcome_of(twin) or twin.item.status}" if twin else ""
    lines = (
        f"{ICONS[row.kind]} {words(stored.text, 2 * LONGEST_TEXT)}",
        joined(_owner(row), None if stored.is_decision else due or "No date"),
        f"> {words(stored.quote, length)}",
        caveat,
        before,
    )
    label = "Take it myself" if row.kind == Kind.PROMISE and not stored.assignee_id else TICK_LABELS[row.kind]
    value = ids.value_for(place)
    controls = _checkbox(label, stored.is_ticked), button("Edit", ids.EDIT, value)
    return [section("\n".join(filter(None, lines))), actions(*controls, block_id=value)]


def _owner(row: PreviewRow) -> str:
    stored = row.stored
    if stored.is_decision:
        return "Decision"
    if stored.assignee_id:
        return "You" if row.kind == Kind.PROMISE else f"<@{stored.assignee_id}>"
    return escape_keeping_mentions(stored.assignee_name) or "No owner"


def _checkbox(label: str, is_ticked: bool) -> Element:
    """Unticked, it reports no value, so the id of its block names the row."""
    only = option(label, "ticked")
    ticked = {"initial_options": [only]} if is_ticked else {}
    return {"type": "checkboxes", "action_id": ids.TICK, "options": [only], **ticked}


def _left_over(preview: Preview, length: int) -> list[Block]:
    if not (entries := preview.left_over):
        return []
    lines = [row_of(entry, length // 2).replace("\n", "  ·  ") for entry in entries[:LEFT_OVER_SHOWN]]
    more = [f"…and {len(entries) - LEFT_OVER_SHOWN} more."] if entries[LEFT_OVER_SHOWN:] else []
    return [divider(), section("\n".join(["*Still open from last time*", *lines, *more]))]


def _ending(preview: Preview, place: Place, total: int) -> list[Block]:
    notes, value, first = preview.notes, ids.value_for(place), place.page * ROWS_A_PAGE
    to_file = [row for row in preview.rows if row.is_to_file]
    blocks, buttons = [divider()], []
    if preview.is_filed:
        buttons.append(button("Undo", ids.UNDO, value))
    elif to_file:
        if notes.channel and any(row.stored.is_decision for row in to_file):
            share = _checkbox("Post decisions", notes.shares_decisions)
            blocks.append(section(f"The decisions stay private, unless you post them in <#{notes.channel}>."))
            blocks.append(actions(share, block_id=value))
        verb = "Send and file" if any(row.kind == Kind.REQUEST for row in to_file) else "File"
        buttons.append(button(f"{verb} {len(to_file)}", ids.FILE, value, "primary"))
    if total > ROWS_A_PAGE:
        blocks.append(context(f"Rows {first + 1} to {min(first + ROWS_A_PAGE, total)} of {total}"))
    for label, page in (("Previous", place.page - 1), ("Next", place.page + 1)):
        if 0 <= page * ROWS_A_PAGE < total:
            buttons.append(
                button(label, f"{ids.TURN_PAGE}#{label}", ids.value_for(replace(place, page=page)))
            )
    return [*blocks, actions(*buttons)] if buttons else []
