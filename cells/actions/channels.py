"""The actions for a channel's check-ins, reminders and cards."""

from pydantic import Field

from cells.actions import tool_results
from cells.actions.action import changes, reads
from cells.actions.core import Core
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import ChannelRef, Input, Time
from cells.hyperactive.channels import answers, cards, schedules
from cells.hyperactive.channels.digest import Shared
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.membership import why_closed
from cells.hyperactive.items.lookup import LARGEST_ID
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.channels import FrozenSchedule


def _require_full_member(ctx: PersonContext) -> None:
    if ctx.person.is_outsider:
        raise Refusal("Only a full member of this workspace can do that.")


def _require_open(ctx: PersonContext, channel: str) -> None:
    _require_full_member(ctx)
    if cause := why_closed(ctx.session, channel):
        raise Refusal(cause)


class InChannel(Input):
    channel: ChannelRef


class NewChannelCheckIn(InChannel):
    when: Time[When]
    questions: tuple[str, ...] = ()


@declare(
    "checkin",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    question=Question("Start a check-in in {channel}, {when}?", "Start it"),
)
def start_check_in(ctx: PersonContext, new: NewChannelCheckIn) -> FrozenSchedule:
    """Start a stand-up or another check-in for a channel."""
    _require_open(ctx, new.channel)
    return schedules.start_check_in(ctx, new.channel, new.when, new.questions)


class NewChannelReminder(InChannel):
    when: Time[When]
    text: str


@declare(
    "remind",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    question=Question("Shall I remind {channel}, in your name, {when}?", "Set it up"),
)
def start_reminder(ctx: PersonContext, new: NewChannelReminder) -> FrozenSchedule:
    """Post a reminder in a channel, once or repeatedly."""
    _require_open(ctx, new.channel)
    return schedules.start_reminder(ctx, new.channel, new.when, new.text)


@declare("channel", Group.CHANNELS, only_reads=True, data=tool_results.schedules)
async def list_schedules(core: Core, actor: Actor, given: InChannel) -> list[schedules.Listed]:
    """List a channel's check-ins and reminders."""
    await core.hyperactive.membership.require_member(actor, given.channel)
    return await core.hyperactive.look(actor, schedules.in_channel, given.channel)


class OneSchedule(Input):
    schedule_id: int = Field(ge=0, le=LARGEST_ID, description="As ha_channel gives it")


@declare(
    "stop",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    has_subcommand=False,
    question=Question("Stop this for the whole channel?", "Stop it"),
)
def stop(ctx: PersonContext, given: OneSchedule) -> FrozenSchedule:
    """Stop a channel's check-in or reminder."""
    return schedules.stop_own(ctx, given.schedule_id)


class TakingPart(OneSchedule):
    takes_part: bool


@declare(
    "take_part",
    Group.CHANNELS,
    has_subcommand=False,
    question=Question("Change whether I ask you in this check-in?", "Yes"),
)
def set_taking_part(ctx: PersonContext, given: TakingPart) -> FrozenSchedule:
    """Leave a channel's check-in, or join it again."""
    return schedules.set_taking_part(ctx, given.schedule_id, given.takes_part)


class OneRound(Input):
    round_id: int


@reads
def show_round(ctx: PersonContext, given: OneRound) -> answers.Asked:
    return answers.as_asked(ctx, given.round_id)


@reads
def draft_answer(ctx: PersonContext, given: OneRound) -> answers.AnswerDraft:
    _require_full_member(ctx)
    return answers.draft(ctx, given.round_id)


class RoundAnswer(OneRound):
    shared: Shared


@changes
def answer(ctx: PersonContext, given: RoundAnswer) -> answers.Asked:
    _require_full_member(ctx)
    return answers.answer(ctx, given.round_id, given.shared)


@changes
def skip(ctx: PersonContext, given: OneRound) -> answers.Asked:
    return answers.skip(ctx, given.round_id)


class NewChannelCard(InChannel):
    question: str
    options: tuple[str, ...] = Field(default=(), description="Leave out for yes/no")


@declare(
    "poll",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    question=Question("Put this to {channel}, in your name?", "Post it"),
)
def ask(ctx: PersonContext, new: NewChannelCard) -> cards.Count:
    """Put a question to a channel's vote."""
    _require_open(ctx, new.channel)
    return cards.ask(ctx, new.channel, new.question, new.options)


class OneChannelCard(InChannel):
    card_id: int


class Ballot(OneChannelCard):
    option: int


@changes
def vote(ctx: PersonContext, ballot: Ballot) -> str:
    return cards.vote(ctx, ballot.card_id, ballot.channel, ballot.option)


@changes
def close_card(ctx: PersonContext, given: OneChannelCard) -> cards.Count:
    return cards.close(ctx, given.card_id, given.channel)
