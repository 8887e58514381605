"""Each person's one indexed instant, `next_pulse_at`, and the contexts whose closing keeps it true."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime, timedelta
from functools import cache
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Select, bindparam, func
from sqlalchemy import select as select_columns
from sqlmodel import Session, UTCDateTime, col, select

from cells.hyperactive.context import PersonContext, settings_mark
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.vocabulary import BOTS_TIMINGS, Timing
from cells.kit.actor import Actor
from storage.people import PersonKey, find_people, find_person, lock_person
from storage.tables.hyperactive import Item, Profile, Pulse
from storage.tables.people import Person

LOOK_IN_AFTER = timedelta(hours=1)

Openings: TypeAlias = dict[Timing, datetime]
"""For each timing that a person has items of, a moment before which none of them may be sent."""
Firsts: TypeAlias = dict[PersonKey, list[datetime | None]]
"""When each person's first item of each timing wants to come up, before hours and caps."""

_PROFILE = select(Profile).where(Profile.team_id == bindparam("team"), Profile.owner_id == bindparam("owner"))


def among(table: type[Item | Profile | Pulse], keys: Collection[PersonKey]) -> ColumnElement[bool]:
    """Narrows a query to these people, by index. Across teams it may let in more: look rows up by key."""
    teams, users = {team for team, _ in keys}, {user for _, user in keys}
    return col(table.team_id).in_(teams) & col(table.owner_id).in_(users)


@contextmanager
def open_context(
    session: Session, actor: Actor, settings: HyperactiveSettings, now: datetime
) -> Iterator[PersonContext]:
    """Locks the person for a change, and on leaving works out their next pulse."""
    person = lock_person(session, actor.team_id, actor.user_id)
    profile = _profile_of(session, person, settings)
    session.add(profile)
    ctx = PersonContext(session, person, profile, settings, now)
    ctx.follow_person()
    yield ctx
    reschedule([ctx])


def view_context(
    session: Session, actor: Actor, settings: HyperactiveSettings, now: datetime
) -> PersonContext:
    """A context to read from, also for a person who has filed nothing."""
    person = find_person(session, actor.team_id, actor.user_id)
    person = person or Person(team_id=actor.team_id, user_id=actor.user_id)
    return PersonContext(session, person, _profile_of(session, person, settings), settings, now)


def view_contexts(
    session: Session, keys: Collection[PersonKey], settings: HyperactiveSettings, now: datetime
) -> dict[PersonKey, PersonContext]:
    """As `view_context`, in two queries, for those of these people whom the bot has met."""
    stored = session.exec(select(Profile).where(among(Profile, keys)))
    profiles = {(profile.team_id, profile.owner_id): profile for profile in stored}
    return {
        key: PersonContext(
            session, person, profiles.get(key) or _new_profile(person, settings), settings, now
        )
        for key, person in find_people(session, keys).items()
    }


def lock_contexts(
    session: Session, keys: Collection[PersonKey], settings: HyperactiveSettings, now: datetime
) -> dict[PersonKey, PersonContext]:
    """The contexts of those of these people who use hyperactive. The caller ends with `reschedule`."""
    people = find_people(session, keys, lock=True)
    profiles = session.exec(select(Profile).where(among(Profile, keys))).all()
    wanted = people.keys() & set(keys)
    contexts = {
        key: PersonContext(session, people[key], profile, settings, now)
        for profile in profiles
        if (key := (profile.team_id, profile.owner_id)) in wanted
    }
    for ctx in contexts.values():
        ctx.follow_person()
    return contexts


def reschedule(contexts: Sequence[PersonContext], firsts: Firsts | None = None) -> None:
    for ctx, openings in zip(contexts, find_openings(contexts, firsts), strict=True):
        ctx.profile.next_pulse_at = next_pulse(ctx, openings)


