"""What one screen of App Home shows. Its size doesn't grow with the number of items."""

from dataclasses import dataclass, replace

from bot.hyperactive.home.place import AHEAD, DUE, OVERVIEW, STANDING, UNDER, Place
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.outlook import ahead_page, due_page, page_under, standing_page
from cells.hyperactive.overview import Overview, Page, overview, page
from cells.hyperactive.vocabulary import Kind
from storage.tables.hyperactive import Item

PAGE_ROWS = 20
ROWS_UNDER_A_GOAL = 8
OVERVIEW_ROWS: dict[str, int] = {DUE: 5, Kind.CARD: 4, Kind.QUESTION: 4, Kind.GOAL: 12, AHEAD: 6, STANDING: 3}
ACROSS_KINDS = {DUE: due_page, AHEAD: ahead_page, STANDING: standing_page}


@dataclass(frozen=True, slots=True)
class Shelf:
    """One list on the screen."""

    name: str
    page: Page
    goal: Item | None = None
    """The goal that all of it is under."""


@dataclass(frozen=True, slots=True)
class Contents:
    place: Place
    overview: Overview
    shelves: list[Shelf]
    focus: Receipt | None
    under_focus: Shelf | None = None
    """What is open under a goal that is shown in full."""
    saved: Receipt | None = None


def contents(desk: Desk, place: Place) -> Contents:
    focus, saved = desk.item(place.item_id), desk.item(place.saved_id)
    if place.listing == OVERVIEW:
        shelves = [_shelf(desk, name, 0, rows) for name, rows in OVERVIEW_ROWS.items()]
    else:
        shelves = [_shelf(desk, place.listing, place.offset, PAGE_ROWS)]
        if place.offset >= (total := shelves[0].page.total) and place.offset:
            last_page = max(0, total - 1) // PAGE_ROWS * PAGE_ROWS
            return contents(desk, replace(place, offset=last_page, row=PAGE_ROWS))
    is_opened_goal = focus and place.expanded and focus.kind == Kind.GOAL
    return Contents(
        place,
        overview(desk, 0),
        shelves,
        receipt_for(desk, focus) if focus else None,
        _shelf(desk, f"{UNDER}{place.item_id}", 0, ROWS_UNDER_A_GOAL) if is_opened_goal else None,
        receipt_for(desk, saved) if saved else None,
    )


def _shelf(desk: Desk, name: str, offset: int, rows: int) -> Shelf:
    if name.startswith(UNDER):
        goal = desk.item(int(name.removeprefix(UNDER)))
        return Shelf(
            name, page_under(desk, goal.id, offset=offset, limit=rows) if goal else Page([], 0), goal
        )
    if name in ACROSS_KINDS:
        return Shelf(name, ACROSS_KINDS[name](desk, offset=offset, limit=rows))
    return Shelf(name, page(desk, Kind(name), offset=offset, limit=rows))
