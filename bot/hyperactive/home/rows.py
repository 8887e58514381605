"""The items of one list in App Home."""

from collections.abc import Sequence

from bot.hyperactive import action_ids
from bot.hyperactive.confirmation import confirmation
from bot.hyperactive.controls import more_button
from bot.hyperactive.forms import ids
from bot.hyperactive.home.contents import Contents, Shelf
from bot.hyperactive.home.place import DUE, HOME_SURFACE
from bot.hyperactive.item_view import item_blocks, outcome_blocks
from bot.hyperactive.overview_view import INDENT
from bot.hyperactive.wording import ICONS, facts_of, joined, moment, outcome_of, titled
from bot.slack.blocks import Block, actions, button, context, divider, section
from bot.slack.text import ZERO_WIDTH_SPACE
from cells.hyperactive.entries import Entry, Receipt
from cells.hyperactive.lookup import Pin
from cells.hyperactive.vocabulary import Kind

WITH_BUTTONS = (DUE, Kind.CARD)
DEEPEST_INDENT = 4
TITLE_LENGTH = 150


def shelf_rows(shelf: Shelf, contents: Contents) -> list[Block]:
    surface = f"{HOME_SURFACE} {shelf.name}"
    focus = contents.focus if contents.place.shelf == shelf.name else None
    entries = list(shelf.page.entries)
    if focus and focus.item.id not in {entry.item.id for entry in entries}:
        entries.insert(0, focus.entry)
    blocks = []
    for entry in entries:
        is_focus = focus is not None and entry.item.id == focus.item.id
        if focus and is_focus and contents.place.expanded and entry.is_open:
            above = [] if entry is entries[0] else [divider()]
            below = [] if entry is entries[-1] else [divider()]
            blocks += [*above, *opened(focus, contents.under_focus, surface), *below]
        elif is_focus and outcome_of(entry):
            blocks += outcome_blocks(entry, surface)
        elif shelf.name == Kind.GOAL:
            blocks.append(_goal_row(entry, shelf.page.depths.get(entry.item.id, 0), surface))
        elif shelf.name in WITH_BUTTONS:
            blocks += item_blocks(entry, surface)
        else:
            blocks.append(_row(entry, surface, facts_of(entry, short=True)))
    return blocks


def opened(receipt: Receipt, under: Sequence[Entry], surface: str) -> list[Block]:
    """All that is known of an open item, with all of its buttons."""
    *about, controls = confirmation(receipt, expanded=True).blocks
    item = receipt.item
    if under:
        lines = (f"{INDENT}{ICONS[entry.item.kind]} {titled(entry.item, TITLE_LENGTH)}" for entry in under)
        about.append(context("\n".join(["Under it:", *lines])))
    buttons = [
        button("Snooze until…", ids.SNOOZE_UNTIL, str(Pin.of(item)))
        if control["action_id"] == action_ids.SNOOZE
        else control
        for control in controls["elements"]
    ]
    if item.kind == Kind.GOAL:
        buttons.append(button("Add under it…", ids.ADD, f"{Kind.PROMISE} {item.id}"))
    buttons.sort(key=lambda control: control.get("style") == "danger")
    return [*about, actions(*buttons, button("Less", ids.FOLD), block_id=f"{surface}/{item.id}")]


def _goal_row(entry: Entry, depth: int, surface: str) -> Block:
    goal = entry.item
    moved_at = goal.moved_at
    moved = f"Moved {moment(moved_at, entry.hours, has_time=False, short=True)}" if moved_at else None
    facts = joined(f"{(goal.horizon or '').capitalize()} goal", "⏸️ Paused" if goal.paused else moved)
    return _row(entry, surface, facts, depth)


def _row(entry: Entry, surface: str, facts: str, depth: int = 0) -> Block:
    # Slack trims a leading space, but not one that follows a zero-width one.
    item, indent = entry.item, ZERO_WIDTH_SPACE + INDENT * 2 * min(depth, DEEPEST_INDENT)
    title = f"{'↳' if depth else ICONS[item.kind]} {titled(item, TITLE_LENGTH)}"
    return section(
        f"{indent}{title}\n{indent}{INDENT * 2}_{facts}_", more_button(item), f"{surface}/{item.id}"
    )
