"""What happens when a channel's time comes: a reminder is posted, a round opens, or members are asked."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, select

from cells.hyperactive.channels import asking, letters, rounds, schedules
from cells.hyperactive.channels.occurrences import is_called_off
from cells.hyperactive.channels.schedules import ScheduleKind, StopCause
from cells.hyperactive.settings import HyperactiveSettings
from storage.people import PersonKey, find_person
from storage.tables.channels import FrozenSchedule, Response, Round, Schedule


@dataclass(frozen=True, slots=True)
class RoundPlace:
    """A channel as it is now."""

    team_id: str
    channel: str
    members: Collection[str] = ()
    closed_by: StopCause | None = None


def channels_due(session: Session, team_id: str, now: datetime) -> set[tuple[str, ScheduleKind]]:
    """Each channel, with the kind of schedule that has work there."""
    starting = select(Schedule.channel, Schedule.kind).where(
        col(Schedule.next_at) <= now, Schedule.team_id == team_id
    )
    open_rounds = select(Round.channel).where(col(Round.next_at) <= now, Round.team_id == team_id)
    return {(channel, ScheduleKind(kind)) for channel, kind in session.exec(starting)} | {
        (channel, ScheduleKind.CHECK_IN) for channel in session.exec(open_rounds)
    }


def opens_a_round(session: Session, place: RoundPlace, now: datetime) -> bool:
    """If so, each member's profile has to be known before `run_due`."""
    due = select(Schedule.id).filter_by(team_id=place.team_id, channel=place.channel)
    due = due.where(Schedule.kind == ScheduleKind.CHECK_IN, col(Schedule.next_at) <= now)
    return session.exec(due).first() is not None


def members_due(session: Session, place: RoundPlace, now: datetime) -> list[PersonKey]:
    """Those whom `run_due` may ask, and whose Do Not Disturb has to be read before it."""
    here = select(Round.id).filter_by(team_id=place.team_id, channel=place.channel)
    due = select(Response.owner_id).where(col(Response.ask_at) <= now)
    due = due.where(col(Response.round_id).in_(here.where(col(Round.next_at) <= now)))
    return [(place.team_id, user_id) for user_id in session.exec(due)]


def post_reminders(session: Session, place: RoundPlace, now: datetime) -> None:
    for schedule in _still_running(session, place, ScheduleKind.REMINDER):
        _remind_if_due(session, schedule, now)


def run_due(session: Session, place: RoundPlace, settings: HyperactiveSettings, now: datetime) -> None:
    """The channel's check-ins."""
    here = {"team_id": place.team_id, "channel": place.channel}
    check_ins: list[FrozenSchedule] = []
    opened: set[int] = set()
    for schedule in _still_running(session, place, ScheduleKind.CHECK_IN):
        check_ins.append(FrozenSchedule.of(schedule))
        opened |= {round_.id for round_ in rounds.open_due(session, schedule, place.members, now)}
    missed: dict[int, list[Round]] = defaultdict(list)
    due = select(Round).filter_by(**here).where(col(Round.next_at) <= now).order_by(col(Round.id))
    for round_ in session.exec(due.with_for_update()).all():
        if _run_round(session, round_, place, settings, now, is_new=round_.id in opened):
            missed[round_.schedule_id].append(round_)
    for check_in in check_ins:
        owed = [each for each in missed[check_in.id] if not is_called_off(check_in, each.due_at)]
        if days := [
            rounds.day_of(each) for each in owed if each.due_at >= (check_in.time_set_at or each.due_at)
        ]:
            payload = {"channel": place.channel, "days": [day.isoformat() for day in days]}
            letters.owe_creator(session, check_in, letters.MISSED, payload)


def _run_round(
    session: Session,
    round_: Round,
    place: RoundPlace,
    settings: HyperactiveSettings,
    now: datetime,
    *,
    is_new: bool,
) -> bool:
    """Whether we have come too late to ask somebody."""
    ready, is_missed = asking.plan_questions(session, round_, place.members, settings, now)
    if now >= rounds.closing_of(round_):
        rounds.close(session, round_)
        return is_missed or is_new
    # `members_due` could not name the members of a round that was not open yet.
    asking.ask(session, round_, [] if is_new else ready, now)
    return is_missed


def _still_running(session: Session, place: RoundPlace, kind: ScheduleKind) -> list[Schedule]:
    """Stops those that can't go on."""
    query = select(Schedule).filter_by(team_id=place.team_id, channel=place.channel, kind=kind)
    running = []
    for schedule in session.exec(query.order_by(col(Schedule.id)).with_for_update()).all():
        if cause := place.closed_by or _creator_is_gone(session, schedule, place):
            schedules.stop(session, schedule, cause)
        else:
            running.append(schedule)
    return running


def _creator_is_gone(session: Session, schedule: Schedule, place: RoundPlace) -> StopCause | None:
    """A closed DM, or a spell outside the pilot, is not leaving: the channel still wants its check-in."""
    creator = find_person(session, schedule.team_id, schedule.owner_id)
    is_gone = creator is not None and (creator.is_outsider or creator.deactivated)
    return StopCause.CREATOR_LEFT if is_gone or schedule.owner_id not in place.members else None


def _remind_if_due(session: Session, schedule: Schedule, now: datetime) -> None:
    """Those that were missed while the bot was down are posted as one, the latest, as a person's own are."""
    if schedule.next_at is None or schedule.next_at > now:
        return
    while schedule.next_at and schedule.next_at <= now:
        due_at = schedule.due_at
        schedules.move_on(schedule, due_at)
    payload = {"schedule": schedule.id, "by": schedule.owner_id, "text": schedule.text}
    payload |= {"repeat": schedule.repeat, "tz": schedule.tz, "due_at": due_at.isoformat()}
    letters.owe_channel(session, schedule.team_id, schedule.channel, letters.REMINDER, payload)
    if schedule.next_at is None:
        schedules.remove(session, schedule)
