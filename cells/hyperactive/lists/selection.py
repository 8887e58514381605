"""Some of a person's items: those of a period, a person or a goal, the overdue, or the finished."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, entries_for
from cells.hyperactive.items.lookup import Ref, find, goals_above
from cells.hyperactive.items.stars import STARRED_FIRST
from cells.hyperactive.language import Query, Subject
from cells.hyperactive.lists.overview import comes_up_at
from cells.hyperactive.timing.next_reminder import is_late
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status
from cells.hyperactive.when import Period, Repeat
from cells.hyperactive.when.weekly_hours import DAY
from storage.people import find_people
from storage.tables.hyperactive import Change, Item

MOST_SHOWN = 15
MOST_FINISHED = 2_000
KINDS = {Subject.PROMISES: Kind.PROMISE, Subject.DECISIONS: Kind.DECISION, Subject.GOALS: Kind.GOAL}


@dataclass(frozen=True, slots=True)
class Selection:
    query: Query
    entries: list[Entry]
    total: int
    goal: Entry | None = None


def select_items(ctx: PersonContext, query: Query, ranked: Sequence[int] | None = None) -> Selection:
    """`ranked` holds the ids that a search for the query's words found, the best first."""
    if ranked is None:
        items = matching(ctx, query)
    else:
        items = [item for item_id in ranked if (item := ctx.item(item_id))]
    return Selection(query, entries_for(ctx, items[:MOST_SHOWN]), len(items))


def select_under(ctx: PersonContext, ref: Ref) -> Selection:
    """All that is open under a goal, however deep."""
    goal = find(ctx, ref, Kind.GOAL)
    items = [item for item in open_items(ctx) if any(above is goal for above in goals_above(ctx, item))]
    return Selection(Query(), entries_for(ctx, items[:MOST_SHOWN]), len(items), entries_for(ctx, [goal])[0])


def matching(ctx: PersonContext, query: Query) -> list[Item]:
    """All that fits the query, apart from its words. A search also looks through finished items."""
    items = _finished(ctx, query.days) if query.subject is Subject.DONE else open_items(ctx)
    if query.words and query.subject is Subject.OPEN and not query.days:
        items += [item for item in _finished(ctx, None) if item.status != Status.OPEN]
    if kind := KINDS.get(query.subject):
        items = [item for item in items if item.kind == kind]
    if query.subject is Subject.OVERDUE:
        items = [item for item in items if is_overdue(ctx, item)]
    elif query.days and query.subject not in (Subject.DONE, Subject.GOALS):
        items = [item for item in items if _falls_in(ctx, item, query.days, query.subject)]
    return _owed_to(ctx, items, query.person) if query.person else items


def open_items(ctx: PersonContext) -> list[Item]:
    """The soonest first."""
    query = ctx.open_items().where(Item.kind != Kind.REVIEW)
    return list(
        ctx.session.exec(query.order_by(STARRED_FIRST, comes_up_at(ctx.now).nulls_last(), col(Item.id)))
    )


def is_overdue(ctx: PersonContext, item: Item) -> bool:
    is_of_an_earlier_day = item.due_at is not None and ctx.hours.end_of_day(item.due_at) <= ctx.now
    return is_late(item, ctx.hours, ctx.now) or (is_of_an_earlier_day and not item.paused)


def _finished(ctx: PersonContext, days: Period | None) -> list[Item]:
    """The latest first. The log is asked, since a repeat stays open when it is done."""
    is_done = col(Change.action).in_((ChangeKind.DONE, ChangeKind.DONE_LATE)) & ~col(Change.undone)
    query = select(Item).join(Change, col(Change.item_id) == Item.id).where(ctx.owns(Change), is_done)
    if days:
        query = query.where(Change.at >= ctx.hours.on(days.first, DAY * 0))
        query = query.where(Change.at < ctx.hours.on(days.last, DAY))
    latest = ctx.session.exec(query.order_by(col(Change.id).desc()).limit(MOST_FINISHED))
    return list({item.id: item for item in latest}.values())


def _falls_in(ctx: PersonContext, item: Item, days: Period, subject: Subject) -> bool:
    """Days that include today also hold what is overdue, and the cards that wait."""
    day_of = ctx.hours.day_of
    if subject is Subject.DECISIONS and day_of(item.created_at) in days:
        return True
    if day_of(ctx.now) in days and (is_overdue(ctx, item) or item.kind == Kind.CARD):
        return True
    times = [item.due_at, item.snoozed_until]
    if item.repeat and item.due_at:
        since = max(item.due_at, ctx.hours.on(days.first, DAY * 0))
        times.append(Repeat.from_text(item.repeat).next_before_end(since, ctx.hours.zone))
    return any(at and day_of(at) in days for at in times)


def _owed_to(ctx: PersonContext, items: list[Item], person: str) -> list[Item]:
    """A mention and a first name stand for the same person."""
    texts = {item.id: f"{item.text} {item.to_whom}" for item in items}
    user_ids = set(re.findall(r"<@(\w+)", " ".join([person, *texts.values()])))
    known = find_people(ctx.session, [(ctx.person.team_id, user_id) for user_id in user_ids])
    names = {each.user_id: each.name for each in known.values()}

    def words(text: str) -> list[str]:
        named = re.sub(r"<@(\w+)[^>]*>", lambda mention: names.get(mention[1]) or mention[1], text)
        return [word for word in re.findall(r"\w+", named.casefold()) if word not in ("the", "my")]

    wanted = set(words(person)[:1])
    return [item for item in items if wanted & set(words(texts[item.id]))]