def next_pulse(ctx: PersonContext, openings: Openings) -> datetime | None:
    if not ctx.person.reachable:
        return None
    if ctx.profile.pulse_is_owed:
        # The pulse looks in on an unsent DM: to hurry it when a named time comes, and in case it was lost.
        named_time = openings.get(Timing.NAMED_TIME, NEVER)
        return min(ctx.now + LOOK_IN_AFTER, named_time if named_time > ctx.now else NEVER)
    soonest = ctx.now if ctx.profile.on_demand else min(openings.values(), default=NEVER)
    return soonest if soonest < NEVER else None


def find_openings(contexts: Sequence[PersonContext], firsts: Firsts | None = None) -> list[Openings]:
    firsts = find_firsts(contexts) if firsts is None else firsts
    return [_openings(ctx, *firsts.get(ctx.key, ())) for ctx in contexts]


def find_firsts(contexts: Sequence[PersonContext]) -> Firsts:
    """One query for all the contexts, and a few index seeks for each, however many items they have."""
    if not contexts:
        return {}
    teams, owners = (list(set(column)) for column in zip(*(ctx.key for ctx in contexts), strict=True))
    session = contexts[0].session
    session.flush()
    values = {"teams": teams, "owners": owners, "now": contexts[0].now}
    rows = session.connection().execute(_first_of_each_timing(), values)
    return {(team_id, owner_id): rest for team_id, owner_id, *rest in rows.all()}


def _openings(
    ctx: PersonContext,
    named_time: datetime | None = None,
    bot: datetime | None = None,
    daily: datetime | None = None,
    held: datetime | None = None,
    past_day: datetime | None = None,
    coming_day: datetime | None = None,
    last_call: datetime | None = None,
) -> Openings:
    # Like a named time, a last call waits only for quiet hours, Do Not Disturb and a pause.
    named_time = min(filter(None, (named_time, last_call)), default=None)
    firsts = {
        Timing.NAMED_TIME: named_time,
        Timing.BOT: bot,
        Timing.DAILY: daily,
        Timing.HELD: held,
        Timing.NAMED_DAY: past_day,
    }
    openings = {timing: ctx.may_send_at(first, timing) for timing, first in firsts.items() if first}
    if coming_day:
        # Each named day opens hours of its own, so the pulse looks again when the next one comes.
        openings[Timing.NAMED_DAY] = min(coming_day, openings.get(Timing.NAMED_DAY, NEVER))
    return openings


@cache
def _first_of_each_timing() -> Select[*tuple[Any, ...]]:
    next_at = col(Item.next_at)
    now = bindparam("now", type_=UTCDateTime())
    theirs = (col(Item.team_id) == Profile.team_id, col(Item.owner_id) == Profile.owner_id)

    def seek(value: ColumnElement[Any], timing: Timing, *bounds: ColumnElement[bool]) -> ColumnElement[Any]:
        return select_columns(value).where(*theirs, col(Item.timing) == timing, *bounds).scalar_subquery()

    return select_columns(
        col(Profile.team_id),
        col(Profile.owner_id),
        *(seek(func.min(next_at), timing) for timing in (Timing.NAMED_TIME, *BOTS_TIMINGS)),
        seek(func.max(next_at), Timing.NAMED_DAY, next_at <= now),
        seek(func.min(next_at), Timing.NAMED_DAY, next_at > now),
        select_columns(func.min(col(Item.last_call_at))).where(*theirs).scalar_subquery(),
    ).where(col(Profile.team_id).in_(bindparam("teams")), col(Profile.owner_id).in_(bindparam("owners")))


def _profile_of(session: Session, person: Person, settings: HyperactiveSettings) -> Profile:
    stored = session.exec(_PROFILE, params={"team": person.team_id, "owner": person.user_id}).first()
    return stored or _new_profile(person, settings)


def _new_profile(person: Person, settings: HyperactiveSettings) -> Profile:
    return Profile(
        team_id=person.team_id,
        owner_id=person.user_id,
        tz=person.tz,
        dnd_start=person.dnd_start,
        dnd_end=person.dnd_end,
        status_away_until=person.status_away_until,
        settings_mark=settings_mark(settings),
    )
