"""What one screen of App Home shows. Its size doesn't grow with the number of items."""

from dataclasses import dataclass, replace

from bot.hyperactive.home.place import AHEAD, DUE, OVERVIEW, STANDING, UNDER, Place
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.outlook import ahead_page, due_page, page_under, standing_page
from cells.hyperactive.overview import Overview, Page, overview, page
from cells.hyperactive.vocabulary import Kind
from storage.tables.hyperactive import ItemData

PAGE_ROWS = 20
ROWS_UNDER_A_GOAL = 8
OVERVIEW_ROWS: dict[str, int] = {DUE: 5, Kind.CARD: 4, Kind.QUESTION: 4, Kind.GOAL: 12, AHEAD: 6, STANDING: 3}
ACROSS_KINDS = {DUE: due_page, AHEAD: ahead_page, STANDING: standing_page}


@dataclass(frozen=True, slots=True)
class HomeList:
    """One list on the screen."""

    name: str
    page: Page
    goal: ItemData | None = None
    """The goal that all of it is under."""


@dataclass(frozen=True, slots=True)
class Contents:
    place: Place
    overview: Overview
    lists: list[HomeList]
    focus: Receipt | None
    under_focus: HomeList | None = None
    """What is open under a goal that is shown in full."""
    saved: Receipt | None = None


def contents(ctx: PersonContext, place: Place) -> Contents:
    focus, saved = ctx.item(place.item_id), ctx.item(place.saved_id)
    if place.listing == OVERVIEW:
        lists = [_home_list(ctx, name, 0, rows) for name, rows in OVERVIEW_ROWS.items()]
    else:
        lists = [_home_list(ctx, place.listing, place.offset, PAGE_ROWS)]
        if place.offset >= (total := lists[0].page.total) and place.offset:
            last_page = max(0, total - 1) // PAGE_ROWS * PAGE_ROWS
            return contents(ctx, replace(place, offset=last_page, row=PAGE_ROWS))
    is_opened_goal = focus and place.expanded and focus.kind == Kind.GOAL
    return Contents(
        place,
        overview(ctx, 0),
        lists,
        receipt_for(ctx, focus) if focus else None,
        _home_list(ctx, f"{UNDER}{place.item_id}", 0, ROWS_UNDER_A_GOAL) if is_opened_goal else None,
        receipt_for(ctx, saved) if saved else None,
    )


def _home_list(ctx: PersonContext, name: str, offset: int, rows: int) -> HomeList:
    if name.startswith(UNDER):
        goal = ctx.item(int(name.removeprefix(UNDER)))
        return HomeList(
            name, page_under(ctx, goal.id, offset=offset, limit=rows) if goal else Page([], 0), goal
        )
    if name in ACROSS_KINDS:
        return HomeList(name, ACROSS_KINDS[name](ctx, offset=offset, limit=rows))
    return HomeList(name, page(ctx, Kind(name), offset=offset, limit=rows))
