"""Who is out, from what the asker can see anyway. Time off that was only told to Cellbot is never read."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache

from sqlmodel import col, select

from cells.hyperactive.channels.digest import read_digest
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.membership import SlackStatus
from cells.hyperactive.language.away_status import says_away
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.when import Period
from cells.hyperactive.when.weekly_hours import DAY
from cells.kit.errors import Refusal
from storage.tables.channels import DigestPage, Round

MOST_LISTED = 30


@dataclass(frozen=True, slots=True)
class Absence:
    user_id: str
    status: SlackStatus | None = None
    channel: str | None = None
    """With `day`, the digest that lists them as away."""
    day: date | None = None


@dataclass(frozen=True, slots=True)
class Absences:
    first: date
    last: date
    absences: list[Absence]
    total: int
    hours: Hours
    teammate: str | None
    has_read_digests: bool


def whos_out(
    ctx: PersonContext,
    statuses: Sequence[SlackStatus],
    channels: Collection[str] | None,
    days: Period | None = None,
    teammate: str | None = None,
) -> Absences:
    """`channels` are the asker's own, or None if that could not be checked."""
    today = ctx.hours.day_of(ctx.now)
    first, last = (max(days.first, today), days.last) if days else (today, today)
    if last < today:
        raise Refusal("I only say who is out now or soon, and give no record of past absences.")
    since, is_away = max(ctx.now, ctx.hours.on(first)), cache(says_away)
    found = {each.user_id: each for each in _in_digests(ctx, channels or (), first, last)}
    for status in statuses:
        if (not status.ends_at or status.ends_at > since) and is_away(status.text, status.emoji, today):
            found[status.user_id] = Absence(status.user_id, status)
    absences = [found[user_id] for user_id in sorted(found) if teammate in (None, user_id)]
    return Absences(
        first, last, absences[:MOST_LISTED], len(absences), ctx.hours, teammate, channels is not None
    )


def _in_digests(ctx: PersonContext, channels: Collection[str], first: date, last: date) -> list[Absence]:
    posted = select(DigestPage.round_id).where(DigestPage.number == 0, col(DigestPage.ts).is_not(None))
    query = select(Round).filter_by(team_id=ctx.person.team_id).order_by(col(Round.id))
    query = query.where(Round.due_at >= ctx.hours.on(first) - 2 * DAY, col(Round.id).in_(posted))
    rounds = [each for each in ctx.session.exec(query) if each.channel in channels]
    return [
        Absence(member.user_id, channel=round_.channel, day=digest.day)
        for round_ in rounds
        if first <= (digest := read_digest(ctx.session, round_)).day <= last
        for member in digest.away
    ]
