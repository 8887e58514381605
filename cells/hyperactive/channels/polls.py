"""A poll: one message in a channel, whose members vote until its asker or its closing time ends it."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sqlmodel import Session, col, delete, func, select

from cells.hyperactive.channels import letters
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.card_options import MAX_OPTIONS, options_for
from cells.hyperactive.people.held_letters import hold
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from cells.kit.errors import Refusal, refuse_if_longer
from storage.tables.channels import ChannelCard, Vote
from storage.tables.outbox import Letter

LONGEST_QUESTION = 500
MOST_OPEN = 5
"""Of one person's, in one channel."""


@dataclass(frozen=True, slots=True)
class Count:
    """A poll and its votes. It does not say who cast them."""

    poll_id: int
    channel: str
    asker_id: str
    question: str
    options: tuple[str, ...]
    votes: dict[str, int] | None
    """By option, in the asker's order. None while the count is hidden."""
    is_closed: bool
    closes_at: datetime | None
    allows_several: bool

    @property
    def leaders(self) -> list[str]:
        """Several in a tie, and none if there is no vote to be seen."""
        votes = self.votes or {}
        return [option for option, cast in votes.items() if cast and cast == max(votes.values())]


@dataclass(frozen=True, slots=True)
class OwnVotes:
    poll_id: int
    options: dict[int, str]
    allows_several: bool


def closing_time(ctx: PersonContext, when: When) -> When:
    """A day with no hour is all of that day."""
    if when.repeat:
        raise Refusal("A poll closes once. Name one time, such as “friday at 3pm”.")
    at = when.at if when.has_time else ctx.hours.end_of_day(when.at) - timedelta(minutes=1)
    if at <= ctx.now:
        raise Refusal("That closing time has passed.")
    return replace(when, at=at, has_time=True)


def ask(
    ctx: PersonContext,
    channel: str,
    question: str,
    options: Sequence[str],
    *,
    closes: When | None = None,
    allows_several: bool = False,
    is_hidden: bool = False,
) -> Count:
    if not question.strip():
        raise Refusal("What should I ask the channel?")
    refuse_if_longer(question, LONGEST_QUESTION, "The question")
    if not (options := options_for(question, options)):
        raise Refusal(f"A poll needs 2 to {MAX_OPTIONS} options, as in `--options pizza, tacos`.")
    still_open = select(func.count()).select_from(ChannelCard).filter_by(**ctx.owner, channel=channel)
    if ctx.session.exec(still_open.filter_by(is_closed=False)).one() >= MOST_OPEN:
        raise Refusal(
            f"You have {MOST_OPEN} open polls in <#{channel}>, which is the limit. Close one first."
        )
    poll = ChannelCard(
        **ctx.owner,
        channel=channel,
        question=question.strip(),
        options=list(options),
        closes_at=closing_time(ctx, closes).at if closes else None,
        allows_several=allows_several,
        is_hidden=is_hidden,
    )
    ctx.session.add(poll)
    ctx.session.flush()
    letters.owe_channel(ctx.session, poll.team_id, channel, letters.POLL, {"card": poll.id})
    return count(ctx.session, poll)


def count(session: Session, poll: ChannelCard) -> Count:
    """Every view and tool reads a poll through this, which is what keeps a hidden count hidden."""
    votes = None
    if poll.is_closed or not poll.is_hidden:
        votes = dict(zip(poll.options, poll.final_count or votes_by_option(session, poll), strict=True))
    return Count(
        poll.id,
        poll.channel,
        poll.owner_id,
        poll.question,
        tuple(poll.options),
        votes,
        poll.is_closed,
        poll.closes_at,
        poll.allows_several,
    )


def votes_by_option(session: Session, poll: ChannelCard) -> list[int]:
    cast = Counter(session.exec(select(Vote.option).filter_by(card_id=poll.id)))
    return [cast[index] for index in range(len(poll.options))]


def open_in(ctx: PersonContext, channel: str) -> list[Count]:
    query = select(ChannelCard).filter_by(team_id=ctx.person.team_id, channel=channel, is_closed=False)
    return [count(ctx.session, each) for each in ctx.session.exec(query.order_by(col(ChannelCard.id))).all()]


