"""Some of a person's items: those of a period, a person or a goal, the overdue, or the finished."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Row
from sqlmodel import col, or_, select
from sqlmodel.sql.expression import SelectOfScalar

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, entries_for, load_items
from cells.hyperactive.items.lookup import Ref, find
from cells.hyperactive.items.stars import STARRED_FIRST
from cells.hyperactive.language.queries import Query, Subject
from cells.hyperactive.lists.overview import comes_up_at
from cells.hyperactive.timing.next_reminder import is_late
from cells.hyperactive.vocabulary import WAITING_KINDS, ChangeKind, Kind, Status
from cells.hyperactive.when import Period, Repeat
from cells.hyperactive.when.weekly_hours import DAY
from storage.people import find_people
from storage.tables.hyperactive import Change, Item

AnyRow: TypeAlias = Row[*tuple[Any, ...]]

MOST_SHOWN = 15
FITS: dict[Subject, ColumnElement[bool]] = {
    Subject.PROMISES: col(Item.kind) == Kind.PROMISE,
    Subject.DECISIONS: col(Item.kind) == Kind.DECISION,
    Subject.GOALS: col(Item.kind) == Kind.GOAL,
    Subject.CHECK_INS: col(Item.kind) == Kind.FOLLOW_UP,
    Subject.CARDS: col(Item.kind).in_((Kind.CARD, Kind.QUESTION)),
    Subject.WAITING: col(Item.kind).in_(WAITING_KINDS),
    Subject.ASKED: col(Item.kind).in_((Kind.CARD, Kind.PROMISE))
    & or_(col(Item.teammate_id).is_not(None), Item.to_whom != ""),
    Subject.REQUESTS: col(Item.is_request).is_(True),
    Subject.STARRED: col(Item.starred).is_(True),
    Subject.SNOOZED: col(Item.snoozed_until).is_not(None),
    Subject.REPEATING: col(Item.repeat).is_not(None),
}


@dataclass(frozen=True, slots=True)
class Selection:
    query: Query
    entries: list[Entry]
    total: int
    goal: Entry | None = None


def select_items(ctx: PersonContext, query: Query, ranked: Sequence[int] | None = None) -> Selection:
    """`ranked` holds the ids that a search for the query's words found, the best first."""
    if ranked is None:
        ranked = [row.id for row in matching_rows(ctx, query)]
    return Selection(query, entries_for(ctx, own_items(ctx, ranked[:MOST_SHOWN])), len(ranked))


def select_under(ctx: PersonContext, ref: Ref) -> Selection:
    """All that is open under a goal, however deep."""
    goal = find(ctx, ref, Kind.GOAL)
    under = select(Item.id).where(Item.goal_id == goal.id).cte(recursive=True)
    under = under.union(select(Item.id).where(Item.goal_id == under.c.id))
    listed = _soonest_first(ctx).where(col(Item.id).in_(select(under.c.id)))
    ids = ctx.session.scalars(listed.with_only_columns(col(Item.id))).all()
    shown = entries_for(ctx, own_items(ctx, ids[:MOST_SHOWN]))
    return Selection(Query(), shown, len(ids), entries_for(ctx, [goal])[0])


def _ids_in_time(ctx: PersonContext, query: Query) -> list[int]:
    """Of a query that depends on hours. It loads only the columns that decide."""
    times = (Item.due_at, Item.due_timing, Item.snoozed_until, Item.created_at)
    columns = [*map(col, (Item.id, Item.kind, Item.paused, Item.repeat, *times))]
    found = (ctx.session.execute(rows.with_only_columns(*columns)) for rows in _roughly(ctx, query))
    items: list[Any] = [row for rows in found for row in rows]
    if query.days and query.subject is not Subject.OVERDUE:
        return [item.id for item in items if _falls_in(ctx, item, query.days, query.subject)]
    return [item.id for item in items if is_overdue(ctx, item)]


def matching_rows(ctx: PersonContext, query: Query, *more: Any) -> list[AnyRow]:
    """The id, text, to_whom, teammate_id and `more` columns of all that fits the query, apart from its words.

    A search also looks through finished items.
    """
    columns = [*map(col, (Item.id, Item.text, Item.to_whom, Item.teammate_id, *more))]
    execute = ctx.session.connection().execute
    found = (execute(rows.with_only_columns(*columns)).all() for rows in _roughly(ctx, query))
    by_id = {row[0]: row for rows in found for row in rows}
    if _depends_on_hours(query):
        by_id = {each: by_id[each] for each in _ids_in_time(ctx, query) if each in by_id}
    return _owed_to(ctx, by_id, query.person) if query.person else list(by_id.values())


