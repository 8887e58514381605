"""The pulse: finds the people who are owed a DM, and owes it. It works on batches, and calls no model."""

from collections.abc import Collection
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, exists, func, literal, update
from sqlmodel import Session, UTCDateTime, col, select

from cells.hyperactive.context import PersonContext, settings_mark
from cells.hyperactive.schedule import LOOK_IN_AFTER, among, lock_contexts, reschedule
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.vocabulary import OnDemand, Rule, Timing
from storage.outbox import enqueue_dms, hurry
from storage.people import PersonKey, lock_without_loading
from storage.tables.hyperactive import Item, Profile
from storage.tables.outbox import Priority

PULSE_LETTER = "hyperactive.pulse"
PUSH_BACK = timedelta(hours=1)


def people_due(session: Session, now: datetime, limit: int) -> list[PersonKey]:
    """All that an idle pulse does: one seek in one index."""
    query = select(Profile.team_id, Profile.owner_id).where(col(Profile.next_pulse_at) <= now)
    return [
        (team, user) for team, user in session.exec(query.order_by(col(Profile.next_pulse_at)).limit(limit))
    ]


def run_pulse(session: Session, keys: Collection[PersonKey], now: datetime) -> None:
    """Owes each of these people a DM. Drawing it checks their hours and items, so this loads neither."""
    lock_without_loading(session, keys)
    due = among(Profile, keys) & (col(Profile.next_pulse_at) <= now)
    next_at, look_in_at = col(Item.next_at), now + LOOK_IN_AFTER
    theirs = (col(Item.team_id) == Profile.team_id) & (col(Item.owner_id) == Profile.owner_id)
    timed = theirs & (col(Item.timing) == Timing.NAMED_TIME)
    called = (col(Item.last_call_at) <= now) & (col(Item.due_timing) == Timing.NAMED_TIME)
    time_has_come = exists().where(timed, next_at <= now) | exists().where(theirs, called)
    query = select(Profile.team_id, Profile.owner_id, Profile.pulse_is_owed, time_has_come)
    to_owe = {}
    for team, user, is_owed, is_timed in session.exec(query.where(due)).all():
        priority = Priority.TIMED if is_timed else Priority.BULK
        if not (is_owed and hurry(session, (team, user), PULSE_LETTER, priority)):
            to_owe[team, user] = priority
    enqueue_dms(session, PULSE_LETTER, to_owe)
    next_time = select(func.min(next_at)).where(timed, next_at > now, next_at < look_in_at).scalar_subquery()
    next_look = func.coalesce(next_time, literal(look_in_at, UTCDateTime))
    session.connection().execute(
        update(Profile).where(due).values(pulse_is_owed=True, next_pulse_at=next_look)
    )


def is_due(timings: Collection[str], settings: HyperactiveSettings, now: datetime) -> ColumnElement[bool]:
    """A new card does not cause a DM in its first minutes, but goes along with one."""
    next_at = col(Item.next_at)
    soon = col(Item.timing).in_(timings) & (next_at <= now + timedelta(minutes=settings.pulse_minutes))
    return soon & ((next_at <= now) | (col(Item.rule) == Rule.ASK))


def pulse_on_demand(ctx: PersonContext, on_demand: OnDemand = OnDemand.DUE) -> int:
    """Owes the person a DM at once, whatever the hour, if anything is due. Returns how many items are."""
    timings = [Timing.HELD] if on_demand == OnDemand.MORE else list(Timing)
    query = select(func.count()).where(ctx.owns(Item), is_due(timings, ctx.settings, ctx.now))
    count = ctx.session.exec(query).one()
    if count:
        if not hurry(ctx.session, ctx.key, PULSE_LETTER, Priority.REPLY):
            enqueue_dms(ctx.session, PULSE_LETTER, {ctx.key: Priority.REPLY})
        ctx.profile.on_demand, ctx.profile.pulse_is_owed = on_demand, True
    return count


def push_back(session: Session, key: PersonKey, now: datetime) -> None:
    """Sets aside a person whose DM Slack has refused for good."""
    statement = update(Profile).where(among(Profile, [key]))
    session.exec(statement.values(next_pulse_at=now + PUSH_BACK, pulse_is_owed=False, on_demand=None))


def person_changed(session: Session, key: PersonKey, settings: HyperactiveSettings, now: datetime) -> None:
    """Follows a change of zone, Do Not Disturb or reachability, in the transaction that stored it."""
    reschedule(list(lock_contexts(session, [key], settings, now).values()))


def adopt_settings(session: Session, settings: HyperactiveSettings, now: datetime) -> None:
    """At a start: has the pulse look at everyone whose schedule was worked out under other settings."""
    outdated = col(Profile.settings_mark) != settings_mark(settings)
    session.exec(update(Profile).where(outdated).values(next_pulse_at=now))
