"""The items of one list in App Home."""

from bot.hyperactive import action_ids
from bot.hyperactive.forms import ids
from bot.hyperactive.home.place import Place, surface_of
from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.items.controls import more_button
from bot.hyperactive.items.item_view import item_blocks, outcome_blocks
from bot.hyperactive.items.wording import (
    ICONS,
    due_of,
    facts_of,
    joined,
    moment,
    outcome_of,
    snooze_of,
    titled,
)
from bot.hyperactive.lists.overview_view import INDENT, rows_of
from bot.slack.blocks import Block, actions, button, context, divider, section
from bot.slack.text import ZERO_WIDTH_SPACE
from cells.actions.lists.home import DUE, PAGE_ROWS, UNDER, Contents, HomeList
from cells.hyperactive.items.entries import Entry, Receipt
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.vocabulary import Kind, noun_of

WITH_BUTTONS = (DUE, Kind.CARD)
DEEPEST_INDENT = 4
TITLE_LENGTH = 150


def list_rows(home_list: HomeList, contents: Contents, place: Place) -> list[Block]:
    focus = contents.focus if place.home_list == home_list.name else None
    page_is_gone = home_list.page.offset < place.offset  # Its last item was just closed.
    rows = rows_of(home_list.page, focus.entry if focus else None, PAGE_ROWS if page_is_gone else place.row)
    blocks = []
    for row, entry in rows:
        surface = surface_of(home_list.name, row)
        is_focus = focus is not None and entry.item.id == focus.item.id
        if focus and is_focus and place.expanded and entry.is_open:
            above = [] if entry is rows[0][1] else [divider()]
            below = [] if entry is rows[-1][1] else [divider()]
            blocks += [*above, *opened(focus, contents.under_focus, surface), *below]
        elif is_focus and outcome_of(entry) and not (place.notice and entry.is_open):
            blocks += outcome_blocks(entry, surface)
        elif home_list.name == entry.item.kind == Kind.GOAL:
            blocks.append(_goal_row(entry, home_list.page.depths.get(entry.item.id, 0), surface))
        elif home_list.name in WITH_BUTTONS or home_list.name.startswith(UNDER):
            blocks += item_blocks(entry, surface)
        else:
            blocks.append(_row(entry, surface, facts_of(entry, short=True)))
        if is_focus:
            blocks += feedback(contents, place, surface)
    return blocks


def feedback(contents: Contents, place: Place, surface: str) -> list[Block]:
    """What came of the last tap or form, where the tapped row doesn't tell."""
    saved = contents.saved
    if place.notice:
        return [place.notice | {"block_id": f"{surface}/"}]
    if saved is None or (saved.item.id == place.item_id and outcome_of(saved.entry)):
        return []
    own_id = {"block_id": f"{surface}/{saved.item.id}/saved"}
    return [block | own_id if block["type"] == "actions" else block for block in confirmation(saved).blocks]


def see_all(home_list: HomeList) -> list[Block]:
    page = home_list.page
    everything = button(f"See all {page.total:,}", ids.GO, f"{home_list.name} 0")
    return [section(f"…and {page.more:,} more", everything)] if page.more else []


def opened(receipt: Receipt, under: HomeList | None, surface: str) -> list[Block]:
    """All that is known of an open item, with all of its buttons."""
    *about, controls = confirmation(receipt, expanded=True).blocks
    item = receipt.item
    buttons = [
        button("Snooze until…", ids.SNOOZE_UNTIL, str(Pin.of(item)))
        if control["action_id"] == action_ids.SNOOZE
        else control
        for control in controls["elements"]
    ]
    if item.kind == Kind.GOAL:
        buttons.append(button("Add under it…", ids.ADD, f"{Kind.PROMISE} {item.id}"))
    buttons.sort(key=lambda control: control.get("style") == "danger")
    return [
        *about,
        actions(*buttons, button("Less", ids.FOLD), block_id=f"{surface}/{item.id}"),
        *_under(under),
    ]


def _under(home_list: HomeList | None) -> list[Block]:
    if home_list is None or not home_list.page.entries:
        return []
    rows = (
        _row(entry, surface_of(home_list.name, row), _own_facts(entry))
        for row, entry in enumerate(home_list.page.entries)
    )
    return [context("Under it:"), *rows, *see_all(home_list)]


def _own_facts(entry: Entry) -> str:
    item = entry.item
    facts = joined("Paused" if item.paused else None, due_of(entry, short=True), snooze_of(entry, short=True))
    return facts or (
        f"{item.horizon.capitalize()} goal"
        if item.horizon
        else f"{noun_of(item.kind).capitalize()} with no date"
    )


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
    second_line = f"\n{indent}{INDENT * 2}_{facts}_" if facts else ""
    return section(f"{indent}{title}{second_line}", more_button(item), f"{surface}/{item.id}")
