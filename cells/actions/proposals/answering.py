"""The person's answer to a proposal. It acts once, and says so if it comes too late."""

from dataclasses import dataclass, replace

from sqlmodel import Session

from cells.actions.action import Caller, is_delegate
from cells.actions.approval import NeedsTap
from cells.actions.core import Core
from cells.actions.declaration import ActionCall, HeardBy
from cells.actions.items.filing import NewItem
from cells.actions.proposals.store import choices_of, find_proposal
from cells.actions.replies import Changed, Choice, Outcome, Proposed, Remark, Reply, items_in
from cells.actions.running import Running
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import show
from cells.hyperactive.items.lookup import Outdated, Pin
from cells.hyperactive.undo.runs import last_change_id
from cells.hyperactive.when import When
from cells.kit.actor import Actor
from storage.tables.conversation import Proposal

LEFT_IT = "OK, I've left that."
NOT_OPEN = "That proposal is no longer open."
ALREADY_DONE = "That is already done."
EXPIRED = "That proposal is over a week old, so I did nothing. Ask again if you still want it."
TIME_PASSED = "The time that this proposed has passed, so I did nothing. Ask again with a new time."
TAKES_A_TAP = "Somebody else would hear of that, so it takes your tap on the button above."


@dataclass(frozen=True, slots=True)
class Answer:
    proposal_id: int
    index: int | None
    """Of the choice. None declines."""


async def answer(core: Core, actor: Actor, given: Answer) -> Reply:
    """By a tap. If the action is refused, the proposal stays open for another try."""
    if is_delegate(actor):
        raise NeedsTap
    cell = core.hyperactive
    choice = await cell.look(actor, _still_to_do, given)
    if choice and not choice[0].action.work:
        return await _call_alone(core, actor, given, choice[0])
    await cell.membership.look_up(teammate for call in choice for teammate in call.given.teammates)

    def tap(ctx: PersonContext) -> Reply:
        running = Running(ctx, is_a_tap=True)
        answer_within(running, given)
        return running.reply()

    return await cell.change(actor, tap)


def answer_within(running: Running, given: Answer) -> None:
    ctx = running.ctx
    proposal = find_proposal(ctx, given.proposal_id)
    if proposal is None or not proposal.choices:
        running.parts.append(_as_it_ended(ctx, proposal))
    elif given.index is None or (cause := _why_stale(ctx, proposal, given.index)):
        ctx.session.delete(proposal)
        running.parts.append(Remark(LEFT_IT if given.index is None else cause))
    else:
        _carry_out(running, proposal, choices_of(ctx, proposal)[given.index])


def _carry_out(running: Running, proposal: Proposal, choice: Choice) -> None:
    ctx = running.ctx
    before, earlier_parts = last_change_id(ctx), len(running.parts)
    if not running.is_a_tap and any(call.action.is_only_proposed for call in choice):
        running.parts.append(Remark(TAKES_A_TAP))
        return
    running.run([_from_now_on(ctx, call) for call in choice])
    has_acted = bool(running.results or running.parts[earlier_parts:])
    if running.is_a_tap and not has_acted and not isinstance(running.refusals[0], Outdated):
        raise running.refusals[0]
    if running.results or any(isinstance(part, Outcome) for part in running.parts[earlier_parts:]):
        _close(
            proposal, items_in(Changed(tuple(running.results))), range(before + 1, last_change_id(ctx) + 1)
        )
    elif any(isinstance(part, Proposed) for part in running.parts[earlier_parts:]) or running.is_a_tap:
        ctx.session.delete(proposal)  # A new one, a question or the cause stands in its place.


def _close(proposal: Proposal, item_ids: tuple[int, ...] | None, run: range = range(0)) -> None:
    proposal.choices, proposal.outcome = [], {"changed": list(item_ids or ()), "run": [run.start, run.stop]}


def _as_it_ended(ctx: PersonContext, proposal: Proposal | None) -> Changed | Remark:
    """A later tap shows what the first one changed."""
    if proposal is None:
        return Remark(NOT_OPEN)
    shown = tuple(show(ctx, Pin(item_id)) for item_id in proposal.outcome["changed"] if ctx.item(item_id))
    return Changed(shown, range(*proposal.outcome["run"])) if shown else Remark(ALREADY_DONE)


def _why_stale(ctx: PersonContext, proposal: Proposal, index: int) -> str:
    if proposal.expires_at <= ctx.now:
        return EXPIRED
    return (
        TIME_PASSED if any(_time_has_passed(ctx, call) for call in choices_of(ctx, proposal)[index]) else ""
    )


def _time_has_passed(ctx: PersonContext, call: ActionCall) -> bool:
    """A person's own item is still filed, as overdue, so that it is not lost."""
    if isinstance(call.given, NewItem) and call.action.heard_by is HeardBy.NOBODY:
        return False
    times = (value for _, value in call.given if isinstance(value, When) and not value.repeat)
    is_posted_then = call.action.heard_by is HeardBy.CHANNEL
    return any(
        (when.at if when.has_time or is_posted_then else ctx.hours.end_of_day(when.at)) < ctx.now
        for when in times
    )


def _from_now_on(ctx: PersonContext, call: ActionCall) -> ActionCall:
    """A repeat whose first time has passed starts with its next."""
    passed = {
        name: replace(value, at=value.repeat.next_after(ctx.now, ctx.hours.zone))
        for name, value in call.given
        if isinstance(value, When) and value.repeat and value.at < ctx.now
    }
    return call.changed(**passed)


def _still_to_do(ctx: PersonContext, given: Answer) -> Choice:
    proposal = find_proposal(ctx, given.proposal_id)
    if not (proposal and proposal.choices) or given.index is None or _why_stale(ctx, proposal, given.index):
        return ()
    return choices_of(ctx, proposal)[given.index]


class _AnsweredMeanwhile(Exception):
    """Rolls back the change of a tap that came second."""


async def _call_alone(core: Core, actor: Actor, given: Answer, call: ActionCall) -> Reply:
    """For an action that has work to do outside its transaction."""

    def close(session: Session, result: object) -> None:
        proposal = session.get(Proposal, given.proposal_id, with_for_update=True)
        if proposal is None or not proposal.choices:
            raise _AnsweredMeanwhile
        _close(proposal, items_in(result))

    try:
        return (Outcome(call, await call.action(core, Caller.of(actor, record=close), call.given)),)
    except _AnsweredMeanwhile:
        return await answer(core, actor, given)
