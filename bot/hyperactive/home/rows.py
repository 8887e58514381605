"""The items of one list in App Home."""

from bot.hyperactive import action_ids
from bot.hyperactive.confirmation import confirmation
from bot.hyperactive.controls import more_button
from bot.hyperactive.forms import ids
from bot.hyperactive.home.contents import Contents, Shelf
from bot.hyperactive.home.place import DUE, HOME_SURFACE
from bot.hyperactive.item_view import item_blocks, item_row, outcome_blocks
from bot.hyperactive.overview_view import INDENT
from bot.hyperactive.wording import ICONS, joined, moment, outcome_of, titled
from bot.slack.blocks import Block, Element, actions, button, divider, section
from bot.slack.text import ZERO_WIDTH_SPACE
from cells.hyperactive.entries import Entry, Receipt
from cells.hyperactive.lookup import Pin
from cells.hyperactive.vocabulary import Action, Kind

WITH_BUTTONS = (DUE, Kind.CARD)
DEEPEST_INDENT = 4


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
            blocks += [divider(), *opened(focus, surface), divider()]
        elif is_focus and outcome_of(entry):
            blocks += outcome_blocks(entry, surface)
            if entry.is_open and entry.item.last_action == Action.STUCK:
                blocks.append(actions(_unstuck_button(entry)))
        elif shelf.name in WITH_BUTTONS:
            blocks += item_blocks(entry, surface)
        elif shelf.name == Kind.GOAL:
            blocks.append(_goal_row(entry, shelf.depths.get(entry.item.id, 0), surface))
        else:
            blocks.append(item_row(entry, surface))
    return blocks


def opened(receipt: Receipt, surface: str) -> list[Block]:
    """All that is known of an open item, with all of its buttons."""
    *about, controls = confirmation(receipt, expanded=True).blocks
    # The Move form has room for every goal, and a message's menu has not.
    usual = [control for control in controls["elements"] if control["action_id"] != action_ids.MOVE]
    present = {control["action_id"] for control in usual}
    further = [control for control in _form_buttons(receipt.entry) if control["action_id"] not in present]
    place = f"{surface}/{receipt.item.id}"
    return [*about, actions(*usual, *further, button("Less", ids.FOLD), block_id=place)]


def _form_buttons(entry: Entry) -> list[Element]:
    item, pin = entry.item, str(Pin.of(entry.item))
    buttons = [button("Move…", ids.MOVE_TO, pin)]
    if item.kind != Kind.QUESTION and not item.paused:
        buttons.append(button("Snooze until…", ids.SNOOZE_UNTIL, pin))
    if item.last_action == Action.STUCK:
        buttons.append(_unstuck_button(entry))
    if item.kind == Kind.GOAL:
        buttons.append(button("Add under it…", ids.ADD, f"{Kind.PROMISE} {item.id}"))
    return buttons


def _unstuck_button(entry: Entry) -> Element:
    return button("What's in the way?", ids.STUCK_ON, str(Pin.of(entry.item)))


def _goal_row(entry: Entry, depth: int, surface: str) -> Block:
    goal, indent = entry.item, INDENT * 2 * min(depth, DEEPEST_INDENT)
    moved = goal.moved_at and f"Moved {moment(goal.moved_at, entry.hours, has_time=False, short=True)}"
    facts = joined((goal.horizon or "").capitalize(), "⏸️ Paused" if goal.paused else moved)
    # Slack trims a leading space, but not one that follows a zero-width one.
    text = f"{ZERO_WIDTH_SPACE}{indent}{'↳' if depth else ICONS[Kind.GOAL]} {titled(goal, 100)}"
    return section(joined(text, facts), more_button(goal), f"{surface}/{goal.id}")
