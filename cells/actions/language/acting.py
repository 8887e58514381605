"""Carries out what a message or a tap on an offer asks for. All of it is one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from cells.actions.action import changes, reads, record
from cells.actions.approval import NeedsTap
from cells.actions.core import Core
from cells.actions.language import steps
from cells.actions.language.answering import LEFT_IT, plan_as_answer
from cells.actions.language.offers import choices_of, find_offer, make_offer
from cells.actions.language.planning import ask_when, plan_for
from cells.actions.language.plans import Ask, Awaited, Choose, Do, Look, Plan, Propose, Said, Situation
from cells.actions.language.replies import CardToTap, Changed, Choice, Offer, Part, Problem, Remark, Reply
from cells.actions.language.steps import Result, Step
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decisions.found import FoundDecisions
from cells.hyperactive.items.entries import Entry, Receipt, open_goals, show
from cells.hyperactive.items.lookup import Pin, find
from cells.hyperactive.language import Finish, Move, Owed, Query, Understanding, Undo, understand
from cells.hyperactive.lists import focus as focusing
from cells.hyperactive.lists.focus import Focus
from cells.hyperactive.lists.overview import Overview
from cells.hyperactive.lists.selection import Selection
from cells.hyperactive.undo.runs import close_run, last_change_id
from cells.hyperactive.undo.taking_back import Undone
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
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
        return record(ctx.session, actor, _Acting(ctx, goal).carry_out(reading.plan, reading.said.place))

    return await core.hyperactive.change(actor, work)


async def _likely_goal(core: Core, actor: Actor, plan: Plan) -> FrozenItem | None:
    match plan:
        case [Do(steps=(steps.File() as new,))] if core.embedded.ready:
            return await core.goal_matcher.likely(
                new.stated.text, await core.hyperactive.look(actor, open_goals)
            )
    return None


@changes
def choose(ctx: PersonContext, given: Choose) -> Reply:
    """Answers an offer, once. A later tap shows what the first one changed."""
    return _Acting(ctx, is_a_tap=True).carry_out([given], place="")


@reads
def teammates_asked(ctx: PersonContext, given: Choose) -> list[str]:
    """Those to whom the offer would send a request. `choose` needs their profiles stored."""
    return _asked_in(choices_of(find_offer(ctx, given.offer_id)))


def _asked_in(choices: Sequence[Choice]) -> list[str]:
    return [
        step.teammate for choice in choices for step in choice.steps if isinstance(step, steps.SendRequest)
    ]


@changes
def note_shown(ctx: PersonContext, shown: Part | None) -> None:
    """Makes its items the meaning of "that". None is for an answer that showed no item."""
    focusing.remember(ctx, Focus(_items_in(shown) if shown else ()))


@dataclass(slots=True)
class _Acting:
    ctx: PersonContext
    likely_goal: FrozenItem | None = None
    is_a_tap: bool = False
    has_resumed: bool = False
    results: list[Result] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    awaited: Awaited = field(default_factory=Awaited)

    def carry_out(self, plan: Plan, place: str) -> Reply:
        ctx = self.ctx
        earlier, before = focusing.recall(ctx), last_change_id(ctx)
        for part in plan:
            match part:
                case Do():
                    self._take(part.steps)
                case Choose():
                    self._choose(part)
                case Ask():
                    self._ask(part)
                case Propose():
                    offer = make_offer(ctx, part.choices, part.lead)
                    self.parts.append(offer)
                    self.awaited = Awaited(offer_id=offer.id)
                case Look():
                    self.parts.append(part.work(ctx))
                case Problem():
                    self.problems.append(part.text)
                case _:
                    self.parts.append(part)
        changed = (
            [Changed(tuple(self.results), close_run(ctx, before), self.has_resumed)] if self.results else []
        )
        problems = [Problem("\n".join(dict.fromkeys(self.problems)))] if self.problems else []
        reply = (*changed, *problems, *self.parts)
        showing = [part for part in reply if isinstance(part, _SHOWS_ITEMS)]
        shown = _items_in(showing[-1]) if showing else earlier.item_ids
        question = self.awaited.model_dump(mode="json", exclude_none=True)
        focusing.remember(ctx, Focus(shown, bool(changed), place, question))
        return reply

    def _take(self, wanted: Sequence[Step]) -> None:
        """One step that is refused leaves the others standing."""
        ctx = self.ctx
        untimed = [step for step in wanted if isinstance(step, steps.Postpone) and _lacks_time(step)]
        if untimed:
            return self._ask(ask_when(untimed, None, [find(ctx, step.item).frozen() for step in untimed]))
        for step in wanted:
            try:
                with ctx.session.begin_nested():
                    result = step.take(ctx)
            except Refusal as refusal:
                self.problems.append(str(refusal))
            except NeedsTap as needed:
                card = needed.card or getattr(step, "item", None)
                if card is None:
                    raise
                self.parts.append(CardToTap(show(ctx, card)))
            else:
                if isinstance(result, Receipt) and result.other_goals:
                    result = replace(result, likely_goal=self.likely_goal)
                self.results.append(result)
                self.has_resumed |= isinstance(step, steps.ResumeReminders)
                if isinstance(step, steps.File) and step.stated.when_problem and isinstance(result, Receipt):
                    question = f"{step.stated.when_problem} When is #{result.item.number} due?"
                    later = steps.Postpone(do="reschedule", item=Pin(result.item.id))
                    self._ask(Ask(question, Awaited(time_of=(later,))))
        return None

    def _ask(self, ask: Ask) -> None:
        self.parts.append(Remark(ask.question))
        self.awaited = ask.awaited

    def _choose(self, given: Choose) -> None:
        ctx = self.ctx
        proposal = find_offer(ctx, given.offer_id)
        choices = choices_of(proposal)
        if proposal is None or not choices:
            ids = proposal.arguments.get("changed", []) if proposal else []
            run = range(*proposal.arguments["run"]) if proposal and ids else range(0)
            shown = Changed(tuple(show(ctx, Pin(item_id)) for item_id in ids), run)
            self.parts.append(shown if ids else Remark("That offer is no longer open."))
        elif given.index is None:
            ctx.session.delete(proposal)
            self.parts.append(Remark(LEFT_IT))
        elif _asked_in(choices) and not self.is_a_tap:
            self.parts.append(
                Remark("A teammate would hear of that, so it takes your tap on the button above.")
            )
        else:
            before = last_change_id(ctx)
            self._take(choices[given.index].steps)
            run = range(before + 1, last_change_id(ctx) + 1)
            changed = _items_in(Changed(tuple(self.results), run))
            proposal.arguments = {"changed": list(changed), "run": [run.start, run.stop]}


_SHOWS_ITEMS = (Changed, Offer, CardToTap, Selection, FoundDecisions, Overview, Receipt)


def _lacks_time(step: steps.Postpone) -> bool:
    return step.do == "reschedule" and not (step.when or step.by)


def _items_in(part: Part | Result) -> tuple[int, ...]:
    match part:
        case Changed():
            return tuple(dict.fromkeys(each for result in part.results for each in _items_in(result)))
        case Undone():
            return tuple(each.receipt.item.id for each in (part, *part.others) if each.receipt)
        case Offer():
            return tuple(part.entries)
        case CardToTap():
            return (part.card.item.id,)
        case Selection():
            return tuple(entry.item.id for entry in part.entries)
        case FoundDecisions():
            return tuple(each.item.id for each in part.decisions if isinstance(each, Entry))
        case Overview():
            return tuple(entry.item.id for page in part.pages.values() for entry in page.entries)
        case Receipt():
            return (part.item.id,)
    return ()
