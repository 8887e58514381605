"""What a member may ask about check-ins. Of other people it tells only the present, and no history."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from sqlmodel import col, select

from cells.hyperactive.channels.digest import Blocker, Member, Shared, blockers_among, named
from cells.hyperactive.channels.members import participants
from cells.hyperactive.channels.occurrences import is_called_off, open_rounds
from cells.hyperactive.channels.rounds import day_of
from cells.hyperactive.channels.schedules import ScheduleKind
from cells.hyperactive.context import PersonContext
from cells.hyperactive.when import Period
from storage.tables.channels import OpenBlocker, Response, Round, Schedule

ANSWERS_SHOWN = 7


@dataclass(frozen=True, slots=True)
class ChannelBlockers:
    channel: str
    blockers: list[Blocker]
    own_ids: list[int]


@dataclass(frozen=True, slots=True)
class Turnout:
    channel: str
    question: str
    day: date | None = None
    """None if nobody has been asked for an open round."""
    answered: int = 0
    waiting_for: tuple[Member, ...] = ()
    not_asked_yet: int = 0
    """Not by name, which would show whose hours hold their question."""


@dataclass(frozen=True, slots=True)
class PastAnswer:
    channel: str
    day: date
    questions: tuple[str, ...]
    shared: Shared


@dataclass(frozen=True, slots=True)
class PastAnswers:
    answers: list[PastAnswer]
    has_more: bool


def check_ins_in(ctx: PersonContext, channels: Collection[str]) -> list[Schedule]:
    query = select(Schedule).filter_by(team_id=ctx.person.team_id, kind=ScheduleKind.CHECK_IN)
    return list(ctx.session.exec(query.where(col(Schedule.channel).in_(channels)).order_by(col(Schedule.id))))


def blockers(ctx: PersonContext, members: Mapping[str, Collection[str]]) -> list[ChannelBlockers]:
    """`members` are by channel."""
    found = []
    for channel, present in members.items():
        theirs = col(OpenBlocker.schedule_id).in_([each.id for each in check_ins_in(ctx, [channel])])
        query = select(OpenBlocker).where(theirs).order_by(col(OpenBlocker.id))
        rows = [each for each in ctx.session.exec(query) if each.owner_id in present]
        own_ids = [each.id for each in rows if each.owner_id == ctx.person.user_id]
        found.append(ChannelBlockers(channel, blockers_among(ctx.session, rows), own_ids))
    return found


def turnouts(ctx: PersonContext, members: Mapping[str, Collection[str]]) -> list[Turnout]:
    return [_turnout(ctx, each, members[each.channel]) for each in check_ins_in(ctx, members.keys())]


def _turnout(ctx: PersonContext, schedule: Schedule, present: Collection[str]) -> Turnout:
    """Of the latest round that has begun. One of the asker's tomorrow counts only if there is no other."""
    today, taking_part = ctx.hours.day_of(ctx.now), participants(ctx.session, schedule)
    rounds = reversed(open_rounds(ctx.session, schedule.id))
    for round_ in sorted(rounds, key=lambda each: day_of(each) > today):
        parts = ctx.session.exec(select(Response).filter_by(round_id=round_.id)).all()
        if not any(each.asks or each.answered_at for each in parts):
            continue
        is_off = is_called_off(schedule, round_.due_at)
        expected = [
            each
            for each in parts
            if each.owner_id in present
            and each.owner_id in taking_part
            and not (is_off or each.answered_at or each.is_skipped or each.is_away)
        ]
        asked = named(ctx.session, schedule.team_id, [each.owner_id for each in expected if each.asks])
        return Turnout(
            schedule.channel,
            round_.questions[0],
            day_of(round_),
            sum(each.answered_at is not None for each in parts),
            tuple(sorted(asked.values(), key=lambda member: member.name)),
            sum(not each.asks and each.ask_at is not None for each in expected),
        )
    return Turnout(schedule.channel, schedule.questions[0])


def past_answers(ctx: PersonContext, channel: str | None, days: Period | None) -> PastAnswers:
    """The latest first. "Monday" is the one that has been."""
    query = select(Response, Round).join(Round, col(Round.id) == Response.round_id)
    query = query.where(Response.team_id == ctx.person.team_id, Response.owner_id == ctx.person.user_id)
    query = query.where(col(Response.answered_at).is_not(None)).order_by(col(Round.due_at).desc())
    query = query.where(Round.channel == channel) if channel else query
    back = timedelta(weeks=days is not None and days.first > ctx.hours.day_of(ctx.now))
    found = [
        PastAnswer(round_.channel, day_of(round_), tuple(round_.questions), Shared.of(response))
        for response, round_ in ctx.session.exec(query if days else query.limit(ANSWERS_SHOWN + 1))
        if not days or day_of(round_) + back in days
    ]
    return PastAnswers(found[:ANSWERS_SHOWN], len(found) > ANSWERS_SHOWN)
