"""Reads a message, and carries out what it asks for. All of its changes are one transaction."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime

from cells.actions.action import record, refuse_if_forgotten
from cells.actions.core import Core
from cells.actions.declaration import ActionCall
from cells.actions.items.filing import file_decision, file_promise
from cells.actions.language.answering import or_as_reply, plan_as_answer
from cells.actions.language.check_in_replies import as_reply_to_check_in
from cells.actions.language.edits import note_filing
from cells.actions.language.intents.notes import as_notes, previewing_notes
from cells.actions.language.phrases import Phrase
from cells.actions.language.planning import MANNERS, plan_for
from cells.actions.language.plans import Do, Look, Plan, Propose, Said, Situation
from cells.actions.language.wishes import Wish, intents
from cells.actions.proposals.answering import Answer, answer_within
from cells.actions.proposals.store import propose
from cells.actions.replies import Outcome, Problem, Reply
from cells.actions.running import Running
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import GoalTitle, open_goals
from cells.hyperactive.language.reading import ReadMessage, read_clauses
from cells.hyperactive.lists import focus as focusing
from cells.kit.actor import Actor
from cells.kit.errors import Refusal


@dataclass(frozen=True, slots=True)
class Reading:
    said: Said
    wishes: tuple[Wish, ...]
    plan: Plan
    is_an_answer: bool = False
    """To what the bot asked or showed last."""
    began_at: datetime | None = None

    @property
    def actions(self) -> set[str]:
        return {wish.action for wish in self.wishes if wish.action not in MANNERS}

    @property
    def is_understood(self) -> bool:
        return not all(isinstance(part, Phrase) and part.is_a_failure for part in self.plan)

    @property
    def has_use(self) -> bool:
        return any(isinstance(part, ActionCall | Do | Propose | Look | Answer) for part in self.plan)

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether a chat model could add nothing."""
        is_sure = all(wish.is_sure and not (wish.is_doubted or wish.suits_a_model) for wish in self.wishes)
        acts = all(isinstance(part, ActionCall | Do | Propose | Look | Answer) for part in self.plan)
        return isinstance(self.plan[0], Answer) or (acts and (is_sure or self.is_an_answer))


async def read_message(core: Core, actor: Actor, said: Said) -> Reading:
    """Changes nothing."""
    began_at = core.clock()
    return replace(await _read(core, actor, said), began_at=began_at)


async def _read(core: Core, actor: Actor, said: Said) -> Reading:
    reader, focus = await core.hyperactive.look(actor, lambda ctx: (ctx.when_reader, focusing.recall(ctx)))
    situation = Situation(core, actor, said, replace(reader, now=said.at or reader.now), focus)
    read: ReadMessage = await situation.parse(read_clauses, said.text, situation.reader)
    wishes: list[Wish] = []
    for clause in read.clauses:
        wishes.append(Wish.of(clause, situation, wishes[-1] if wishes else None))
    if not wishes:
        return Reading(said, (), [Phrase.NO_READER])
    if notes := await as_notes(wishes[0]):
        return Reading(said, (notes,), await previewing_notes(notes))
    if read.is_too_long:
        known = intents().get(wishes[0].action)
        plan: Plan = await plan_for(wishes[:1]) if known and known.takes_any_length else [Phrase.TOO_LONG]
        return await _or_for_check_in(Reading(said, (wishes[0],), plan))
    if answered := await plan_as_answer(wishes):
        return Reading(said, tuple(wishes), answered, is_an_answer=not wishes[0].suits_a_model)
    plan = await or_as_reply(wishes, await plan_for(wishes))
    return await _or_for_check_in(Reading(said, tuple(wishes), plan))


async def _or_for_check_in(reading: Reading) -> Reading:
    if preview := await as_reply_to_check_in(reading.wishes, reading.plan):
        return replace(reading, plan=preview, is_an_answer=not reading.wishes[0].suits_a_model)
    return reading


async def act_on(core: Core, actor: Actor, reading: Reading) -> Reply:
    """A `Caller`'s `record` gets the reply in the same transaction."""
    plan = [await _prepared(core, actor, part) for part in reading.plan]
    said, goal = reading.said, await _likely_goal(core, actor, plan)

    def work(ctx: PersonContext) -> Reply:
        refuse_if_forgotten(ctx.session, actor, reading.began_at or ctx.now)
        running = Running(ctx, likely_goal=goal)
        for part in plan:
            try:
                _carry_out(running, part)
            except Refusal as refusal:
                running.refusals.append(refusal)
        reply = running.reply(said.place)
        if said.key:
            note_filing(ctx, said.key, reply, said.at or ctx.now)
        return record(ctx.session, actor, reply)

    return await core.hyperactive.change(actor, work)


def _carry_out(running: Running, part: object) -> None:
    ctx = running.ctx
    match part:
        case Do():
            running.run(part.calls)
        case Answer():
            answer_within(running, part)
        case Propose():
            running.parts.append(propose(ctx, part.choices, part.lead))
        case Look():
            running.parts += filter(None, [part.work(ctx)])
        case ActionCall(action, given) if action.work:
            running.parts.append(Outcome(part, action.work(ctx, given)))
        case _:
            running.parts.append(part)


async def _prepared(core: Core, actor: Actor, part: object) -> object:
    """Does what no transaction can wait for: it fetches profiles, and makes a call that only reads."""
    try:
        await core.hyperactive.membership.look_up(
            dict.fromkeys(teammate for call in _calls_in(part) for teammate in call.given.teammates)
        )
        if isinstance(part, ActionCall) and not part.action.work:
            reader = Actor(actor.team_id, actor.user_id, actor.is_outsider)  # Without a caller's `record`.
            return Outcome(part, await part.action(core, reader, part.given))
    except Refusal as refusal:
        return Problem(str(refusal))
    return part


def _calls_in(part: object) -> Iterator[ActionCall]:
    match part:
        case ActionCall():
            yield part
        case Do():
            yield from part.calls
        case Propose():
            yield from (call for choice in part.choices for call in choice)


async def _likely_goal(core: Core, actor: Actor, plan: Plan) -> GoalTitle | None:
    match plan:
        case [Do(calls=(call,))] if core.embedded.ready and call.action in (file_promise, file_decision):
            return await core.goal_matcher.likely(
                call.given.text, await core.hyperactive.look(actor, open_goals)
            )
    return None
