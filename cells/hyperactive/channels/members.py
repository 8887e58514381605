"""Who takes part in a check-in: the whole channel or the members whom it names, less those who are out."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, delete, select, update

from cells.hyperactive.channels.occurrences import by_clocks_of, open_rounds
from cells.hyperactive.channels.open_blockers import drop_blockers
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.membership import members_of
from cells.kit.errors import Refusal
from storage.database import insert_if_absent
from storage.people import among_people, find_people
from storage.tables.channels import NamedMember, OptOut, Response, Schedule, ScheduleData
from storage.tables.people import Person

MOST_NAMED = 100
_NOT_YET_ASKED = (
    select(Response.owner_id, Response.ask_at, Person.tz)
    .where(Response.asks == 0, col(Response.answered_at).is_(None), col(Response.is_skipped).is_(False))
    .where(Person.team_id == Response.team_id, Person.user_id == Response.owner_id)
    .order_by(col(Response.owner_id))
    .with_for_update(of=Response)
)


@dataclass(frozen=True, slots=True)
class Participants:
    named: frozenset[str] | None
    """None if it is for the whole channel."""
    removed: frozenset[str]
    left: frozenset[str]
    """By their own choice, which no list shows to others."""

    def __contains__(self, user_id: str) -> bool:
        is_out = user_id in self.removed or user_id in self.left
        return not is_out and (self.named is None or user_id in self.named)


def participants(session: Session, schedule: ScheduleData) -> Participants:
    out = session.exec(select(OptOut.owner_id, OptOut.was_removed).filter_by(schedule_id=schedule.id)).all()
    named = select(NamedMember.owner_id).filter_by(schedule_id=schedule.id)
    return Participants(
        frozenset(session.exec(named)) if schedule.names_members else None,
        frozenset(user_id for user_id, was_removed in out if was_removed),
        frozenset(user_id for user_id, was_removed in out if not was_removed),
    )


def can_be_asked(person: Person) -> bool:
    return bool(person.profile_checked_at) and person.reachable and not (person.is_bot or person.is_outsider)


def zones_of(ctx: PersonContext, schedule: ScheduleData) -> set[str]:
    session, taking_part, zones = ctx.session, participants(ctx.session, schedule), set[str]()
    keys = [(schedule.team_id, each) for each in members_of(session, schedule.channel) if each in taking_part]
    # One member who can be asked settles a zone, so few whole rows are loaded.
    for user_id, tz in session.exec(select(Person.user_id, Person.tz).where(among_people(keys))).all():
        if tz not in zones and can_be_asked(session.get_one(Person, (schedule.team_id, user_id))):
            zones.add(tz)
    return zones


def join(ctx: PersonContext, schedule: Schedule) -> None:
    ctx.session.exec(delete(OptOut).filter_by(**ctx.owner, schedule_id=schedule.id))
    _enrol(ctx, schedule, [ctx.person.user_id])


def leave(ctx: PersonContext, schedule: Schedule) -> None:
    ctx.session.merge(OptOut(**ctx.owner, schedule_id=schedule.id, was_removed=False))
    drop_blockers(ctx.session, schedule.id, [ctx.person.user_id])


def add(ctx: PersonContext, schedule: Schedule, user_ids: Collection[str]) -> None:
    """Whoever left by their own choice stays out."""
    if len(user_ids) > MOST_NAMED:
        raise Refusal(f"Name {MOST_NAMED} people at most, or ask the whole channel.")
    people = find_people(ctx.session, [(schedule.team_id, each) for each in user_ids])
    for user_id in user_ids:
        if user_id not in members_of(ctx.session, schedule.channel):
            raise Refusal(f"<@{user_id}> isn't in <#{schedule.channel}>. Invite them there first.")
        if (person := people.get((schedule.team_id, user_id))) and (person.is_bot or person.is_outsider):
            raise Refusal(f"I ask only full members of this workspace, and <@{user_id}> isn't one.")
    removed = delete(OptOut).filter_by(schedule_id=schedule.id, was_removed=True)
    ctx.session.exec(removed.where(col(OptOut.owner_id).in_(user_ids)))
    _enrol(ctx, schedule, user_ids)


def remove(ctx: PersonContext, schedule: Schedule, user_ids: Collection[str]) -> None:
    named = delete(NamedMember).filter_by(schedule_id=schedule.id)
    ctx.session.exec(named.where(col(NamedMember.owner_id).in_(user_ids)))
    for user_id in () if schedule.names_members else user_ids:
        row = OptOut(team_id=schedule.team_id, owner_id=user_id, schedule_id=schedule.id, was_removed=True)
        insert_if_absent(ctx.session, row)
    drop_blockers(ctx.session, schedule.id, user_ids)


def set_members(ctx: PersonContext, schedule: Schedule, user_ids: Collection[str]) -> None:
    """With none, it is for the whole channel."""
    ctx.session.exec(delete(NamedMember).filter_by(schedule_id=schedule.id))
    ctx.session.exec(delete(OptOut).filter_by(schedule_id=schedule.id, was_removed=True))
    schedule.names_members = bool(user_ids)
    add(ctx, schedule, user_ids)


def _enrol(ctx: PersonContext, schedule: Schedule, user_ids: Collection[str]) -> None:
    rounds = open_rounds(ctx.session, schedule.id)
    for user_id in user_ids:
        owner: dict[str, Any] = {"team_id": schedule.team_id, "owner_id": user_id}
        if schedule.names_members:
            insert_if_absent(ctx.session, NamedMember(**owner, schedule_id=schedule.id))
        for round_ in rounds:
            insert_if_absent(ctx.session, Response(**owner, round_id=round_.id))
    plan_again(ctx.session, schedule, ctx.now)


def plan_again(session: Session, schedule: Schedule, now: datetime) -> None:
    """A round opens up to a day early, so a change has to reach those whom it has yet to ask."""
    for round_ in open_rounds(session, schedule.id):
        waiting = session.exec(_NOT_YET_ASKED.where(Response.round_id == round_.id)).all()
        zones = {tz for _, _, tz in waiting}
        ahead = {tz for tz in zones if by_clocks_of(ZoneInfo(tz), schedule, round_.due_at) > now}
        if user_ids := [user_id for user_id, ask_at, tz in waiting if ask_at or tz in ahead]:
            theirs = (
                update(Response).filter_by(round_id=round_.id).where(col(Response.owner_id).in_(user_ids))
            )
            session.exec(theirs.values(ask_at=now))
            round_.next_at = now
