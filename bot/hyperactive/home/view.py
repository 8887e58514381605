"""App Home as blocks."""

from bot.agents import token_views
from bot.hyperactive import action_ids
from bot.hyperactive.forms import ids
from bot.hyperactive.forms.inputs import menu
from bot.hyperactive.forms.item_form import WORDINGS
from bot.hyperactive.home.place import FOOTER, HOME_SURFACE, Place, surface_of
from bot.hyperactive.home.rows import feedback, list_rows, opened, see_all
from bot.hyperactive.items.confirmation import confirmation, hours_of, pause_of
from bot.hyperactive.lists.overview_view import HEADINGS
from bot.hyperactive.people.time_off_view import ending_button
from bot.slack.blocks import Block, View, actions, button, context, divider, header, section
from bot.welcome.help_view import FIRST_PAGE, TURN_PAGE
from cells.actions.lists.home import AHEAD, DUE, OVERVIEW, PAGE_ROWS, STANDING, Contents, HomeList
from cells.hyperactive.vocabulary import Kind

TITLES: dict[str, str] = {
    DUE: "Due today",
    AHEAD: "Coming up",
    STANDING: "Decisions that stand",
    **{kind.value: heading for kind, heading in HEADINGS.items()},
}
WHEN_EMPTY: dict[str, str] = {
    DUE: "Nothing is due today. 🌤️",
    Kind.GOAL: "No goals yet. Set one, and I'll nudge you if it stands still.",
}
"""In the overview, any other list is left out while it is empty."""
WELCOME = (
    "Tell me what you've promised, decided or are working towards, and I'll speak up when it's due: "
    "in your own hours, and where only you can see it."
)
WAYS_IN = (
    "💬 *Just tell me.* Write “I'll send Sam the deck by Friday” in the Messages tab.\n"
    "📌 *Track any message.* Open its ⋮ menu and choose *Track this*.\n"
    "⌨️ *Or type,* in any channel: `/hyperactive promise call Kim tomorrow at 3`"
)


def home_view(contents: Contents, place: Place) -> View:
    overview = contents.overview
    paused = pause_of(overview.preferences)
    blocks = [section(paused, ending_button(overview.preferences)), divider()] if paused else []
    if overview.has_ever_filed:
        blocks += [_summary(contents, place), _add_buttons(), *_banner(contents, place)]
        blocks += [block for home_list in contents.lists for block in _home_list(home_list, contents, place)]
    else:
        blocks += [*_banner(contents, place), *_first_run()]
    return {"type": "home", "blocks": [*blocks, *_footer(contents, place)]}


def _first_run() -> list[Block]:
    return [
        header("Nothing slips from here on 👋"),
        section(WELCOME),
        actions(button("Show me how it works", ids.TRY_IT, style="primary")),
        context("One tap files a practice promise, due now, so that you can see a reminder and tick it off."),
        header("Or start with your own"),
        _add_buttons(),
        section(WAYS_IN),
    ]


def _summary(contents: Contents, place: Place) -> Block:
    pages = contents.overview.pages
    lists = {f"{OVERVIEW} 0": "Overview", f"{DUE} 0": TITLES[DUE], f"{AHEAD} 0": TITLES[AHEAD]}
    lists |= {f"{kind} 0": f"{TITLES[kind]} ({page.total:,})" for kind, page in pages.items()}
    preferences, listing = contents.overview.preferences, place.listing
    today = preferences.hours.day_of(preferences.now)
    # Slack keeps what was picked for as long as the block id stays the same.
    return section(
        f"*{today:%A}, {today.day} {today:%B}*", menu(lists, f"{listing} 0", ids.GO), f"lists/{listing}"
    )


def _add_buttons() -> Block:
    return actions(*(button(f"+ {each.name}", f"{ids.ADD}#{kind}", kind) for kind, each in WORDINGS.items()))


def _banner(contents: Contents, place: Place) -> list[Block]:
    focus = contents.focus
    if place.home_list == FOOTER or (
        focus and place.home_list in {home_list.name for home_list in contents.lists}
    ):
        return []
    if blocks := feedback(contents, place, HOME_SURFACE):
        return [divider(), *blocks]
    if focus is None:
        return []
    if place.expanded and focus.entry.is_open:
        return [divider(), *opened(focus, contents.under_focus, HOME_SURFACE)]
    return [divider(), *confirmation(focus).blocks]


def _home_list(home_list: HomeList, contents: Contents, place: Place) -> list[Block]:
    rows, in_overview = list_rows(home_list, contents, place), place.listing == OVERVIEW
    if not rows and in_overview and home_list.name not in WHEN_EMPTY:
        return []
    rows = rows or [context(WHEN_EMPTY.get(home_list.name, "Nothing here at the moment."))]
    return [
        divider(),
        header(
            f"Under #{goal.number} {goal.text}"
            if (goal := home_list.goal)
            else TITLES.get(home_list.name, "Goal")
        ),
        *rows,
        *(see_all(home_list) if in_overview else _pager(home_list)),
    ]


def _pager(home_list: HomeList) -> list[Block]:
    page, buttons = home_list.page, [button("Overview", ids.GO, f"{OVERVIEW} 0")]
    if page.offset:
        buttons.append(
            button("Previous", f"{ids.GO}#back", f"{home_list.name} {max(0, page.offset - PAGE_ROWS)}")
        )
    if page.more:
        buttons.append(button("Next", f"{ids.GO}#next", f"{home_list.name} {page.offset + PAGE_ROWS}"))
    shown = context(f"{page.offset + 1:,}–{page.offset + len(page.entries):,} of {page.total:,}")
    return [*([shown] if len(buttons) > 1 else []), actions(*buttons)]


def _footer(contents: Contents, place: Place) -> list[Block]:
    overview, surface = contents.overview, surface_of(FOOTER)
    review = [button("Review my week", action_ids.REVIEW)] if overview.has_ever_filed else []
    return [
        divider(),
        *(feedback(contents, place, surface) if place.home_list == FOOTER else []),
        actions(
            *review,
            button("Settings", ids.SETTINGS),
            button("Agent tokens", token_views.OPEN),
            button("Help", TURN_PAGE, FIRST_PAGE),
            block_id=f"{surface}//buttons",
        ),
        context(hours_of(overview.preferences)),
    ]
