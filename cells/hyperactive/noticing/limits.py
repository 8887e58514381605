"""Where offers are made, to whom, and how many."""

from dataclasses import dataclass

from sqlmodel import Session, col, delete, select

from cells.hyperactive.context import PersonContext
from storage.database import insert_if_absent
from storage.tables.noticing import OfferCount, WatchedChannel

OFFERS_A_DAY = 5


@dataclass(frozen=True, slots=True)
class Audience:
    channels: frozenset[str] = frozenset()
    opted_out: frozenset[str] = frozenset()


def audience(session: Session, team_id: str) -> Audience:
    channels = select(WatchedChannel.channel).where(WatchedChannel.team_id == team_id)
    people = select(OfferCount.owner_id).where(OfferCount.team_id == team_id, col(OfferCount.opted_out))
    return Audience(frozenset(session.exec(channels)), frozenset(session.exec(people)))


def set_watched(session: Session, team_id: str, channel: str, watched: bool) -> bool:
    """False if it was so already."""
    if watched:
        return insert_if_absent(session, WatchedChannel(team_id=team_id, channel=channel))
    return bool(session.exec(delete(WatchedChannel).filter_by(team_id=team_id, channel=channel)).rowcount)


def set_opted_out(ctx: PersonContext, opted_out: bool) -> None:
    count = _count(ctx)
    count.opted_out, count.declined = opted_out, 0


def take_offer(ctx: PersonContext, channel: str, ts: str) -> bool:
    """Counts an offer for that message, unless it has had one or the person should get none."""
    if ctx.session.get(WatchedChannel, (ctx.person.team_id, channel)) is None:
        return False
    count, message = _count(ctx), f"{channel}/{ts}"
    today = ctx.now.astimezone(ctx.hours.zone).date().isoformat()
    offered = count.messages if count.day == today else []
    if count.opted_out or message in count.messages or len(offered) >= OFFERS_A_DAY - count.declined:
        return False
    count.day, count.messages = today, [*offered, message]
    return True


def note_answer(ctx: PersonContext, *, accepted: bool) -> None:
    """Each no lowers the daily limit by one, down to one offer, and each yes raises it again."""
    count = _count(ctx)
    count.declined = min(max(count.declined + (-1 if accepted else 1), 0), OFFERS_A_DAY - 1)


def _count(ctx: PersonContext) -> OfferCount:
    count = ctx.session.get(OfferCount, ctx.key) or OfferCount(**ctx.owner)
    ctx.session.add(count)
    return count
