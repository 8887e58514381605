"""Choosing what owed DMs hold, at the moment of sending: hours and items are checked again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from sqlalchemy import ColumnElement, case, func, tuple_, update
from sqlmodel import Session, col, select

from cells.hyperactive.cards import agent_cards
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, load_goals
from cells.hyperactive.items.stars import STARRED_FIRST
from cells.hyperactive.lists.glance import Glance, glances
from cells.hyperactive.people.time_off import is_just_back
from cells.hyperactive.reminders.last_calls import make_last_calls, settle_cards, withdraw_lapsed_calls
from cells.hyperactive.reminders.overdue import MAY_FOLD, foldable_ids, overdue_line
from cells.hyperactive.reminders.pulse import is_due
from cells.hyperactive.reminders.pulse_dm import DrawnLine, DrawnPulse, Line, PulseDM
from cells.hyperactive.schedule import Openings, among, find_openings, lock_contexts, reschedule
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.due_times import catch_up_with_reminders
from cells.hyperactive.timing.next_reminder import RULE_WHEN_DUE
from cells.hyperactive.vocabulary import BOTS_TIMINGS, OnDemand, Rule, Timing
from storage.people import PersonKey
from storage.tables.hyperactive import Item, load_many
from storage.tables.item_kinds import DatedData
from storage.tables.outbox import Letter

ITEMS_THAT_FIT = 12
SAID_BEFORE = (Rule.OVERDUE, Rule.ASK_AGAIN, Rule.STILL_WAITING)
"""These give way to an item that comes for the first time, at the moment that its confirmation gave."""


@dataclass(slots=True)
class _Due:
    """The front of a person's queues, one for each timing, and the length of each."""

    items: list[Item] = field(default_factory=list)
    counts: Counter[str | None] = field(default_factory=Counter)
    to_fold: list[Item] = field(default_factory=list)
    """The overdue promises that have come up again, if they share a line. They are in no queue."""
    overdue_ids: Sequence[int] = ()
    """All that such a line counts."""


def prepare_pulses(
    session: Session, letters: Sequence[Letter], settings: HyperactiveSettings, now: datetime
) -> list[PulseDM | None]:
    """Makes the changes that wait until their owners can be told, and then composes a DM for each letter.

    None means that there is nothing to send, and that nothing is owed any more.
    """
    contexts = lock_contexts(session, [_owner(letter) for letter in letters], settings, now)
    everyone = list(contexts.values())
    fresh = {_owner(letter) for letter in letters if not _attempt_in_doubt(letter)}
    settle_cards([ctx for ctx in everyone if ctx.key in fresh])
    withdraw_lapsed_calls(everyone)
    make_last_calls([ctx for ctx in everyone if ctx.key in fresh])
    timings = {
        ctx.key: _open_timings(ctx, openings)
        for ctx, openings in zip(everyone, find_openings(everyone), strict=True)
    }
    agent_cards.send_new(
        [ctx for ctx in everyone if Timing.NAMED_TIME in _timings_to_show(ctx, timings[ctx.key])]
    )
    open_to_all = [ctx for ctx in everyone if ctx.key in fresh and Timing.BOT in timings[ctx.key]]
    for ctx in filter(_is_last_of_the_day, open_to_all):
        _bring_today_forward(ctx)

    dms = _compose(session, letters, contexts, timings, settings, now)

    sending = {_owner(letter) for letter, dm in zip(letters, dms, strict=True) if dm}
    released = [ctx for ctx in everyone if ctx.key not in sending]
    for ctx in released:
        ctx.profile.pulse_is_owed = False
        ctx.profile.on_demand = None if ctx.key in fresh else ctx.profile.on_demand
    reschedule(released)
    return dms


