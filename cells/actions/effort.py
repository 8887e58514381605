"""The actions that choose how hard the model thinks. This is where effortless and adaptive meet."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from pydantic import Field
from sqlmodel import Session

from cells.actions.action import record, refuse_if_forgotten
from cells.actions.core import Core
from cells.actions.declaration import Group, Question, declare
from cells.actions.inputs import Input, Nothing
from cells.adaptive import history
from cells.adaptive.history import PickEvent, PickOutcome
from cells.adaptive.scorer import Score
from cells.adaptive.sessions import Sessions
from cells.adaptive.settings import Mode
from cells.effortless import caching, savings, tally, turn_efforts
from cells.effortless.choice import USUAL_MODEL_DEFAULT, EffortChoice, Picker, Standing, choose
from cells.effortless.phrases import is_follow_up
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.kit.errors import Refusal, refuse_if_longer
from cells.kit.judges import JudgeFailure
from cells.kit.judges.judge import MAX_TASK
from cells.kit.picks import Pick, excerpt_of

P = ParamSpec("P")
T = TypeVar("T")

MOST_PICKS = 1000


class ChatTurn(Input):
    conversation: str
    is_dm: bool
    """At the top of the person's DM, not in a thread."""
    key: str
    """The same on every retry of this turn: the message's `ts`, say."""
    text: str
    written_at: datetime
    recent: str = ""
    """The conversation so far, oldest first. Only its end is used, and only by effortless."""
    advised: Effort | None = None
    """By switchyard, if the turn runs a task that it routed."""
    has_same_prefix: bool = True
    """False if earlier messages were dropped, so that no provider's cache fits the conversation any more."""
    start_scoring: Callable[[Awaitable[PickEvent | None]], object] | None = None
    """Runs adaptive's scoring beside the turn. Without it, the choice waits for the score to be stored."""


async def choose_effort(core: Core, actor: Actor, turn: ChatTurn) -> EffortChoice:
    """Decided once for each turn, and stored. No judge's failure escapes it."""
    opened = await _write(core, actor, turn, _open_turn, core, actor, turn)
    if isinstance(opened, EffortChoice):
        return opened
    standing, number = opened
    if number is not None:
        scoring = _score_turn(core, actor, turn, number)
        if turn.start_scoring:
            turn.start_scoring(scoring)
        else:
            await scoring
    choice = await choose(core.effortless, turn.text, turn.recent, standing)
    if choice.picker in (Picker.EFFORTLESS, Picker.ADAPTIVE) and turn.has_same_prefix:
        choice = await _minding_the_cache(core, actor, turn.conversation, choice)
    return await _store_choice(core, actor, turn, turn.key, choice)


class TurnAtEffort(Input):
    turn: ChatTurn
    effort: Effort


async def think_harder(core: Core, actor: Actor, again: TurnAtEffort) -> EffortChoice:
    """Logs that a turn is answered again at a higher effort, which a short follow-up then keeps."""
    choice = EffortChoice(again.effort.at_most(core.effortless.settings.effort_ceiling), Picker.THINK_HARDER)
    return await _store_choice(core, actor, again.turn, _key_at(again.turn.key, again.effort), choice)


class AnsweredTurn(Input):
    conversation: str
    key: str
    redone_at: Effort | None = None
    """The effort that Think harder asked for, if it opened this turn."""


async def count_too_low(core: Core, actor: Actor, turn: AnsweredTurn) -> None:
    """Counts a tap on Think harder against the effort of the answer that bears the button, once."""
    await core.database.write(tally.mark_too_low, actor, turn.conversation, _key_at(turn.key, turn.redone_at))


class TokensUsed(AnsweredTurn):
    usage: tally.AnswerUsage


async def count_tokens(core: Core, actor: Actor, used: TokensUsed) -> None:
    """Adds what the model read and wrote to a turn's count."""
    key = _key_at(used.key, used.redone_at)
    await core.database.write(tally.add_usage, actor, used.conversation, key, used.usage)


async def tally_efforts(core: Core, actor: Actor, _: Nothing) -> savings.Spending:
    """The team's recent answers at each effort: how many, how often too low, their cost, and the saving."""
    since = core.clock() - timedelta(days=tally.TALLY_DAYS)
    return await core.database.read(spending_since, core, actor.team_id, since)


def spending_since(session: Session, core: Core, team_id: str | None, since: datetime) -> savings.Spending:
    high_model = model_at(core, Effort.HIGH)
    return savings.spending(session, team_id, since, high_model, partial(core.models.cost, high_model))


def model_at(core: Core, effort: Effort | None) -> str:
    """The full name of the model that answers at an effort."""
    return core.models.full_name(core.effortless.settings.model_for(effort))


class ToolErrors(Input):
    turn: ChatTurn
    effort: Effort | None
    errors: int


