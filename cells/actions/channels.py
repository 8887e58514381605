"""The actions for a channel's check-ins, reminders and cards.

The caller has checked that the actor is in the channel. A whole channel hears of these changes, so a
delegate can make none of them.
"""

from collections.abc import Callable
from functools import wraps

from cells.actions.action import Action, In, Out, changes, is_delegate, reads
from cells.actions.approval import NeedsTap
from cells.actions.core import Core
from cells.actions.inputs import Input, Time
from cells.hyperactive.channels import answers, cards, schedules
from cells.hyperactive.channels.digest import Shared
from cells.hyperactive.context import PersonContext
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.channels import FrozenSchedule


def _own_change(work: Callable[[PersonContext, In], Out]) -> Action[In, Out]:
    change = changes(work)

    @wraps(work)
    async def action(core: Core, actor: Actor, given: In) -> Out:
        if is_delegate(actor):
            raise NeedsTap
        return await change(core, actor, given)

    return action


def _require_full_member(ctx: PersonContext) -> None:
    if ctx.person.is_outsider:
        raise Refusal("Only a full member of this workspace can do that.")


class InChannel(Input):
    channel: str


class NewChannelCheckIn(InChannel):
    when: Time[When]
    questions: tuple[str, ...] = ()


@_own_change
def start_check_in(ctx: PersonContext, new: NewChannelCheckIn) -> FrozenSchedule:
    _require_full_member(ctx)
    return schedules.start_check_in(ctx, new.channel, new.when, new.questions)


class NewChannelReminder(InChannel):
    when: Time[When]
    text: str


@_own_change
def start_reminder(ctx: PersonContext, new: NewChannelReminder) -> FrozenSchedule:
    _require_full_member(ctx)
    return schedules.start_reminder(ctx, new.channel, new.when, new.text)


@reads
def list_schedules(ctx: PersonContext, given: InChannel) -> list[schedules.Listed]:
    return schedules.in_channel(ctx, given.channel)


class OneSchedule(Input):
    schedule_id: int


@_own_change
def stop(ctx: PersonContext, given: OneSchedule) -> FrozenSchedule:
    return schedules.stop_own(ctx, given.schedule_id)


class TakingPart(OneSchedule):
    takes_part: bool


@_own_change
def set_taking_part(ctx: PersonContext, given: TakingPart) -> FrozenSchedule:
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


@_own_change
def answer(ctx: PersonContext, given: RoundAnswer) -> answers.Asked:
    _require_full_member(ctx)
    return answers.answer(ctx, given.round_id, given.shared)


@_own_change
def skip(ctx: PersonContext, given: OneRound) -> answers.Asked:
    return answers.skip(ctx, given.round_id)


class NewChannelCard(InChannel):
    question: str
    options: tuple[str, ...]


@_own_change
def ask(ctx: PersonContext, new: NewChannelCard) -> cards.Count:
    _require_full_member(ctx)
    return cards.ask(ctx, new.channel, new.question, new.options)


class OneChannelCard(InChannel):
    card_id: int


class Ballot(OneChannelCard):
    option: int


@_own_change
def vote(ctx: PersonContext, ballot: Ballot) -> str:
    return cards.vote(ctx, ballot.card_id, ballot.channel, ballot.option)


@_own_change
def close_card(ctx: PersonContext, given: OneChannelCard) -> cards.Count:
    return cards.close(ctx, given.card_id, given.channel)
