"""A proposal waits for its owner's tap: a model's call of a tool, or the item that a sentence states."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlmodel import Session

from cells.actions.action import Caller, changes, is_delegate, record
from cells.actions.approval import NeedsTap
from cells.actions.core import Core
from cells.actions.inputs import Input
from cells.actions.items import filing
from cells.actions.storm.panels import NewPanel, start_panel
from cells.actions.tools import tools
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt, show
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.plain_words import StatedItem, StatedKind, propose
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.vocabulary import MAX_TEXT, Horizon
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.tables.conversation import Proposal

SENTENCE = "sentence"
PANEL = "panel"
"""Each is stored in place of a tool's name. A panel is stored whole, with its files and channel."""


class ToolCall(Input):
    tool: str
    arguments: dict[str, Any]


@changes
def propose_call(ctx: PersonContext, call: ToolCall) -> int:
    """Keeps a call that raised `NeedsTap` with no card, and gives the proposal's id."""
    return _store(ctx, call.tool, call.arguments)


class Sentence(Input):
    """It is read as of when it was said, so a tap on Monday files the “tomorrow” that was shown on Friday."""

    text: str
    said_at: datetime


@dataclass(frozen=True, slots=True)
class ProposedItem:
    proposal_id: int
    stated: StatedItem
    hours: Hours


async def propose_sentence(core: Core, actor: Actor, sentence: Sentence) -> ProposedItem | None:
    """Proposes the promise, goal or decision that it states. With None, nothing was stored or recorded."""
    stated = (
        await core.hyperactive.parse(actor, _stated, sentence) if len(sentence.text) <= MAX_TEXT else None
    )
    if not stated:
        return None

    def store(ctx: PersonContext) -> ProposedItem:
        proposal_id = _store(ctx, SENTENCE, sentence.model_dump(mode="json"))
        return record(ctx.session, actor, ProposedItem(proposal_id, stated, ctx.hours))

    return await core.hyperactive.change(actor, store)


class OneProposal(Input):
    id: int


async def accept(core: Core, actor: Actor, given: OneProposal) -> object:
    """Does it, once, and gives the action's result. A later tap gives the item, or else None."""
    if is_delegate(actor):
        raise NeedsTap

    def mark_filed(session: Session, result: object) -> None:
        proposal = session.get(Proposal, given.id)
        if proposal is None or proposal.item_id:
            raise _AnsweredMeanwhile
        if isinstance(result, Receipt):
            proposal.item_id, proposal.arguments = result.item.id, {}
        else:
            session.delete(proposal)
        record(session, actor, result)

    found = await core.hyperactive.look(actor, _state_of, given.id)
    if not isinstance(found, ToolCall):
        return found
    try:
        return await _file(core, Caller.of(actor, record=mark_filed), found)
    except _AnsweredMeanwhile:
        return await accept(core, actor, given)


@changes
def dismiss(ctx: PersonContext, given: OneProposal) -> Receipt | bool:
    """Whether it was still open or, if it had been accepted, what that filed."""
    found = _state_of(ctx, given.id)
    if isinstance(found, ToolCall):
        ctx.session.delete(ctx.session.get(Proposal, given.id))
        return True
    return found or False


class _AnsweredMeanwhile(Exception):
    """Rolls back the filing of a tap that came second."""


def _store(ctx: PersonContext, tool: str, arguments: dict[str, Any]) -> int:
    proposal = Proposal(**ctx.owner, created_at=ctx.now, tool=tool, arguments=arguments)
    ctx.session.add(proposal)
    ctx.session.flush()
    return proposal.id


def _state_of(ctx: PersonContext, proposal_id: int) -> ToolCall | Receipt | None:
    proposal = ctx.session.get(Proposal, proposal_id)
    if proposal is None:
        return None
    if (proposal.team_id, proposal.owner_id) != ctx.key:
        raise Refusal("That was proposed to someone else.")
    if proposal.item_id:
        return show(ctx, Pin(proposal.item_id))
    return ToolCall(tool=proposal.tool, arguments=proposal.arguments)


def _stated(reader: WhenReader, sentence: Sentence) -> StatedItem | None:
    return propose(
        sentence.text, sentence.said_at, reader.zone, work_days=reader.work_days, day_first=reader.day_first
    )


async def _file(core: Core, actor: Actor, call: ToolCall) -> object:
    if call.tool == PANEL:
        return await start_panel(core, actor, NewPanel.model_validate(call.arguments))
    if tool := tools().get(call.tool):
        return await tool.action(core, actor, await tool.read(core, actor, call.arguments))
    stated = await core.hyperactive.parse(actor, _stated, Sentence.model_validate(call.arguments))
    if stated is None:
        raise Refusal("I can no longer read that as something to file. Please say it again.")
    text, when, why = stated.text, stated.when, stated.why or ""
    match stated.kind:
        case StatedKind.PROMISE:
            promise = filing.NewPromise(text=text, due=when, to=stated.to or "")
            return await filing.file_promise(core, actor, promise)
        case StatedKind.GOAL:
            goal = filing.NewGoal(title=text, horizon=Horizon(stated.horizon), follow_up=when, why=why)
            return await filing.file_goal(core, actor, goal)
        case StatedKind.DECISION:
            decision = filing.NewDecision(text=text, revisit=when, why=why)
            return await filing.file_decision(core, actor, decision)
