"""The pulse: finds the people who are owed a DM, and owes it. It works on batches, and calls no model."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, func, update
from sqlmodel import Session, col, select

from cells.hyperactive.cards import settle
from cells.hyperactive.desk import Desk, settings_mark
from cells.hyperactive.schedule import among, find_openings, lock_desks, next_pulse, reschedule
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.vocabulary import Request, Rule, Timing
from storage.outbox import enqueue
from storage.people import PersonKey
from storage.tables.hyperactive import Item, Profile
from storage.tables.outbox import Letter, Priority

PULSE_LETTER = "hyperactive.pulse"
PUSH_BACK = timedelta(hours=1)


def people_due(session: Session, now: datetime, limit: int) -> list[PersonKey]:
    """All that an idle pulse does: one seek in one index."""
    query = select(Profile.team_id, Profile.owner_id).where(col(Profile.next_pulse_at) <= now)
    return [
        (team, user) for team, user in session.exec(query.order_by(col(Profile.next_pulse_at)).limit(limit))
    ]


def run_pulse(
    session: Session, keys: Collection[PersonKey], settings: HyperactiveSettings, now: datetime
) -> None:
    """Owes a DM to each of these people who may have one now, and works out the others' next pulse."""
    desks = list(lock_desks(session, keys, settings, now).values())
    for desk, openings in zip(desks, find_openings(desks), strict=True):
        desk.profile.next_pulse_at = at = next_pulse(desk, openings)
        if at and at <= now:
            is_timed = Timing.NAMED_TIME in openings and openings[Timing.NAMED_TIME] <= now
            _owe(desk, Priority.TIMED if is_timed else Priority.BULK)


def is_due(timings: Collection[str], settings: HyperactiveSettings, now: datetime) -> ColumnElement[bool]:
    """A new card does not cause a DM in its first minutes, but goes along with one."""
    next_at = col(Item.next_at)
    soon = col(Item.timing).in_(timings) & (next_at <= now + timedelta(minutes=settings.pulse_minutes))
    return soon & ((next_at <= now) | (col(Item.rule) == Rule.ASK))


def request_pulse(desk: Desk, request: Request = Request.DUE) -> int:
    """Owes the person a DM at once, whatever the hour, if anything is due. Returns how many items are."""
    timings = [Timing.HELD] if request == Request.MORE else list(Timing)
    query = select(func.count()).where(desk.owns(Item), is_due(timings, desk.settings, desk.now))
    count = desk.session.exec(query).one()
    if count:
        desk.profile.request = request
        if not desk.profile.pulse_is_owed:
            _owe(desk, Priority.REPLY)
    return count


def settle_cards(desks: Sequence[Desk]) -> None:
    """Settles the cards whose minutes have run out. Call it only when their owners can be told."""
    if not desks:
        return
    by_key = {desk.key: desk for desk in desks}
    query = select(Item).where(among(Item, by_key), col(Item.timing).in_((Timing.BOT, Timing.HELD)))
    query = query.where(col(Item.next_at) <= desks[0].now, Item.rule == Rule.SETTLE)
    for card in desks[0].session.exec(query).all():
        if desk := by_key.get((card.team_id, card.owner_id)):
            settle(desk, card)


def push_back(session: Session, key: PersonKey, now: datetime) -> None:
    """Sets aside a person whose rows or DM failed. It reads none of their rows: they may be the cause."""
    statement = update(Profile).where(among(Profile, [key]))
    session.exec(statement.values(next_pulse_at=now + PUSH_BACK, pulse_is_owed=False, request=None))


def person_changed(session: Session, key: PersonKey, settings: HyperactiveSettings, now: datetime) -> None:
    """Follows a change of zone, Do Not Disturb or reachability, in the transaction that stored it."""
    reschedule(list(lock_desks(session, [key], settings, now).values()))


def adopt_settings(session: Session, settings: HyperactiveSettings, now: datetime) -> None:
    """At a start: has the pulse look at everyone whose schedule was worked out under other settings."""
    outdated = col(Profile.settings_mark) != settings_mark(settings)
    session.exec(update(Profile).where(outdated).values(next_pulse_at=now))


def _owe(desk: Desk, priority: Priority) -> None:
    desk.profile.pulse_is_owed, desk.profile.next_pulse_at = True, None
    enqueue(desk.session, Letter(**desk.owner, kind=PULSE_LETTER, priority=priority))
