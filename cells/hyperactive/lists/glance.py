"""The day at a glance: three counts, with which a person's first DM of a day opens."""

from calendar import MONDAY, SATURDAY, SUNDAY
from collections.abc import Sequence
from datetime import datetime, timedelta

from pydantic import BaseModel
from sqlalchemy import func
from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.lists.outlook import TIMED_KINDS
from cells.hyperactive.lists.overview import comes_up_at
from cells.hyperactive.schedule import among
from cells.hyperactive.vocabulary import WAITING_KINDS, Status
from cells.hyperactive.when.weekly_hours import DAY
from storage.people import PersonKey
from storage.tables.hyperactive import Item, Pulse

LONGEST_DAY = timedelta(hours=26)


class Glance(BaseModel, frozen=True):
    today: int
    """Due by tonight, with what is overdue."""
    this_week: int
    """Due after today, until the week ends."""
    waiting: int


def glances(contexts: Sequence[PersonContext]) -> dict[PersonKey, Glance]:
    """For those who have had no DM today. It takes two queries, however many people there are."""
    firsts = _without_a_dm_today(contexts)
    if not firsts:
        return {}
    session, now = contexts[0].session, contexts[0].now
    at, is_waiting = comes_up_at(now), col(Item.kind).in_(WAITING_KINDS)
    is_near = col(Item.kind).in_(TIMED_KINDS) & ~col(Item.paused) & (at < now + 7 * LONGEST_DAY)
    query = select(Item.team_id, Item.owner_id, is_waiting, at).where(
        among(Item, firsts), Item.status == Status.OPEN, is_waiting | is_near
    )
    counts = {key: [0, 0, 0] for key in firsts}
    ends = {key: (ctx.hours.end_of_day(now), _end_of_week(ctx)) for key, ctx in firsts.items()}
    for team_id, owner_id, waits, due_at in session.exec(query):
        if (key := (team_id, owner_id)) not in firsts:
            continue
        if waits:
            counts[key][2] += 1
        elif due_at < ends[key][1]:
            counts[key][due_at >= ends[key][0]] += 1
    return {
        key: Glance(today=today, this_week=this_week, waiting=waiting)
        for key, (today, this_week, waiting) in counts.items()
        if today or this_week or waiting
    }


def _without_a_dm_today(contexts: Sequence[PersonContext]) -> dict[PersonKey, PersonContext]:
    everyone = {ctx.key: ctx for ctx in contexts}
    if not everyone:
        return {}
    lately = select(Pulse.team_id, Pulse.owner_id, func.max(Pulse.at)).where(
        among(Pulse, everyone), Pulse.at > contexts[0].now - LONGEST_DAY
    )
    rows = contexts[0].session.exec(lately.group_by(Pulse.team_id, Pulse.owner_id))
    last = {(team_id, owner_id): at for team_id, owner_id, at in rows}
    return {
        key: ctx
        for key, ctx in everyone.items()
        if key not in last or ctx.hours.end_of_day(last[key]) <= ctx.now
    }


def _end_of_week(ctx: PersonContext) -> datetime:
    """A week begins on Sunday for those who work Sundays and not Saturdays, and otherwise on Monday."""
    today, work_days = ctx.hours.day_of(ctx.now), ctx.hours.work_days
    first_day = SUNDAY if SUNDAY in work_days and SATURDAY not in work_days else MONDAY
    return ctx.hours.on(today + DAY * (7 - (today.weekday() - first_day) % 7))
