"""What one screen of App Home shows. Its size doesn't grow with the number of items."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.hyperactive.home.place import AHEAD, DUE, OVERVIEW, Place
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Entry, Receipt, receipt_for
from cells.hyperactive.lookup import Pin
from cells.hyperactive.outlook import coming_up, due_page
from cells.hyperactive.overview import Overview, Page, items_under, overview, page
from cells.hyperactive.vocabulary import Kind

PAGE_ROWS = 20
ROWS_UNDER_A_GOAL = 8
OVERVIEW_ROWS: dict[str, int] = {DUE: 5, Kind.CARD: 4, Kind.QUESTION: 4, Kind.GOAL: 12, AHEAD: 6}


@dataclass(frozen=True, slots=True)
class Shelf:
    """One list on the screen."""

    name: str
    page: Page


@dataclass(frozen=True, slots=True)
class Contents:
    place: Place
    overview: Overview
    shelves: list[Shelf]
    focus: Receipt | None
    under_focus: Sequence[Entry] = ()
    """What is open under a goal that is shown in full."""


def contents(desk: Desk, place: Place) -> Contents:
    if place.listing == OVERVIEW:
        shelves = [_shelf(desk, name, 0, rows) for name, rows in OVERVIEW_ROWS.items()]
    else:
        shelves = [_shelf(desk, place.listing, place.offset, PAGE_ROWS)]
        if place.offset >= (total := shelves[0].page.total) and place.offset:
            return contents(desk, replace(place, offset=max(0, total - 1) // PAGE_ROWS * PAGE_ROWS))
    focus = desk.item(place.item_id)
    is_opened_goal = focus and place.expanded and focus.kind == Kind.GOAL
    under = items_under(desk, Pin(place.item_id), ROWS_UNDER_A_GOAL) if is_opened_goal else ()
    return Contents(place, overview(desk, 0), shelves, receipt_for(desk, focus) if focus else None, under)


def _shelf(desk: Desk, name: str, offset: int, rows: int) -> Shelf:
    if name == DUE:
        return Shelf(name, due_page(desk, offset=offset, limit=rows))
    if name == AHEAD:
        ahead = coming_up(desk, rows)
        return Shelf(name, Page(ahead, len(ahead)))
    return Shelf(name, page(desk, Kind(name), offset=offset, limit=rows))
