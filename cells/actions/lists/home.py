"""What one screen of a person's home page shows. Its size doesn't grow with the number of items."""

from dataclasses import dataclass, replace

from cells.actions.core import Core
from cells.actions.inputs import Input
from cells.actions.items.goal_offers import with_likely_goal
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.lists.outlook import ahead_page, due_page, page_under, standing_page
from cells.hyperactive.lists.overview import Overview, Page, overview, page
from cells.hyperactive.vocabulary import Kind
from cells.kit.actor import Actor
from storage.tables.hyperactive import ItemData

OVERVIEW = "overview"
DUE = "due"
AHEAD = "ahead"
STANDING = "standing"
UNDER = "under:"
"""With a goal's id after it, the list of what is open under that goal."""
PAGE_ROWS = 20
ROWS_UNDER_A_GOAL = 8
OVERVIEW_ROWS: dict[str, int] = {DUE: 5, Kind.CARD: 4, Kind.QUESTION: 4, Kind.GOAL: 12, AHEAD: 6, STANDING: 3}
ACROSS_KINDS = {DUE: due_page, AHEAD: ahead_page, STANDING: standing_page}


class Screen(Input):
    listing: str = OVERVIEW
    """`OVERVIEW`, or the name of one list: `DUE`, `AHEAD`, `STANDING`, `UNDER` a goal, or a kind."""
    offset: int = 0
    item_id: int = 0
    expanded: bool = False
    saved_id: int = 0


@dataclass(frozen=True, slots=True)
class HomeList:
    """One list on the screen."""

    name: str
    page: Page
    goal: ItemData | None = None
    """The goal that all of it is under."""


@dataclass(frozen=True, slots=True)
class Contents:
    overview: Overview
    lists: list[HomeList]
    focus: Receipt | None
    under_focus: HomeList | None = None
    """What is open under a goal that is shown in full."""
    saved: Receipt | None = None


def contents(ctx: PersonContext, screen: Screen) -> Contents:
    focus, saved = ctx.item(screen.item_id), ctx.item(screen.saved_id)
    if screen.listing == OVERVIEW:
        lists = [_home_list(ctx, name, 0, rows) for name, rows in OVERVIEW_ROWS.items()]
    else:
        lists = [_home_list(ctx, screen.listing, screen.offset, PAGE_ROWS)]
        if screen.offset >= (total := lists[0].page.total) and screen.offset:
            last_page = max(0, total - 1) // PAGE_ROWS * PAGE_ROWS
            lists = [_home_list(ctx, screen.listing, last_page, PAGE_ROWS)]
    is_opened_goal = focus and screen.expanded and focus.kind == Kind.GOAL
    return Contents(
        overview(ctx, 0),
        lists,
        receipt_for(ctx, focus) if focus else None,
        _home_list(ctx, f"{UNDER}{screen.item_id}", 0, ROWS_UNDER_A_GOAL) if is_opened_goal else None,
        receipt_for(ctx, saved) if saved else None,
    )


async def show_home(core: Core, actor: Actor, screen: Screen) -> Contents:
    shown = await core.hyperactive.look(actor, contents, screen)
    return replace(shown, saved=await with_likely_goal(core, shown.saved)) if shown.saved else shown


def _home_list(ctx: PersonContext, name: str, offset: int, rows: int) -> HomeList:
    if name.startswith(UNDER):
        goal = ctx.item(int(name.removeprefix(UNDER)))
        return HomeList(
            name, page_under(ctx, goal.id, offset=offset, limit=rows) if goal else Page([], 0), goal
        )
    if name in ACROSS_KINDS:
        return HomeList(name, ACROSS_KINDS[name](ctx, offset=offset, limit=rows))
    return HomeList(name, page(ctx, Kind(name), offset=offset, limit=rows))
