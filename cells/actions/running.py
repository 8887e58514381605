"""Runs the calls of one message or one tap in one transaction, and gathers the reply."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cells.actions.action import as_delegate, changes
from cells.actions.approval import NeedsTap
from cells.actions.declaration import ActionCall
from cells.actions.items.changing import Reschedule, reschedule
from cells.actions.people.preferences import resume
from cells.actions.proposals.store import pin_of, propose, stored_form
from cells.actions.public_decisions import settle_public_decisions
from cells.actions.replies import (
    Ask,
    Awaited,
    CardToTap,
    Changed,
    Outcome,
    Problem,
    Proposed,
    Reply,
    Undoable,
    items_in,
)
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, GoalTitle, Receipt, show
from cells.hyperactive.items.lookup import Pin, find
from cells.hyperactive.lists import focus as focusing
from cells.hyperactive.lists.focus import Focus
from cells.hyperactive.undo.runs import close_run, last_change_id
from cells.kit.errors import Refusal
from storage.tables.hyperactive import FrozenItem


@dataclass(slots=True)
class Running:
    ctx: PersonContext
    is_a_tap: bool = False
    """Words may be misread, so without a tap they have only a delegate's rights."""
    likely_goal: GoalTitle | None = None
    results: list[Undoable] = field(default_factory=list)
    refusals: list[Refusal] = field(default_factory=list)
    parts: list[object] = field(default_factory=list)
    has_resumed: bool = False
    _focus: Focus = field(init=False)
    _before: int = field(init=False)

    def __post_init__(self) -> None:
        self._focus, self._before = focusing.recall(self.ctx), last_change_id(self.ctx)

    def run(self, calls: Sequence[ActionCall]) -> None:
        """One that is refused leaves the others standing. Those that take a tap become one proposal."""
        if untimed := [call for call in calls if _lacks_time(call)]:
            items = [find(self.ctx, call.given.item).frozen() for call in untimed]
            self.parts.append(ask_when(untimed, None, items))
            return
        for_a_tap: list[ActionCall] = []
        for call in calls:
            try:
                self._note(call, self._try(call))
            except Refusal as refusal:
                self.refusals.append(refusal)
            except NeedsTap as needed:
                if needed.card:
                    self.parts.append(CardToTap(show(self.ctx, needed.card)))
                else:
                    pin = pin_of(call)
                    for_a_tap.append(call.changed(item=Pin.of(find(self.ctx, pin))) if pin else call)
        alone = [(call,) for call in for_a_tap if not call.action.work]
        together = tuple(call for call in for_a_tap if call.action.work)
        self.parts += [propose(self.ctx, [choice]) for choice in (together, *alone) if choice]

    def reply(self, place: str = "") -> Reply:
        """Also notes what it shows and asks, since the person's next message may refer to that."""
        changed = (
            [Changed(tuple(self.results), close_run(self.ctx, self._before), self.has_resumed)]
            if self.results
            else []
        )
        causes = [*map(str, self.refusals), *(part.text for part in self.parts if isinstance(part, Problem))]
        problems = [Problem("\n".join(dict.fromkeys(causes)))] if causes else []
        reply = (
            *changed,
            *problems,
            *(self._as_it_stands(part) for part in self.parts if not isinstance(part, Problem)),
        )
        shown, awaited = self._focus.item_ids, Awaited()
        for part in reply:
            shown = shown if (named := items_in(part)) is None else named
            if isinstance(part, Ask | Proposed):
                awaited = part.awaited if isinstance(part, Ask) else Awaited(proposal_id=part.id)
        question = awaited.model_dump(mode="json", exclude_none=True)
        focusing.remember(self.ctx, Focus(shown, bool(changed), place, question))
        return reply

    def _as_it_stands(self, part: object) -> object:
        """A later call may have changed the item that an earlier one's result shows."""
        if not (self.results and isinstance(part, Outcome)):
            return part
        result: Any = part.result
        if not isinstance(shown := getattr(result, "entry", None), Entry):
            return part
        return Outcome(part.call, replace(result, entry=show(self.ctx, Pin(shown.item.id)).entry))

    def _try(self, call: ActionCall) -> object:
        ctx, work = self.ctx, call.action.work
        if work is None:
            raise NeedsTap
        with ctx.session.begin_nested():
            if self.is_a_tap:
                result = work(ctx, call.given)
                settle_public_decisions(ctx.session)
                return result
            result = as_delegate(ctx, work, call.given)
            if call.action.is_only_proposed:
                raise NeedsTap
            return result

    def _note(self, call: ActionCall, result: object) -> None:
        if call.action.only_reads or not isinstance(result, Undoable):
            self.parts.append(Outcome(call, result))
            return
        if isinstance(result, Receipt) and result.other_goals:
            result = replace(result, likely_goal=self.likely_goal)
        self.results.append(result)
        self.has_resumed |= call.action is resume
        if isinstance(result, Receipt) and (problem := getattr(call.given, "time_problem", "")):
            warning = getattr(call.given, "warning", None)
            later = stored_form(reschedule.on(Reschedule(item=Pin(result.item.id), warning=warning)))
            self.parts.append(Ask(f"{problem} When is #{result.item.number} due?", Awaited(time_of=(later,))))


def ask_when(untimed: Sequence[ActionCall], problem: str | None, items: Sequence[FrozenItem]) -> Ask:
    named = f"#{items[0].number} ({items[0].text[:80]})" if len(items) == 1 else f"those {len(items)}"
    awaited = Awaited(time_of=tuple(map(stored_form, untimed)))
    return Ask(f"{problem or ''} When should I move {named} to?".strip(), awaited)


def _lacks_time(call: ActionCall) -> bool:
    return call.action is reschedule and not (
        call.given.when or call.given.by or call.given.warning is not None
    )


@changes
def note_shown(ctx: PersonContext, shown: object) -> None:
    """Makes its items the meaning of "that". None is for an answer that showed no item."""
    focusing.remember(ctx, Focus(items_in(shown) or ()))
