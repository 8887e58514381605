"""A round, which is one occurrence of a channel check-in: its opening and its closing."""

from collections.abc import Collection
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, delete, select

from cells.hyperactive.channels import schedules
from cells.hyperactive.channels.digest import redraw_digest
from cells.hyperactive.channels.members import can_be_asked
from cells.hyperactive.channels.occurrences import has_begun_in
from cells.hyperactive.channels.open_blockers import blocked_members, drop_blockers
from storage.tables.channels import Response, Round, Schedule
from storage.tables.people import Person

OPEN_FOR = timedelta(days=2)


def closing_of(round_: Round) -> datetime:
    return round_.due_at + OPEN_FOR


def day_of(round_: Round) -> date:
    return round_.due_at.astimezone(ZoneInfo(round_.tz)).date()


def open_due(session: Session, schedule: Schedule, members: Collection[str], now: datetime) -> list[Round]:
    """After downtime there may be several, and those that are over already have no members."""
    opened = []
    while (opens_at := schedule.next_at) and opens_at <= now:
        copied = schedule.model_dump(include={"team_id", "channel", "questions", "due_at", "tz"})
        round_ = Round(**copied, schedule_id=schedule.id, next_at=now)
        session.add(round_)
        session.flush()
        if now < closing_of(round_):
            people = select(Person).where(Person.team_id == round_.team_id, col(Person.user_id).in_(members))
            session.add_all(
                Response(
                    round_id=round_.id,
                    team_id=person.team_id,
                    owner_id=person.user_id,
                    ask_at=opens_at if has_begun_in(person.zone, schedule, round_.due_at) else None,
                )
                for person in session.exec(people).all()
                if can_be_asked(person)
            )
        schedules.move_on(schedule, schedule.due_at)
        opened.append(round_)
    if opened:
        gone = [each for each in blocked_members(session, schedule.id) if each not in members]
        drop_blockers(session, schedule.id, gone)
    return opened


def close(session: Session, round_: Round) -> None:
    """Who did not answer is not kept."""
    round_.next_at = None
    responses = delete(Response).filter_by(round_id=round_.id, answered_at=None)
    if redraw_digest(session, round_):
        session.exec(responses.filter_by(is_away=False))
    else:
        session.exec(responses)
        session.delete(round_)
    schedule = session.get(Schedule, round_.schedule_id)
    if schedule and schedule.next_at is None and schedule.due_at == round_.due_at:
        schedules.remove(session, schedule)
