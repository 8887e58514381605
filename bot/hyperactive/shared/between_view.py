"""The page for a 1:1."""

from bot.hyperactive import action_ids
from bot.hyperactive.items.controls import more_button
from bot.hyperactive.items.item_view import SizeBudget, fitted
from bot.hyperactive.items.wording import ICONS, due_of, joined, moment, outcome_of, titled
from bot.hyperactive.shared import ids
from bot.slack.blocks import Block, actions, button, context, section, sections
from bot.slack.message import Message
from cells.hyperactive.items.entries import Entry
from cells.hyperactive.lists.between import LOOK_BACK, Between
from cells.hyperactive.vocabulary import Kind

BETWEEN_SURFACE = "ha.between"


def between_message(between: Between) -> Message:
    who = f"<@{between.teammate}>"
    title = f"Everything with {who}"
    lists = {f"{who} owes you": between.they_owe, f"You owe {who}": between.you_owe}
    is_clear = not any(page.total for page in lists.values())
    lists = ({} if is_clear else lists) | {"Your points to raise": between.points}
    last = (
        button("Undo", action_ids.UNDO_PREFERENCE, str(between.change_id))
        if between.change_id
        else button("We have met", ids.MET, between.teammate)
    )

    def draw(room: SizeBudget) -> list[Block]:
        noted = "✅ I've noted your 1:1. " if between.change_id else ""
        blocks = [section(f"*{title}*"), context(f"{noted}Only you see this page.")]
        blocks += [section(f"Nothing is open between you and {who}.")] if is_clear else []
        for heading, page in lists.items():
            shown = page.entries[: None if room.buttons else 5]
            blocks += [section(f"*{heading}*"), *map(_row, shown)]
            if more := page.total - len(shown):
                blocks.append(context(f"…and {more:,} more."))
            elif not shown:
                blocks.append(context("Nothing."))
        buttons = actions(button("Add a point", ids.ADD_POINT, between.teammate), last)
        return [*blocks, *_finished(between), buttons]

    return Message(title, fitted(draw))


def _row(entry: Entry) -> Block:
    """It names nobody else, since the teammate may be looking on."""
    item = entry.item
    is_unanswered = entry.shared and not entry.shared.is_accepted
    state = (
        "Private"
        if item.kind != Kind.POINT and not entry.shared
        else "Not answered yet"
        if is_unanswered
        else None
    )
    text = f"{ICONS[item.kind]} {titled(item, 150)}\n{joined(due_of(entry, short=True), state)}"
    return section(text.strip(), more_button(item), f"{BETWEEN_SURFACE}/{item.id}")


def _finished(between: Between) -> list[Block]:
    page = between.finished
    since = (
        f"since you met, {moment(between.since, between.hours, has_time=False, short=True)}"
        if between.has_met
        else f"in the last {LOOK_BACK.days} days"
    )
    lines = [
        f"*Finished {since}*",
        *(joined(titled(each.item, 80), outcome_of(each)) for each in page.entries),
    ]
    lines += [f"…and {page.more:,} more."] if page.more else []
    return [*sections("\n".join(lines)), *([] if page.total else [context("Nothing.")])]