async def count_tool_errors(core: Core, actor: Actor, ran: ToolErrors) -> PickEvent | None:
    """Call it once, at the end of a turn that used tools: repeated errors raise adaptive's pick."""
    count = _sessions(core, actor, ran.turn).count_tool_errors
    return await core.database.write(count, ran.errors, rung_above(core, ran.effort), core.clock())


def rung_above(
    core: Core, effort: Effort | None, admitted: Collection[Effort] = tuple(Effort), model: str | None = None
) -> Effort | None:
    """The next rung within the ceiling that changes the request; None if it can think no harder.

    `model` is the one that answered, and `admitted` its efforts.
    """
    asked = effort or USUAL_MODEL_DEFAULT
    present_models = (model, model_at(core, asked))
    higher = list(Effort)[asked.rung + 1 : core.effortless.settings.effort_ceiling.rung + 1]
    for rung in higher:
        if model_at(core, rung) not in present_models:
            return rung
        if rung.clamped_onto(admitted) is not asked.clamped_onto(admitted):
            return rung
    return None


class HandPick(Input):
    effort: Effort | None = Field(default=None, description="Leave out to hand the choice back to the judges")


@declare(
    "think",
    Group.EFFORT,
    has_subcommand=False,
    tool="set_effort",
    takes_tap=True,
    question=Question("Change how hard I think about your messages?", "Change it"),
)
async def set_effort(core: Core, actor: Actor, given: HandPick) -> Pick | None:
    """Pick the effort for all later messages."""
    pick = Pick(given.effort) if given.effort else None

    def store(session: Session) -> Pick | None:
        turn_efforts.set_hand_pick(session, actor, pick)
        return record(session, actor, pick)

    return await core.database.write(store)


async def show_effort(core: Core, actor: Actor, _: Nothing) -> Pick | None:
    """The effort that was picked by hand, if any."""
    return await core.database.read(turn_efforts.hand_pick, actor)


@declare("efforts", Group.EFFORT, has_subcommand=False, only_reads=True, tool="list_efforts")
async def list_efforts(core: Core, actor: Actor, _: Nothing) -> list[turn_efforts.TurnEffort]:
    """List the efforts of your latest messages."""
    return await core.database.read(turn_efforts.latest, actor)


async def count_efforts(core: Core, actor: Actor, _: Nothing) -> int:
    """How many turns' efforts are kept."""
    return await core.database.read(turn_efforts.count, actor)


class TaskToScore(Input):
    text: str


@declare("pick_effort", Group.EFFORT, has_subcommand=False, only_reads=True, tool="pick_effort")
async def score_task(core: Core, _: Actor, task: TaskToScore) -> Score:
    """Say which effort a task calls for, and change nothing."""
    if not task.text:
        raise Refusal("Give me a task to score, such as `/adaptive probe rewrite the scheduler`.")
    refuse_if_longer(task.text, MAX_TASK, "The task")
    try:
        return await core.adaptive.score(task.text, insist=True)
    except JudgeFailure as failure:
        raise Refusal(f"Nothing has changed: the scorer {failure.explanation}") from None


@declare(
    "effort_for_task",
    Group.EFFORT,
    has_subcommand=False,
    tool="set_effort_for_task",
    takes_tap=True,
    question=Question("Score this task, and use its effort from now on?"),
)
async def set_effort_for_task(core: Core, actor: Actor, task: TaskToScore) -> Score:
    """Score a task, and use that effort for all later messages."""
    began = core.clock()
    score = await score_task(core, actor, task)
    event = PickEvent(PickOutcome.CHOSEN, excerpt_of(task.text), core.clock(), score.pick, score.value)

    def store(session: Session) -> Score:
        refuse_if_forgotten(session, actor, began)
        turn_efforts.set_hand_pick(session, actor, score.pick)
        history.record(session, actor, event, core.adaptive.settings)
        return record(session, actor, score)

    return await core.database.write(store)


@dataclass(frozen=True, slots=True)
class AdaptiveStatus:
    mode: Mode
    picks: list[PickEvent]
    """The newest first."""
    by_hand: Pick | None
    total_picks: int


class LatestPicks(Input):
    count: int = Field(default=1, ge=1, le=MOST_PICKS)


@declare("effort_status", Group.EFFORT, has_subcommand=False, only_reads=True, tool="effort_status")
async def show_adaptive(core: Core, actor: Actor, latest: LatestPicks) -> AdaptiveStatus:
    """Show the effort that you picked, your adaptive mode, and its latest picks."""
    return await core.database.read(_adaptive_status, core, actor, latest.count)


class OwnMode(Input):
    mode: Mode | None = Field(default=None, description="Leave out to take the team's")


@declare(
    "adaptive_mode",
    Group.EFFORT,
    has_subcommand=False,
    tool="set_adaptive_mode",
    takes_tap=True,
    question=Question("Change when I score your tasks?", "Change it"),
)
async def set_adaptive_mode(core: Core, actor: Actor, given: OwnMode) -> AdaptiveStatus:
    """Set when your tasks are scored."""

    def store(session: Session) -> AdaptiveStatus:
        history.set_mode(session, actor, given.mode)
        return record(session, actor, _adaptive_status(session, core, actor, 1))

    return await core.database.write(store)


