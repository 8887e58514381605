"""What happens when a channel's time comes: a reminder is posted, a round opens, or members are asked."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

from sqlmodel import Session, col, delete, select

from cells.hyperactive.channels import letters, schedules
from cells.hyperactive.channels.digest import redraw_digest
from cells.hyperactive.channels.schedules import ScheduleKind, StopCause
from cells.hyperactive.context import PersonContext
from cells.hyperactive.schedule import view_contexts
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.when import Repeat
from cells.hyperactive.when.parts import Unit
from storage.outbox import enqueue
from storage.people import PersonKey, find_person
from storage.tables.channels import OptOut, Response, Round, Schedule
from storage.tables.outbox import Letter, Priority
from storage.tables.people import Person

MOST_ASKS = 2
ASK_AGAIN_AFTER = timedelta(hours=3)
ON_TIME = timedelta(hours=1)
"""Later than this, the moment is no longer the one that was named, so it keeps to work hours."""
OPEN_FOR = timedelta(days=2)


@dataclass(frozen=True, slots=True)
class RoundPlace:
    """A channel as it is now."""

    team_id: str
    channel: str
    members: Collection[str] = ()
    closed_by: StopCause | None = None


def channels_due(session: Session, team_id: str, now: datetime) -> set[str]:
    return {
        channel
        for table in (Schedule, Round)
        for channel in session.exec(
            select(table.channel).where(col(table.next_at) <= now, table.team_id == team_id)
        )
    }


def opens_a_round(session: Session, place: RoundPlace, now: datetime) -> bool:
    """If so, each member's profile has to be known before `run_due`."""
    due = select(Schedule.id).filter_by(team_id=place.team_id, channel=place.channel)
    due = due.where(Schedule.kind == ScheduleKind.CHECK_IN, col(Schedule.next_at) <= now)
    return session.exec(due).first() is not None


def members_due(session: Session, place: RoundPlace, now: datetime) -> list[PersonKey]:
    here = select(Round.id).filter_by(team_id=place.team_id, channel=place.channel)
    due = select(Response.owner_id).where(col(Response.ask_at) <= now)
    due = due.where(col(Response.round_id).in_(here.where(col(Round.next_at) <= now)))
    return [(place.team_id, user_id) for user_id in session.exec(due)]


def run_due(session: Session, place: RoundPlace, settings: HyperactiveSettings, now: datetime) -> None:
    here = {"team_id": place.team_id, "channel": place.channel}
    running = select(Schedule).filter_by(**here).order_by(col(Schedule.id)).with_for_update()
    for schedule in session.exec(running).all():
        if cause := place.closed_by or _creator_is_gone(session, schedule, place):
            schedules.stop(session, schedule, cause)
        elif schedule.kind == ScheduleKind.REMINDER:
            _remind_if_due(session, schedule, now)
        else:
            _open_rounds_due(session, schedule, place, now)
    due = select(Round).filter_by(**here).where(col(Round.next_at) <= now).order_by(col(Round.id))
    for round_ in session.exec(due.with_for_update()).all():
        if now >= closing_of(round_):
            _close(session, round_)
        else:
            _ask_those_due(session, round_, place, settings, now)


def _creator_is_gone(session: Session, schedule: Schedule, place: RoundPlace) -> StopCause | None:
    """A closed DM, or a spell outside the pilot, is not leaving: the channel still wants its check-in."""
    creator = find_person(session, schedule.team_id, schedule.owner_id)
    is_gone = creator is not None and (creator.is_outsider or creator.deactivated)
    return StopCause.CREATOR_LEFT if is_gone or schedule.owner_id not in place.members else None


def _remind_if_due(session: Session, schedule: Schedule, now: datetime) -> None:
    """Those that were missed while the bot was down are posted as one."""
    if schedule.next_at is None or schedule.next_at > now:
        return
    payload = {"schedule": schedule.id, "by": schedule.owner_id, "text": schedule.text}
    payload |= {"repeat": schedule.repeat, "tz": schedule.tz, "due_at": schedule.due_at.isoformat()}
    letters.owe_channel(session, schedule.team_id, schedule.channel, letters.REMINDER, payload)
    schedules.move_on(schedule, now)
    if schedule.next_at is None:
        schedules.remove(session, schedule)


def _open_rounds_due(session: Session, schedule: Schedule, place: RoundPlace, now: datetime) -> None:
    while schedule.next_at and schedule.next_at <= now:
        copied = schedule.model_dump(include={"team_id", "channel", "questions", "due_at", "tz"})
        round_ = Round(**copied, schedule_id=schedule.id, next_at=now)
        session.add(round_)
        session.flush()
        if now < closing_of(round_):
            people = select(Person).where(Person.team_id == place.team_id)
            people = people.where(col(Person.user_id).in_(place.members))
            session.add_all(
                Response(round_id=round_.id, team_id=place.team_id, owner_id=person.user_id, ask_at=now)
                for person in session.exec(people).all()
                if _can_be_asked(person)
            )
        schedules.move_on(schedule, schedule.due_at)