def matching_texts(ctx: PersonContext, query: Query) -> dict[int, str]:
    """By id, the words that a search looks through."""
    return {
        item_id: f"{text} {to_whom} {why} {note}".rstrip()
        for item_id, text, to_whom, _, why, note in matching_rows(ctx, query, Item.why, Item.note)
    }


def own_items(ctx: PersonContext, ids: Sequence[int]) -> list[Item]:
    """In that order, and in one query."""
    loaded = load_items(ctx.session, ids)
    return [item for item_id in ids if item_id in loaded and (item := ctx.item(item_id))]


def _depends_on_hours(query: Query) -> bool:
    """Such a query is not decided by its statements alone."""
    has_days = query.days is not None and query.subject not in (Subject.DONE, Subject.GOALS)
    return has_days or query.subject is Subject.OVERDUE


def _soonest_first(ctx: PersonContext) -> SelectOfScalar[Item]:
    query = ctx.open_items().where(Item.kind != Kind.REVIEW)
    return query.order_by(STARRED_FIRST, comes_up_at(ctx.now).nulls_last(), col(Item.id))


def _roughly(ctx: PersonContext, query: Query) -> list[SelectOfScalar[Item]]:
    """Statements that give all that can fit the query, and little else."""
    days, subject = query.days, query.subject
    rows = _finished(ctx, days) if subject is Subject.DONE else _soonest_first(ctx)
    if subject is Subject.DROPPED:
        dropped = select(Item).where(ctx.owns(Item), Item.status == Status.DROPPED)
        rows = dropped.order_by(col(Item.changed_at).desc())
    elif subject in FITS:
        rows = rows.where(FITS[subject])
    if subject is Subject.OVERDUE:
        rows = rows.where(col(Item.due_at) <= ctx.now)
    elif days and subject not in (Subject.DONE, Subject.GOALS, Subject.DECISIONS):
        end = ctx.hours.on(days.last, DAY)
        rows = rows.where(or_(col(Item.due_at) < end, col(Item.snoozed_until) < end, Item.kind == Kind.CARD))
    if query.words and subject is Subject.OPEN and not days:
        return [rows, _finished(ctx, None).where(Item.status != Status.OPEN)]
    return [rows]


def is_overdue(ctx: PersonContext, item: Item) -> bool:
    is_of_an_earlier_day = item.due_at is not None and ctx.hours.end_of_day(item.due_at) <= ctx.now
    return is_late(item, ctx.hours, ctx.now) or (is_of_an_earlier_day and not item.paused)


def _finished(ctx: PersonContext, days: Period | None) -> SelectOfScalar[Item]:
    """The latest first. The log is asked, since a repeat stays open when it is done."""
    is_done = col(Change.action).in_((ChangeKind.DONE, ChangeKind.DONE_LATE)) & ~col(Change.undone)
    query = select(Item).join(Change, col(Change.item_id) == Item.id).where(ctx.owns(Change), is_done)
    if days:
        query = query.where(Change.at >= ctx.hours.on(days.first, DAY * 0))
        query = query.where(Change.at < ctx.hours.on(days.last, DAY))
    return query.order_by(col(Change.id).desc())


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


def _owed_to(ctx: PersonContext, rows: Mapping[int, AnyRow], person: str) -> list[AnyRow]:
    """A mention and a first name stand for the same person, but two mentions never do."""
    texts = {
        item_id: f"{text} {to_whom} {f'<@{teammate}>' if teammate else ''}"
        for item_id, text, to_whom, teammate, *_ in rows.values()
    }
    user_ids = set(re.findall(r"<@(\w+)", " ".join([person, *texts.values()])))
    known = find_people(ctx.session, [(ctx.person.team_id, user_id) for user_id in user_ids])
    names = {each.user_id: each.name for each in known.values()}

    def words(text: str) -> list[str]:
        named = re.sub(r"<@(\w+)[^>]*>", lambda mention: names.get(mention[1]) or mention[1], text)
        return [word for word in re.findall(r"\w+", named.casefold()) if word not in ("the", "my")]

    def is_about(name: str, text: str) -> bool:
        namesakes = {each for each in re.findall(r"<@(\w+)", text) if name in words(f"<@{each}>")}
        if meant and namesakes:
            return meant[1] in namesakes
        return name in words(text)

    meant = re.match(r"<@(\w+)", person)
    return [
        rows[item_id]
        for name in words(person)[:1]
        for item_id, text in texts.items()
        if ("<@" in text or name in text.casefold()) and is_about(name, text)
    ]