def _adaptive_status(session: Session, core: Core, actor: Actor, count: int) -> AdaptiveStatus:
    mode = history.mode_of(session, actor, core.adaptive.settings)
    picks, by_hand = history.decisions(session, actor, count), turn_efforts.hand_pick(session, actor)
    return AdaptiveStatus(mode, picks, by_hand, history.count(session, actor))


def _open_turn(
    session: Session, core: Core, actor: Actor, turn: ChatTurn
) -> EffortChoice | tuple[Standing, int | None]:
    if decided := turn_efforts.choice_for_turn(session, actor, turn.conversation, turn.key):
        return decided
    opening = _sessions(core, actor, turn).open_turn(
        session, core.clock(), is_dm=turn.is_dm, is_follow_up=is_follow_up(turn.text)
    )
    starts_on_default = opening.is_new_session and opening.default
    # The turn before stands in for a verdict. With no verdict ever to end it, it would last for good.
    passes_on = core.effortless.settings.enabled and not starts_on_default
    previous = turn_efforts.last_effort(session, actor, turn.conversation) if passes_on else None
    by_hand, advised = turn_efforts.hand_pick(session, actor), Pick(turn.advised) if turn.advised else None
    standing = Standing(by_hand, previous, opening.pick, opening.default, advised)
    return standing, opening.turn_to_score


async def _minding_the_cache(
    core: Core, actor: Actor, conversation: str, choice: EffortChoice
) -> EffortChoice:
    """A judge's step down waits while it would cost more than it saves. A step up never waits."""
    prefix = await core.database.read(caching.cached_prefix, actor, conversation)
    if prefix is None or choice.effort is None or prefix.model != model_at(core, prefix.effort):
        return choice
    ceiling = core.effortless.settings.effort_ceiling
    if not choice.effort.rung < (prefix.effort or USUAL_MODEL_DEFAULT).rung <= ceiling.rung:
        return choice
    try:
        chat = await core.models.open(prefix.model)
    except Refusal:
        return choice
    sent = {effort and effort.clamped_onto(chat.efforts) for effort in (prefix.effort, choice.effort)}
    is_same_request = len(sent) == 1 and model_at(core, choice.effort) == prefix.model
    if is_same_request or core.clock() - prefix.used_at > chat.cache_lifetime:
        return choice

    def is_worth_keeping(session: Session) -> bool:
        levels = tally.by_level(session, actor.team_id, core.clock() - timedelta(days=tally.TALLY_DAYS))
        written = {level.effort: level.output_tokens // level.answers for level in levels}

        def option(effort: Effort | None) -> caching.Option:
            model = model_at(core, effort)
            return caching.Option(model, partial(core.models.cost, model), written.get(effort, 0))

        return caching.is_worth_keeping(prefix, option(prefix.effort), option(choice.effort))

    if not await core.database.read(is_worth_keeping):
        return choice
    reasons = [choice.passed_over, f"{choice.picker} picked {choice.effort}"]
    return EffortChoice(
        prefix.effort,
        Picker.CACHE,
        passed_over="; ".join(filter(None, reasons)),
        milliseconds=choice.milliseconds,
    )


def _key_at(key: str, redone_at: Effort | None) -> str:
    return f"{key}/{redone_at}" if redone_at else key


async def _write(
    core: Core,
    actor: Actor,
    turn: ChatTurn,
    work: Callable[Concatenate[Session, P], T],
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """As `Database.write`, unless the turn's writer has been forgotten since."""

    def unless_forgotten(session: Session) -> T:
        refuse_if_forgotten(session, actor, turn.written_at)
        return work(session, *args, **kwargs)

    return await core.database.write(unless_forgotten)


async def _store_choice(
    core: Core, actor: Actor, turn: ChatTurn, key: str, choice: EffortChoice
) -> EffortChoice:
    return await _write(
        core, actor, turn, turn_efforts.record, actor, turn.conversation, key, turn.text, choice, core.clock()
    )


async def _score_turn(core: Core, actor: Actor, turn: ChatTurn, number: int) -> PickEvent | None:
    sessions = _sessions(core, actor, turn)
    try:
        score = await core.adaptive.score(turn.text)
    except JudgeFailure as failure:
        storing = _write(core, actor, turn, sessions.fail, turn.text, failure.explanation, core.clock())
    else:
        storing = _write(core, actor, turn, sessions.land, number, turn.text, score, core.clock())
    try:
        return await storing
    except Refusal:  # The scoring may run beside the turn, where nobody would hear of it.
        return None


def _sessions(core: Core, actor: Actor, turn: ChatTurn) -> Sessions:
    return Sessions(core.adaptive.settings, actor, turn.conversation)
