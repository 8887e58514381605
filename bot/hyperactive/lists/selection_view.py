"""Several items in one message: those that were asked for, or those that one message changed."""

from collections.abc import Sequence
from datetime import date

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.controls import more_button
from bot.hyperactive.items.wording import ICONS, due_of, joined, outcome_of, snooze_of, titled, words
from bot.hyperactive.shared.shared_wording import teammate_of
from bot.slack.blocks import Block, actions, button, context, section
from bot.slack.message import Message, fits_one_message, notice
from bot.slack.text import counted
from cells.hyperactive.decision_log.reasons import Reasons
from cells.hyperactive.items.entries import Entry
from cells.hyperactive.language.queries import Subject
from cells.hyperactive.lists.selection import MOST_SHOWN, Selection
from cells.hyperactive.vocabulary import ChangeKind, Kind

ROW_SURFACE = "ha.row"
HEADINGS = {
    Subject.OPEN: "Items",
    Subject.OVERDUE: "Overdue items",
    Subject.DONE: "Finished items",
    Subject.PROMISES: "Promises",
    Subject.DECISIONS: "Decisions",
    Subject.GOALS: "Goals",
    Subject.CARDS: "Cards",
    Subject.CHECK_INS: "Check-ins",
    Subject.REQUESTS: "Requests",
    Subject.WAITING: "Things that you wait for",
    Subject.ASKED: "Things that others wait for",
    Subject.DROPPED: "Dropped items",
    Subject.STARRED: "Starred items",
    Subject.SNOOZED: "Snoozed items",
    Subject.REPEATING: "Repeating items",
}
RUN_HEADINGS: dict[str | None, str] = {
    ChangeKind.FILED: "🤝 Filed",
    ChangeKind.DONE: "✅ Finished",
    ChangeKind.DONE_LATE: "✅ Finished",
    ChangeKind.DROPPED: "🗑️ Dropped",
    ChangeKind.SKIPPED: "⏭️ Skipped",
    ChangeKind.SNOOZED: "💤 Snoozed",
    ChangeKind.EDITED: "📅 Moved",
    ChangeKind.UNDONE: "↩️ Took back the changes to",
}


def selection_message(selection: Selection) -> Message:
    heading = _heading(selection)
    if not selection.total:
        return notice(f"You have no {heading[0].lower()}{heading[1:]}.")
    return _listing(joined(f"*{heading}*", f"{selection.total:,}"), selection.entries, selection.total)


def run_message(entries: Sequence[Entry], run: range) -> Message:
    """What one message changed, with one button that takes all of it back or, after that, does it again."""
    latest = list({entry.item.id: entry for entry in entries}.values())
    leads = {RUN_HEADINGS.get(entry.item.last_action, "Changed") for entry in latest}
    heading = f"*{leads.pop() if len(leads) == 1 else 'Changed'} {counted(len(latest), 'item')}*"
    is_undone = all(entry.item.last_action == ChangeKind.UNDONE for entry in latest)
    label, action_id = ("Redo all", ids.REDO_RUN) if is_undone else ("Undo all", ids.UNDO_RUN)
    return _listing(
        heading, latest, len(latest), actions(button(label, action_id, f"{run.start} {run.stop}"))
    )


def row_of(entry: Entry, limit: int = 150) -> str:
    item = entry.item
    outcome, why = outcome_of(entry), Reasons.read(item.why).why
    facts = joined(
        outcome,
        due_of(entry, short=True) if entry.is_open else None,
        snooze_of(entry, short=True) if item.last_action != ChangeKind.SNOOZED else None,
        f"To {'raise with ' * (item.kind == Kind.POINT)}{words(item.to_whom, 60)}"
        if item.to_whom and item.kind != Kind.WAIT
        else None,
        teammate_of(entry) if item.kind != Kind.PROMISE else None,
        f"Why: {words(why, limit)}" if why and item.kind == Kind.DECISION else None,
    )
    return f"{ICONS[item.kind]} {titled(item, limit)}\n{facts}".strip()


def _listing(heading: str, entries: Sequence[Entry], total: int, *ending: Block) -> Message:
    for count in range(min(len(entries), MOST_SHOWN), 0, -1):
        rows = [
            section(row_of(entry), more_button(entry.item), f"{ROW_SURFACE}/{entry.item.id}")
            for entry in entries[:count]
        ]
        more = [context(f"…and {total - count:,} more.")] if total > count else []
        blocks = [section(heading), *rows, *more, *ending]
        if fits_one_message(blocks):
            break
    return Message(heading, blocks)


def _heading(selection: Selection) -> str:
    query, days = selection.query, selection.query.days
    parts = [
        HEADINGS[query.subject],
        f"under {words(selection.goal.item.text, 80)} (#{selection.goal.item.number})"
        if selection.goal
        else None,
        query.person and f"for {words(query.person, 60)}",
        query.words and f"about “{words(query.words, 80)}”",
        f"for {' to '.join(map(_day, sorted({days.first, days.last})))}" if days else None,
    ]
    return " ".join(filter(None, parts))


def _day(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b}"
