"""The actions that put a question to a channel's vote, close it, and log its result as a decision."""

from pydantic import Field

from cells.actions.action import changes
from cells.actions.channels import readings
from cells.actions.channels.access import InChannel, channels_meant, require_open
from cells.actions.channels.naming import Candidate, Finder, Named, fitting, locating, quoted, where
from cells.actions.core import Core
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import Time
from cells.hyperactive.channels import polls
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decisions.sharing import file_shared
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.vocabulary import Status
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from cells.kit.errors import Refusal


class NewPoll(InChannel):
    question: str
    options: tuple[str, ...] = Field(default=(), description="Leave out for yes/no")
    closes: Time[When | None] = None
    several_votes: bool = False
    hidden_count: bool = False


async def _fix_closing(core: Core, actor: Actor, new: NewPoll) -> NewPoll:
    """A proposal then shows the hour at which "friday" ends."""
    closes = new.closes and await core.hyperactive.look(actor, polls.closing_time, new.closes)
    return new.model_copy(update={"closes": closes})


@declare(
    "poll",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    question=Question("Put this to {channel}, in your name?", "Post it"),
    locate=_fix_closing,
    data=readings.poll,
)
def ask(ctx: PersonContext, new: NewPoll) -> polls.Count:
    """Put a question to a channel's vote."""
    require_open(ctx, new.channel)
    return polls.ask(
        ctx,
        new.channel,
        new.question,
        new.options,
        closes=new.closes,
        allows_several=new.several_votes,
        is_hidden=new.hidden_count,
    )


class Ballot(InChannel):
    poll_id: int
    option: int
    takes_back: bool = False


@changes
def vote(ctx: PersonContext, ballot: Ballot) -> polls.OwnVotes:
    return polls.vote(ctx, ballot.poll_id, ballot.channel, ballot.option, takes_back=ballot.takes_back)


def _own_polls(*, is_closed: bool) -> Finder:
    """Of closed polls, no words mean the latest."""

    async def find(core: Core, actor: Actor, given: Named) -> list[Candidate]:
        channels = await channels_meant(core, actor, given.channel)
        own = await core.hyperactive.look(actor, polls.own_polls, channels, is_closed=is_closed)
        candidates = [Candidate(key, place, f"the poll {quoted(asks)}") for key, place, asks, _ in own]
        found = fitting(candidates, [" ".join([asks, *options]) for _, _, asks, options in own], given.which)
        if not found:
            like = f" like {quoted(given.which)}" if own else ""
            raise Refusal(
                f"You have no {'closed' if is_closed else 'open'} poll{like} {where(given.channel)}."
            )
        return found[:1] if is_closed and not given.which else found

    return find


open_polls, closed_polls = _own_polls(is_closed=False), _own_polls(is_closed=True)


@declare(
    "close_poll",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    has_subcommand=False,
    question=Question("Close {about} in {channel} now?", "Close it"),
    locate=locating(open_polls),
    data=readings.poll,
)
def close(ctx: PersonContext, given: Named) -> polls.Count:
    """Close your poll now."""
    return polls.close(ctx, given.id)


class PollResult(Named):
    winner: str = Field(default="", description="Only for a tie")


def _winner(count: polls.Count, wanted: str) -> str:
    if not count.is_closed:
        raise Refusal("That poll is still open. Close it first.")
    if not count.leaders:
        raise Refusal("Nobody voted, so there is no result to log.")
    first, *others = [each for each in count.leaders if wanted.casefold() in ("", each.casefold())] or [""]
    if others or not first:
        raise Refusal(f"The most votes went to {' and '.join(map(quoted, count.leaders))}. Name the winner.")
    return first


async def _locate_result(core: Core, actor: Actor, given: PollResult) -> PollResult:
    found = await locating(closed_polls)(core, actor, given)

    def winner(ctx: PersonContext) -> str:
        return _winner(polls.count(ctx.session, polls.find(ctx, found.id, lock=False)), given.winner)

    return found.model_copy(update={"winner": await core.hyperactive.look(actor, winner)})


@declare(
    "log_poll",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    has_subcommand=False,
    question=Question("Log “{winner}”, the result of {about}, as a decision in {channel}?", "Log it"),
    locate=_locate_result,
)
def log_result(ctx: PersonContext, given: PollResult) -> Receipt:
    """Log your closed poll's result as a decision of its channel."""
    poll = polls.find(ctx, given.id)
    polls.require_asker(ctx, poll, "log its result")
    earlier = ctx.item(poll.decision_id) if poll.decision_id else None
    if earlier and earlier.status in (Status.OPEN, Status.DONE):
        raise Refusal(f"That result is logged already, as #{earlier.number}.")
    require_open(ctx, poll.channel)
    count = polls.count(ctx.session, poll)
    lead = poll.question if poll.question.endswith(("?", ":")) else f"{poll.question}:"
    tally = ", ".join(f"{option} ({votes})" for option, votes in (count.votes or {}).items())
    receipt = file_shared(
        ctx, f"{lead} {_winner(count, given.winner)}", poll.channel, why=f"The votes were {tally}"
    )
    poll.decision_id = receipt.item.id
    return receipt
