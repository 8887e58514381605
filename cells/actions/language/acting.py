"""Carries out what a message asks for. All of it is one transaction."""

from dataclasses import dataclass, replace

from cells.actions.action import record
from cells.actions.core import Core
from cells.actions.items.filing import file_decision, file_promise
from cells.actions.language.answering import plan_as_answer
from cells.actions.language.planning import plan_for
from cells.actions.language.plans import Do, Look, Plan, Propose, Said, Situation
from cells.actions.proposals.answering import Answer, answer_within
from cells.actions.proposals.store import propose
from cells.actions.replies import Reply
from cells.actions.running import Running
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import open_goals
from cells.hyperactive.language import Finish, Move, Owed, Query, Understanding, Undo, understand
from cells.hyperactive.lists import focus as focusing
from cells.kit.actor import Actor
from storage.tables.hyperactive import FrozenItem


@dataclass(frozen=True, slots=True)
class Reading:
    said: Said
    understanding: Understanding
    plan: Plan

    @property
    def is_beyond_doubt(self) -> bool:
        """Whether it lists, finishes, moves, undoes or requests, and a chat model could add nothing."""
        if isinstance(self.understanding.wish, Owed):
            return True
        each: Understanding | None = self.understanding
        while each and each.sure and isinstance(each.wish, Query | Finish | Move | Undo):
            if isinstance(each.wish, Query) and each.wish.words and not self.said.is_private:
                return False  # It may be about the thread.
            each = each.then
        return each is None and all(isinstance(part, Do | Look) for part in self.plan)


async def read_message(core: Core, actor: Actor, said: Said) -> Reading:
    """Changes nothing."""
    reader, focus = await core.hyperactive.look(actor, lambda ctx: (ctx.when_reader, focusing.recall(ctx)))
    situation = Situation(core, actor, said, replace(reader, now=said.at or reader.now), focus)
    understanding = await understand(said.text, situation.reader, core.embedded, situation.parse)
    plan = await plan_as_answer(situation, understanding) or await plan_for(situation, understanding)
    return Reading(said, understanding, plan)


async def act_on(core: Core, actor: Actor, reading: Reading) -> Reply:
    """A `Caller`'s `record` gets the reply in the same transaction."""
    goal = await _likely_goal(core, actor, reading.plan)

    def work(ctx: PersonContext) -> Reply:
        running = Running(ctx, likely_goal=goal)
        for part in reading.plan:
            match part:
                case Do():
                    running.run(part.calls)
                case Answer():
                    answer_within(running, part)
                case Propose():
                    running.parts.append(propose(ctx, part.choices, part.lead))
                case Look():
                    running.parts.append(part.work(ctx))
                case _:
                    running.parts.append(part)
        return record(ctx.session, actor, running.reply(reading.said.place))

    return await core.hyperactive.change(actor, work)


async def _likely_goal(core: Core, actor: Actor, plan: Plan) -> FrozenItem | None:
    match plan:
        case [Do(calls=(call,))] if core.embedded.ready and call.action in (file_promise, file_decision):
            return await core.goal_matcher.likely(
                call.given.text, await core.hyperactive.look(actor, open_goals)
            )
    return None