def _can_be_asked(person: Person) -> bool:
    return bool(person.profile_checked_at) and person.reachable and not (person.is_bot or person.is_outsider)


def closing_of(round_: Round) -> datetime:
    return round_.due_at + OPEN_FOR


def day_of(round_: Round) -> date:
    return round_.due_at.astimezone(ZoneInfo(round_.tz)).date()


def _close(session: Session, round_: Round) -> None:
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


def _ask_those_due(
    session: Session, round_: Round, place: RoundPlace, settings: HyperactiveSettings, now: datetime
) -> None:
    waiting = select(Response).filter_by(round_id=round_.id).where(col(Response.ask_at).is_not(None))
    responses = session.exec(waiting.order_by(col(Response.owner_id)).with_for_update()).all()
    schedule = session.get(Schedule, round_.schedule_id)
    left = set(session.exec(select(OptOut.owner_id).filter_by(schedule_id=round_.schedule_id)))
    contexts = view_contexts(session, [(each.team_id, each.owner_id) for each in responses], settings, now)
    was_away = _away(responses)
    for response in responses:
        ctx = contexts.get((response.team_id, response.owner_id))
        takes_part = response.owner_id in place.members and response.owner_id not in left
        if schedule and ctx and takes_part and _takes_questions(ctx, schedule):
            _ask_if_due(ctx, schedule, round_, response)
        else:
            response.ask_at, response.is_away = None, False
    round_.next_at = min([closing_of(round_), *(each.ask_at for each in responses if each.ask_at)])
    if _away(responses) != was_away:
        redraw_digest(session, round_)


def _away(responses: Sequence[Response]) -> list[bool]:
    return [response.is_away for response in responses]


def _takes_questions(ctx: PersonContext, schedule: Schedule) -> bool:
    return _can_be_asked(ctx.person) and schedule.owner_id not in ctx.profile.muted


def _ask_if_due(ctx: PersonContext, schedule: Schedule, round_: Round, response: Response) -> None:
    hours, named = ctx.hours, round_.due_at
    if not schedule.is_fixed:
        named = named.astimezone(ZoneInfo(round_.tz)).replace(tzinfo=hours.zone).astimezone(UTC)
    day = hours.day_of(named)
    # A pause with no end says "leave me alone", not "I am away".
    response.is_away = hours.is_away_on(day) and ctx.profile.paused_until != NEVER
    if response.is_away or (_runs_all_week(schedule) and not hours.is_open_on(day)):
        # Looked at again when the time comes, in case their plans change.
        response.ask_at = named if named > ctx.now else None
        return
    wanted = max(response.ask_at or named, named) if response.asks else named
    moment = hours.next_awake(max(wanted, ctx.now))
    if moment > named + ON_TIME:
        moment = hours.next_working(moment, day)
    if moment >= hours.end_of_day(named):
        response.ask_at = None
    elif moment > ctx.now:
        response.ask_at = moment
    else:
        response.asks += 1
        response.ask_at = ctx.now + ASK_AGAIN_AFTER if response.asks < MOST_ASKS else None
        payload = {"round": round_.id, "is_second": response.asks > 1}
        letter = Letter(**ctx.owner, kind=letters.QUESTION, payload=payload, priority=Priority.BULK)
        enqueue(ctx.session, letter)


def _runs_all_week(schedule: Schedule) -> bool:
    """Such a check-in keeps to each person's work days. One that names a single day is asked on it."""
    repeat = Repeat.from_text(schedule.repeat) if schedule.repeat else None
    return repeat is not None and (repeat.unit is Unit.DAY or len(repeat.weekdays) > 1)


def may_send_question(ctx: PersonContext, round_id: int) -> bool:
    """For a question that has waited in the outbox. If only the hour is wrong, it is planned again."""
    round_ = ctx.session.get(Round, round_id)
    response = ctx.session.get(Response, (round_id, ctx.person.user_id))
    if not round_ or not response or response.answered_at or response.is_skipped:
        return False
    schedule = ctx.session.get(Schedule, round_.schedule_id)
    has_left = ctx.session.get(OptOut, (*ctx.key, round_.schedule_id))
    if not schedule or has_left or not _takes_questions(ctx, schedule) or ctx.now >= closing_of(round_):
        return False
    if ctx.hours.next_awake(ctx.now) > ctx.now:
        response.asks -= 1
        response.ask_at = round_.next_at = ctx.now
        return False
    return True