def own_polls(
    ctx: PersonContext, channels: Collection[str], *, is_closed: bool
) -> Sequence[tuple[int, str, str, Sequence[str]]]:
    """Each one's id, channel, question and options. The latest first."""
    query = select(ChannelCard.id, ChannelCard.channel, ChannelCard.question, ChannelCard.options)
    query = query.filter_by(**ctx.owner, is_closed=is_closed).where(col(ChannelCard.channel).in_(channels))
    return ctx.session.exec(query.order_by(col(ChannelCard.id).desc())).all()


def find(ctx: PersonContext, poll_id: int, channel: str | None = None, *, lock: bool = True) -> ChannelCard:
    poll = ctx.session.get(ChannelCard, poll_id, with_for_update=lock or None)
    if poll is None or poll.team_id != ctx.person.team_id or channel not in (None, poll.channel):
        raise Refusal("That poll was withdrawn.")
    return poll


def require_asker(ctx: PersonContext, poll: ChannelCard, to_do: str) -> None:
    if poll.owner_id != ctx.person.user_id:
        raise Refusal(f"Only <@{poll.owner_id}>, who asked, can {to_do}.")


def _require_open(ctx: PersonContext, poll: ChannelCard) -> None:
    """Its time counts, even if we were down and have yet to say so."""
    if poll.is_closed or (poll.closes_at and poll.closes_at <= ctx.now):
        raise Refusal("That poll is closed, so its count stands.")


def vote(
    ctx: PersonContext, poll_id: int, channel: str, option: int, *, takes_back: bool = False
) -> OwnVotes:
    """A second tap changes nothing, so a vote is never lost to one."""
    poll = find(ctx, poll_id, channel)
    _require_open(ctx, poll)
    if not 0 <= option < len(poll.options):
        raise Refusal("That poll has no such option.")
    own = {"card_id": poll_id, **ctx.owner}
    replaced = {"option": option} if poll.allows_several or takes_back else {}
    ctx.session.exec(delete(Vote).filter_by(**own, **replaced))
    if not takes_back:
        ctx.session.add(Vote(card_id=poll_id, option=option, **ctx.owner))
    if not poll.is_hidden:
        redraw(ctx.session, poll)
    cast = sorted(ctx.session.exec(select(Vote.option).filter_by(**own)))
    return OwnVotes(poll_id, {each: poll.options[each] for each in cast}, poll.allows_several)


def close(ctx: PersonContext, poll_id: int) -> Count:
    poll = find(ctx, poll_id)
    _require_open(ctx, poll)
    require_asker(ctx, poll, "close it")
    _close(ctx.session, poll)
    return count(ctx.session, poll)


def close_due(session: Session, team_id: str, now: datetime) -> None:
    """The closing and its two messages are stored together, so it happens once."""
    due = select(ChannelCard).filter_by(team_id=team_id).where(col(ChannelCard.closes_at) <= now)
    for poll in session.exec(due.order_by(col(ChannelCard.id)).with_for_update()).all():
        _close(session, poll)
        hold(session, Actor(poll.team_id, poll.owner_id), letters.POLL_RESULT, {"card": poll.id})


def _close(session: Session, poll: ChannelCard) -> None:
    poll.is_closed, poll.closes_at = True, None
    redraw(session, poll)


def posted(session: Session, letter: Letter, channel: str, ts: str) -> None:
    """Catches up with whatever happened while the message was on its way."""
    poll = session.get(ChannelCard, letter.payload["card"], with_for_update=True)
    if poll is None:
        letters.owe_channel(session, letter.team_id, channel, letters.POLL, letter.payload, edits_ts=ts)
        return
    poll.ts = ts
    if poll.is_closed or any(votes_by_option(session, poll)):
        redraw(session, poll)


def redraw(session: Session, poll: ChannelCard) -> None:
    if poll.ts:
        place = poll.team_id, poll.channel
        letters.owe_channel(session, *place, letters.POLL, {"card": poll.id}, edits_ts=poll.ts)
