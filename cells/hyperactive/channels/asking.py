"""Which members of a round are asked, and when. The hours are those of each member's own reminders."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

from sqlmodel import Session, col, func, select

from cells.hyperactive.channels import letters
from cells.hyperactive.channels.digest import redraw_digest
from cells.hyperactive.channels.members import can_be_asked, participants
from cells.hyperactive.channels.occurrences import ASK_WITHIN, by_clocks_of, is_called_off, repeat_of
from cells.hyperactive.channels.rounds import closing_of
from cells.hyperactive.channels.schedules import ON_TIME
from cells.hyperactive.context import PersonContext
from cells.hyperactive.schedule import view_contexts
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.vocabulary import Timing
from cells.hyperactive.when.parts import Unit
from storage.outbox import enqueue
from storage.tables.channels import Response, Round, Schedule
from storage.tables.outbox import Letter, Priority

MOST_ASKS = 2
ASK_AGAIN_AFTER = timedelta(hours=3)


def plan_questions(
    session: Session, round_: Round, members: Collection[str], settings: HyperactiveSettings, now: datetime
) -> tuple[list[Response], bool]:
    """Gives those who may be asked now, and whether we have come too late for anybody."""
    waiting = select(Response).filter_by(round_id=round_.id).where(col(Response.ask_at).is_not(None))
    responses = session.exec(waiting.order_by(col(Response.owner_id)).with_for_update()).all()
    schedule = session.get(Schedule, round_.schedule_id)
    taking_part = participants(session, schedule) if schedule else ()
    is_off = schedule is None or is_called_off(schedule, round_.due_at)
    contexts = view_contexts(session, [(each.team_id, each.owner_id) for each in responses], settings, now)
    was_away, ready, is_missed = _away(responses), [], False
    for response in responses:
        ctx, planned = contexts.get((response.team_id, response.owner_id)), response.ask_at or now
        takes_part = response.owner_id in members and response.owner_id in taking_part
        if is_off:  # Planned again if that is taken back.
            response.ask_at = None
        elif schedule and ctx and takes_part and _takes_questions(ctx, schedule):
            is_missed |= _plan(ctx, schedule, round_, response, planned)
        else:
            response.ask_at, response.is_away = None, False
        # Do Not Disturb has been read afresh only for those who were due. The rest wait for the next pass.
        if response.ask_at and max(planned, response.ask_at) <= now:
            ready.append(response)
    if _away(responses) != was_away:
        redraw_digest(session, round_)
    return ready, is_missed


def ask(session: Session, round_: Round, responses: Sequence[Response], now: datetime) -> None:
    """Asks these members, and sets when the round is next looked at."""
    for response in responses:
        response.asks += 1
        response.asked_at = now
        response.ask_at = now + ASK_AGAIN_AFTER if response.asks < MOST_ASKS else None
        letter = Letter(
            team_id=response.team_id,
            owner_id=response.owner_id,
            kind=letters.QUESTION,
            payload={"round": round_.id, "is_second": response.asks > 1},
            priority=Priority.BULK,
        )
        enqueue(session, letter)
    soonest = session.exec(select(func.min(Response.ask_at)).filter_by(round_id=round_.id)).one()
    round_.next_at = min(closing_of(round_), soonest or NEVER)


def may_send_question(ctx: PersonContext, round_id: int) -> bool:
    """For a question that has waited in the outbox. If only the hour is wrong, it is planned again."""
    round_ = ctx.session.get(Round, round_id)
    response = ctx.session.get(Response, (round_id, ctx.person.user_id))
    if not round_ or not response or response.answered_at or response.is_skipped:
        return False
    schedule = ctx.session.get(Schedule, round_.schedule_id)
    if not schedule or is_called_off(schedule, round_.due_at) or ctx.now >= closing_of(round_):
        return False
    if ctx.person.user_id not in participants(ctx.session, schedule) or not _takes_questions(ctx, schedule):
        return False
    if ctx.hours.next_message_at(ctx.now) > ctx.now:
        response.asks -= 1
        response.asked_at = response.asked_at if response.asks else None
        response.ask_at = round_.next_at = ctx.now
        return False
    return True


def _plan(
    ctx: PersonContext, schedule: Schedule, round_: Round, response: Response, planned: datetime
) -> bool:
    """Sets when the member is next asked, if at all. True if their first question went by without us."""
    hours, named = ctx.hours, by_clocks_of(ctx.hours.zone, schedule, round_.due_at)
    day = hours.day_of(named)
    # A pause with no end says "leave me alone", not "I am away".
    response.is_away = hours.is_away_on(day) and ctx.profile.paused_until != NEVER
    if response.is_away or (_runs_all_week(schedule) and not hours.is_open_on(day)):
        # Looked at again when the time comes, in case their plans change.
        response.ask_at = named if named > ctx.now else None
        return False
    due = max(planned, named)
    if response.asks:
        moment, too_late = ctx.may_send_at(due, Timing.NAMED_DAY), hours.end_of_day(named)
    else:
        moment, too_late = hours.next_message_at(max(named, ctx.now)), named + ASK_WITHIN
    response.ask_at = moment if moment < too_late else None
    return not (response.asks or response.ask_at) and due < min(too_late, ctx.now - ON_TIME)


def _away(responses: Sequence[Response]) -> list[bool]:
    return [response.is_away for response in responses]


def _takes_questions(ctx: PersonContext, schedule: Schedule) -> bool:
    return can_be_asked(ctx.person) and schedule.owner_id not in ctx.profile.muted


def _runs_all_week(schedule: Schedule) -> bool:
    """Such a check-in keeps to each person's work days. One that names a single day is asked on it."""
    repeat = repeat_of(schedule)
    return repeat is not None and (repeat.unit is Unit.DAY or len(repeat.weekdays) > 1)
