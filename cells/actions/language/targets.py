"""Which of a person's items a change means."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime

from cells.actions.language.plans import Situation
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.lookup import find
from cells.hyperactive.language import Query, Scope, Subject, Target, pick_item
from cells.hyperactive.lists.focus import reminded_of
from cells.hyperactive.lists.selection import is_overdue, matching, open_items
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem, Item

MOST_AT_ONCE = 100
MOST_OFFERED = 5
TASKS = (Kind.PROMISE, Kind.FOLLOW_UP)
NOTHING_IN = {
    Scope.EVERYTHING: "Nothing on your list needs that.",
    Scope.OVERDUE: "Nothing is overdue.",
    Scope.TODAY: "Nothing is due today.",
}


@dataclass(slots=True)
class Meant:
    items: list[FrozenItem] = field(default_factory=list)
    """Those that are meant beyond doubt."""
    doubts: list[list[FrozenItem]] = field(default_factory=list)
    """For each other item that was meant, those that it could be."""
    problems: list[str] = field(default_factory=list)


async def find_meant(situation: Situation, target: Target, before: datetime | None = None) -> Meant:
    """With `before`, "everything" is only what would come up before then."""
    look, actor = situation.core.hyperactive.look, situation.actor
    if target.ids:
        meant = await look(actor, _by_numbers, target.ids)
    elif target.words:
        meant = await _by_words(situation, target.words)
    elif target.scope in NOTHING_IN:
        meant = await look(actor, _in_scope, target.scope, before)
    else:
        meant = await _among_shown(situation, target)
    if len(meant.items) > MOST_AT_ONCE:
        cause = f"That is {len(meant.items):,} items, and I change at most {MOST_AT_ONCE} at once."
        return Meant(problems=[cause])
    return meant


async def shown_items(situation: Situation) -> list[FrozenItem]:
    """In a thread, those that it is about. Elsewhere, those last shown."""
    look, actor, said = situation.core.hyperactive.look, situation.actor, situation.said
    ids = situation.focus.item_ids
    if said.thread_ts and not (ids and situation.focus.place == said.place):
        ids = await look(actor, reminded_of, said.thread_ts)
        if said.is_private and not ids:
            with suppress(Refusal):  # Then it is about no item, and the person is asked.
                ids = (await said.read_above()).item_ids
    return await look(actor, _with_ids, ids)


async def find_finished(situation: Situation, target: Target) -> list[FrozenItem]:
    """The items that `target` could mean, among those whose last change was to finish them."""
    finished = await situation.core.hyperactive.look(situation.actor, _just_finished)
    if target.ids:
        return [item for item in finished if item.number in target.ids][:MOST_OFFERED]
    if target.words:
        items = {item.id: item for item in finished}
        titles = {item.id: item.text for item in finished}
        picked = await pick_item(" ".join(target.words), titles, None)
        return [items[key] for key in picked.keys]
    shown = {item.id for item in await shown_items(situation)}
    return [item for item in finished if item.id in shown][:MOST_OFFERED]


def _just_finished(ctx: PersonContext) -> list[FrozenItem]:
    items = matching(ctx, Query(Subject.DONE))[:MOST_AT_ONCE]
    return [item.frozen() for item in items if item.last_action in (ChangeKind.DONE, ChangeKind.DONE_LATE)]


async def _among_shown(situation: Situation, target: Target) -> Meant:
    shown = await shown_items(situation)
    still_open = [item for item in shown if item.status == Status.OPEN]
    if target.position is not None and -len(shown) <= target.position < len(shown):
        return Meant([shown[target.position]])
    if target.position is None and (len(still_open) == 1 or (still_open and target.scope is Scope.SHOWN)):
        return Meant(still_open)
    if len(shown) == 1 and target.position is None:
        return Meant(shown)  # The change says that it is closed.
    likeliest = still_open or await situation.core.hyperactive.look(situation.actor, _nameable)
    return Meant(doubts=[likeliest[:MOST_OFFERED]]) if likeliest else Meant(problems=["Nothing is open."])


async def _by_words(situation: Situation, phrases: tuple[str, ...]) -> Meant:
    core = situation.core
    shown = {item.id for item in await shown_items(situation)}
    nameable = await core.hyperactive.look(situation.actor, _nameable)
    items = {item.id: item for item in sorted(nameable, key=lambda item: item.id not in shown)}
    titles = {item.id: f"{item.text} {item.to_whom}".strip() for item in items.values()}
    meant = Meant()
    for phrase in phrases:
        picked = await pick_item(phrase, titles, core.embedded)
        could_be = [items[key] for key in picked.keys]
        in_thread = [item for item in could_be if item.id in shown] if situation.said.thread_ts else []
        if picked.sure or len(in_thread) == 1:
            meant.items += [item for item in in_thread or could_be if item not in meant.items]
        elif could_be:
            meant.doubts.append(could_be)
        else:
            meant.problems.append(f"I can't find “{phrase[:80]}” among your open items.")
    # "The budget and forecast" may be the title of one item.
    meant.doubts = [doubt for doubt in meant.doubts if not any(item in meant.items for item in doubt)]
    if meant.problems and not (meant.items or meant.doubts) and situation.said.thread_ts and shown:
        return Meant(doubts=[[items[key] for key in shown if key in items][:MOST_OFFERED]])
    return meant


def _nameable(ctx: PersonContext) -> list[FrozenItem]:
    """A follow-up that only bears its goal's title is reached through the goal."""
    items = open_items(ctx)
    goals = {item.id: item.text for item in items if item.kind == Kind.GOAL}
    return [item.frozen() for item in items if goals.get(item.goal_id or 0) != item.text]


def _with_ids(ctx: PersonContext, ids: tuple[int, ...]) -> list[FrozenItem]:
    return [item.frozen() for item in map(ctx.item, ids) if item and item.kind != Kind.REVIEW]


def _by_numbers(ctx: PersonContext, numbers: tuple[int, ...]) -> Meant:
    meant = Meant()
    for number in numbers:
        try:
            meant.items.append(find(ctx, number).frozen())
        except Refusal as refusal:
            meant.problems.append(str(refusal))
    return meant


def _in_scope(ctx: PersonContext, scope: Scope, before: datetime | None) -> Meant:
    def fits(item: Item) -> bool:
        if scope is Scope.OVERDUE:
            return item.kind in TASKS and is_overdue(ctx, item)
        if scope is Scope.TODAY:
            return item.kind in TASKS and bool(item.due_at and item.due_at < ctx.hours.end_of_day(ctx.now))
        if before is None:
            return item.kind in TASKS
        return not item.paused and any(at and at < before for at in (item.due_at, item.next_at))

    items = [item.frozen() for item in open_items(ctx) if fits(item)]
    return Meant(items, problems=[] if items else [NOTHING_IN[scope]])