def _compose(
    session: Session,
    letters: Sequence[Letter],
    contexts: dict[PersonKey, PersonContext],
    timings: dict[PersonKey, set[Timing]],
    settings: HyperactiveSettings,
    now: datetime,
) -> list[PulseDM | None]:
    longest = max(map(_most_items, contexts.values()), default=0)
    due = _load_due(session, contexts, is_due(list(Timing), settings, now), longest)
    goals = load_goals(session, (item for queue in due.values() for item in queue.items + queue.to_fold))
    first_lines = glances(list(contexts.values()))

    def draw(letter: Letter) -> PulseDM | None:
        key = _owner(letter)
        if key not in contexts:
            return None
        shown = _timings_to_show(contexts[key], timings[key])
        limit = _most_items(contexts[key])
        items, folded = _choose(contexts[key], letter, due[key], shown)
        # The folded line takes one place, and like each of its promises gives way to what is new.
        if sum(not _gives_way(item) or item.starred for item in items) >= limit:
            folded = []
        items = sorted(items[: limit - bool(folded)], key=lambda item: not item.starred)
        waiting = sum(due[key].counts[timing] for timing in shown)
        waiting += sum(item.timing in shown for item in due[key].to_fold)
        if not (items or folded):
            return None
        more = waiting - len(items) - len(folded)
        dm = _note(contexts[key], letter, items, folded, more, timings[key], goals, first_lines.get(key))
        if not folded:
            return dm
        rows = {item.id for item in items}
        ids = [each for each in due[key].overdue_ids if each not in rows]
        return replace(dm, overdue=overdue_line(contexts[key], ids, {item.id for item in folded}))

    return [draw(letter) for letter in letters]


def _most_items(ctx: PersonContext) -> int:
    """One DM a day, if it was chosen, holds what the day's several would have."""
    dms = ctx.settings.max_nudges_per_day if ctx.profile.one_dm_a_day else 1
    return min(ctx.settings.max_items * dms, ITEMS_THAT_FIT)


def _owner(letter: Letter) -> PersonKey:
    return letter.team_id, letter.owner_id


def _attempt_in_doubt(letter: Letter) -> DrawnPulse | None:
    """What an earlier attempt held, if Slack may have taken it."""
    return DrawnPulse.of(letter) if letter.doubted_at else None


def _open_timings(ctx: PersonContext, openings: Openings) -> set[Timing]:
    """Those that hours and caps let out now."""
    if not ctx.person.reachable or ctx.profile.on_demand == OnDemand.MORE:
        return set()
    timings = {timing for timing, opens in openings.items() if opens <= ctx.now}
    if timings and ctx.may_send_at(ctx.now, Timing.BOT) <= ctx.now:
        # A DM that counts towards the caps anyway takes along whatever waits.
        timings |= {*BOTS_TIMINGS, Timing.NAMED_DAY} if timings - {Timing.NAMED_TIME} else {Timing.DAILY}
    return timings


def _timings_to_show(ctx: PersonContext, open_timings: set[Timing]) -> set[Timing]:
    if not (ctx.profile.on_demand and ctx.person.reachable):
        return open_timings
    return {Timing.HELD} if ctx.profile.on_demand == OnDemand.MORE else set(Timing)


def _is_last_of_the_day(ctx: PersonContext) -> bool:
    most = 1 if ctx.profile.one_dm_a_day else ctx.settings.max_nudges_per_day
    return not ctx.profile.on_demand and ctx.shared_today + 1 >= most


def _bring_today_forward(ctx: PersonContext) -> None:
    """What is due later today had better come early, than tomorrow when it is late."""
    later_today = col(Item.next_at).between(ctx.now, ctx.hours.end_of_day(ctx.now))
    once = col(Item.repeat).is_(None) & col(Item.snoozed_until).is_(None)
    todays = update(Item).where(ctx.owns(Item), col(Item.timing) == Timing.NAMED_DAY, later_today, once)
    ctx.session.exec(todays.values(next_at=ctx.now))


def _load_due(
    session: Session, contexts: Mapping[PersonKey, PersonContext], wanted: ColumnElement[bool], limit: int
) -> dict[PersonKey, _Due]:
    due = {key: _Due() for key in contexts}
    again = (col(Item.rule) == Rule.OVERDUE) & MAY_FOLD
    for item in load_many(session, select(Item).where(among(Item, contexts), wanted, again)):
        if theirs := due.get(key := (item.team_id, item.owner_id)):
            theirs.overdue_ids = theirs.overdue_ids or foldable_ids(contexts[key], contexts[key].now)
            if len(theirs.overdue_ids) > 1:
                theirs.to_fold.append(item)
    if folding := [key for key, theirs in due.items() if theirs.to_fold]:
        wanted &= ~(again & tuple_(col(Item.team_id), col(Item.owner_id)).in_(folding))
    queue = (col(Item.team_id), col(Item.owner_id), col(Item.timing))
    gives_way = case((col(Item.timing) == Timing.HELD, 1), (col(Item.rule).in_(SAID_BEFORE), 1), else_=0)
    places = (
        select(
            Item.id,
            func.row_number()
            .over(partition_by=queue, order_by=(STARRED_FIRST, gives_way, col(Item.urgent_at), col(Item.id)))
            .label("place"),
            func.count().over(partition_by=queue).label("length"),
        )
        .where(among(Item, contexts), wanted, Item.rule != Rule.SETTLE)
        .subquery()
    )
    query = select(Item, places.c.length).join(places, places.c.id == Item.id).where(places.c.place <= limit)
    for item, length in session.exec(query):
        if theirs := due.get((item.team_id, item.owner_id)):
            theirs.items.append(item)
            theirs.counts[item.timing] = length
    return due


