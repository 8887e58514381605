"""The reply to a bare `/hyperactive`, and the list of one kind behind each of its buttons."""

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.confirmation import hours_of, pause_of
from bot.hyperactive.items.item_view import SizeBudget, fitted, item_blocks, outcome_blocks
from bot.hyperactive.items.wording import ICONS, due_of, joined, moment, outcome_of, snooze_of, titled, words
from bot.hyperactive.people.time_off_view import ending_button
from bot.hyperactive.shared.shared_wording import count_done
from bot.slack.blocks import SECTION_LIMIT, Block, actions, button, context, divider, section
from bot.slack.message import Message, notice
from cells.actions.lists.looking import PAGE_ROWS
from cells.hyperactive.items.entries import Entry
from cells.hyperactive.lists.overview import Overview, Page
from cells.hyperactive.vocabulary import Kind

LIST_SURFACE = "ha.list"
WHOLE_OVERVIEW = "all"
HEADINGS = {
    Kind.GOAL: "Goals",
    Kind.CARD: "Cards that wait for you",
    Kind.PROMISE: "Promises",
    Kind.FOLLOW_UP: "Check-ins",
    Kind.DECISION: "Decisions",
    Kind.QUESTION: "Waiting on others",
}
FIRST_STEPS = (
    "Tell me what you're working towards or have promised, and I'll speak up when it's due.\n\n"
    "`/hyperactive promise send Sam the deck by Friday`\n"
    "`/hyperactive goal week Ship the beta by Thursday`\n"
    "`/hyperactive decide We use SQLite --revisit in a month`\n\n"
    "`/hyperactive help` has the rest."
)
INDENT = "\u2003"


def overview_message(overview: Overview) -> Message:
    pages = {kind: page for kind, page in overview.pages.items() if page.total}
    paused = pause_of(overview.preferences)
    if not (pages or paused):
        return notice(f"*Nothing is open.* {FIRST_STEPS}")
    at = overview.next_dm_at
    upcoming = f"My next DM: {moment(at, overview.preferences.hours)}" if at else None

    def draw(room: SizeBudget) -> list[Block]:
        blocks = [section(paused, ending_button(overview.preferences))] if paused else []
        blocks += [_summary(kind, page, room) for kind, page in pages.items()]
        return [*blocks, context(joined(upcoming, hours_of(overview.preferences)))]

    return Message("Your goals, promises and cards", fitted(draw))


def rows_of(page: Page, tapped: Entry | None, row: int) -> list[tuple[int, Entry]]:
    """Each entry with its row. `tapped` stays in `row`, under the finger, even if it has moved or left."""
    rows = list(enumerate(page.entries))
    if tapped is None or tapped.item.id in page.depths:  # An open goal's place shows what it is part of.
        return rows
    rows = [(number, entry) for number, entry in rows if entry.item.id != tapped.item.id]
    return [*rows[:row], (row, tapped), *rows[row:]]


def list_message(
    kind: Kind, page: Page, tapped: Entry | None = None, expanded: bool = False, row: int = 0
) -> Message:
    """`tapped` stays in view with its outcome, even if it has just left the list."""
    shown = f"{page.offset + 1:,}–{page.offset + len(page.entries):,} of " if page.entries else ""
    buttons = [button("Overview", ids.LIST, WHOLE_OVERVIEW)]
    if page.offset:
        buttons.append(button("Previous", f"{ids.LIST}#back", f"{kind} {max(0, page.offset - PAGE_ROWS)}"))
    if page.more:
        buttons.append(button("Next", f"{ids.LIST}#next", f"{kind} {page.offset + PAGE_ROWS}"))

    def draw(room: SizeBudget) -> list[Block]:
        blocks = [section(joined(f"*{HEADINGS[kind]}*", f"{shown}{page.total:,}")), divider()]
        for number, entry in rows_of(page, tapped, row):
            surface = f"{LIST_SURFACE} {kind} {page.offset} {number}"
            is_tapped = tapped is not None and entry.item.id == tapped.item.id
            if is_tapped and not expanded and outcome_of(entry):
                blocks += outcome_blocks(entry, surface, room)
            else:
                blocks += item_blocks(entry, surface, expanded=is_tapped and expanded, room=room)
        return [*blocks, divider(), actions(*buttons)]

    return Message(HEADINGS[kind], fitted(draw))


def _summary(kind: Kind, page: Page, room: SizeBudget) -> Block:
    lines = [f"{ICONS[kind]} *{HEADINGS[kind]}*"]
    spare = min(SECTION_LIMIT - 100, 1600 + 2 * room.text if room.buttons else 1500)
    for entry in page.entries:
        line = _row(entry, page.depths.get(entry.item.id, 0))
        spare -= len(line) + 1
        if spare < 0:
            break
        lines.append(line)
    if hidden := page.total - (len(lines) - 1):
        lines.append(f"…and {hidden:,} more")
    return section("\n".join(lines), button("Open", ids.LIST, f"{kind} 0"))


def _row(entry: Entry, depth: int) -> str:
    """The item and the one fact that matters most; its list has the rest."""
    item = entry.item
    branch = f"{INDENT * min(depth, 5)}↳ " if depth else ""
    teammate = f"<@{item.teammate_id}>" if item.teammate_id else None
    fact = "Paused" if item.paused else snooze_of(entry, short=True) or due_of(entry, short=True)
    goal = words(entry.goal.text, 40) if entry.goal and not depth and entry.goal.text != item.text else None
    period = item.horizon and f"{item.horizon.capitalize()} goal"
    facts = joined(count_done(entry) or teammate, fact or period, goal)
    return branch + titled(item, 100) + (f"  _{facts}_" if facts else "")
