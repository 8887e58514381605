"""The decisions that a search or a listing shows, read from storage as they stand."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TypeAlias

from sqlmodel import Session, col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.decisions.scopes import OwnScope
from cells.hyperactive.decisions.search import Hit
from cells.hyperactive.items.entries import Entry, entries_for, load_items
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.vocabulary import Kind, Status
from cells.hyperactive.when.weekly_hours import DAY
from storage.tables.decisions import FrozenSharedDecision, SharedDecision
from storage.tables.hyperactive import Item

PAGE = 8

Decision: TypeAlias = Entry | FrozenSharedDecision
"""One's own, or one in a channel's log."""
FirstAndLast: TypeAlias = tuple[date, date]


@dataclass(frozen=True, slots=True)
class FoundDecisions:
    words: str
    channel: str | None
    decisions: list[Decision]
    offset: int
    has_more: bool
    hours: Hours
    is_by_meaning: bool = True
    check_failed: str | None = None
    """Why no channel's log was looked at."""
    days: FirstAndLast | None = None
    is_only_near: bool = False
    """None of them holds any of the words."""

    @property
    def has_shared(self) -> bool:
        return any(isinstance(each, FrozenSharedDecision) for each in self.decisions)


def load_hits(ctx: PersonContext, hits: Sequence[Hit]) -> list[Decision]:
    own_ids = [hit.id for hit in hits if isinstance(hit.scope, OwnScope)]
    items = list(load_items(ctx.session, own_ids).values())
    own: dict[int, Decision] = {entry.item.id: entry for entry in entries_for(ctx, items)}
    shared = load_shared(ctx.session, [hit.id for hit in hits if not isinstance(hit.scope, OwnScope)])
    return each_once((own if isinstance(hit.scope, OwnScope) else shared).get(hit.id) for hit in hits)


def load_shared(session: Session, ids: Collection[int]) -> dict[int, FrozenSharedDecision]:
    query = select(SharedDecision).where(col(SharedDecision.id).in_(ids))
    return {each.id: each.frozen() for each in session.exec(query)} if ids else {}


def latest(
    ctx: PersonContext,
    channels: Collection[str],
    count: int,
    with_own: bool,
    days: FirstAndLast | None = None,
) -> list[Decision]:
    """One that is in several logs comes several times."""
    times = (ctx.hours.on(days[0]), ctx.hours.on(days[1], DAY)) if days else None
    found: list[Decision] = [*logged_in(ctx.session, ctx.person.team_id, channels, count, times)]
    if with_own:
        own = select(Item).where(ctx.owns(Item), Item.kind == Kind.DECISION, Item.status != Status.WITHDRAWN)
        if times:
            own = own.where(Item.created_at >= times[0], Item.created_at < times[1])
        found += entries_for(ctx, ctx.session.exec(own.order_by(col(Item.id).desc()).limit(count)).all())
    return sorted(found, key=_time_of, reverse=True)[:count]


def made_on(ctx: PersonContext, found: list[Decision], days: FirstAndLast | None) -> list[Decision]:
    return [each for each in found if not days or days[0] <= ctx.hours.day_of(_time_of(each)) <= days[1]]


def logged_in(
    session: Session,
    team_id: str,
    channels: Collection[str],
    count: int | None = None,
    times: tuple[datetime, datetime] | None = None,
) -> list[FrozenSharedDecision]:
    """The latest first."""
    query = select(SharedDecision).filter_by(team_id=team_id).where(col(SharedDecision.channel).in_(channels))
    if times:
        query = query.where(SharedDecision.decided_at >= times[0], SharedDecision.decided_at < times[1])
    order = col(SharedDecision.decided_at).desc(), col(SharedDecision.id).desc()
    return [each.frozen() for each in session.exec(query.order_by(*order).limit(count))]


def _time_of(decision: Decision) -> datetime:
    return decision.item.created_at if isinstance(decision, Entry) else decision.decided_at


def each_once(decisions: Iterable[Decision | None]) -> list[Decision]:
    """One's own decision that is in a log too is shown as the log has it."""
    by_item: dict[int, Decision] = {}
    for decision in filter(None, decisions):
        item_id = decision.item.id if isinstance(decision, Entry) else decision.item_id
        if not isinstance(by_item.get(item_id), FrozenSharedDecision):
            by_item[item_id] = decision
    return list(by_item.values())