def _choose(
    ctx: PersonContext, letter: Letter, due: _Due, timings: set[Timing]
) -> tuple[list[Item], list[Item]]:
    """Those that may have a row, in order, and those to be folded."""
    candidates, folds = [*due.items, *due.to_fold], {item.id for item in due.to_fold}
    if first := _attempt_in_doubt(letter):
        # The first attempt may yet turn up and be the copy that stays, so this one must add nothing to it.
        drawn = ((ctx.item(line.id), line.revision) for line in first.lines)
        candidates = [item for item, revision in drawn if item and item.revision == revision]
        candidates = [item for item in candidates if item.rule == Rule.ASK or _has_come(item, ctx.now)]
        candidates = [item for item in candidates if not _heads_up_has_lapsed(item, ctx.now)]
    items = sorted((item for item in candidates if item.timing in timings), key=_place)
    return [item for item in items if item.id not in folds], [item for item in items if item.id in folds]


def _place(item: Item) -> tuple[bool, bool, bool, datetime | None, int]:
    return item.timing != Timing.NAMED_TIME, not item.starred, _gives_way(item), item.urgent_at, item.id


def _gives_way(item: Item) -> bool:
    return item.timing == Timing.HELD or item.rule in SAID_BEFORE


def _has_come(item: Item, now: datetime) -> bool:
    return item.next_at is not None and item.next_at <= now


def _heads_up_has_lapsed(item: DatedData, now: datetime) -> bool:
    return item.rule == Rule.HEADS_UP and item.due_at is not None and item.due_at <= now


def _note(
    ctx: PersonContext,
    letter: Letter,
    items: list[Item],
    folded: list[Item],
    more: int,
    timings: set[Timing],
    goals: dict[int | None, Item],
    glance: Glance | None,
) -> PulseDM:
    first = _attempt_in_doubt(letter)
    asked = first.on_demand if first else ctx.profile.on_demand
    lines = [_line(ctx, item, goals, may_change=not first) for item in items]
    in_one = [_line(ctx, item, goals, may_change=False) for item in folded]
    drawn = DrawnPulse(
        lines=[
            DrawnLine(id=line.entry.item.id, revision=line.revision, rule=line.rule, is_folded=is_folded)
            for part, is_folded in ((lines, False), (in_one, True))
            for line in part
        ],
        drawn_at=first.drawn_at if first else ctx.now,
        timings=sorted(timings),
        more=min(more, first.more) if first else more,
        on_demand=OnDemand(asked) if asked else None,
        is_shared=not asked and any(item.timing != Timing.NAMED_TIME for item in items + folded),
        glance=first.glance if first else glance,
    )
    letter.payload = drawn.model_dump(mode="json")
    return PulseDM(
        lines,
        drawn.more,
        drawn.on_demand,
        ctx.now,
        drawn.is_shared and is_just_back(ctx),
        drawn.glance,
        folded=in_one,
    )


def _line(ctx: PersonContext, item: Item, goals: dict[int | None, Item], *, may_change: bool) -> Line:
    if item.repeat and may_change:
        catch_up_with_reminders(item, ctx.hours, ctx.now)
        ctx.replan(item)
    rule = RULE_WHEN_DUE[item.kind] if _heads_up_has_lapsed(item, ctx.now) else Rule(item.rule or Rule.DUE)
    goal = goals.get(item.goal_id) or ctx.item(item.goal_id)
    return Line(Entry.of(ctx, item, goal), rule, item.revision)
