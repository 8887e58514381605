"""One call of a tool, and how its result is stored together with what it did."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, TypeVar

from pydantic_ai.messages import ToolCallPart, ToolReturnPart
from sqlmodel import Session

from bot.conversation.answers import queue_privately
from bot.conversation.material import with_sources
from bot.conversation.names import Names
from bot.conversation.steps import Material, Steps
from bot.services import Services
from bot.slack.message import Message
from cells.actions.action import Action, Caller, In, Out
from cells.actions.storm.panels import NewPanel
from cells.actions.tool_results import Data
from cells.kit.actor import Actor
from storage import inbox
from storage.tables.conversation import Turn

Told = TypeVar("Told", covariant=True)

SENT_PRIVATELY = "Details are in your DM with me"
ACTION_FAILED = "An action that the model tried failed, and changed nothing"


@dataclass(frozen=True, slots=True)
class Outcome:
    told: str
    """For the model, wherever the conversation is: it holds nothing of a person's items."""
    card: Message | None = None
    """For the writer alone."""
    private: Data | str = ""
    """The same facts as data. The model reads them, but only in the writer's DM."""
    is_only_a_look: bool = False
    """In a DM the model's answer shows it, so no card is posted."""
    failed: bool = False
    aside: str = ""
    """For the quiet line."""


class ToolRunner(Protocol[Told]):
    """Runs actions for a delegate, and tells it their outcomes in its own form."""

    @property
    def services(self) -> Services: ...
    @property
    def actor(self) -> Actor: ...
    def in_context(self, panel: NewPanel) -> NewPanel: ...
    async def act(self, action: Action[In, Out], given: In, outcome_of: Callable[[Out], Outcome]) -> Told: ...
    async def tell(self, outcome: Outcome) -> Told: ...


@dataclass(frozen=True, slots=True)
class Call:
    services: Services
    actor: Actor
    turn: Turn
    steps: Steps
    part: ToolCallPart
    materials: tuple[Material, ...]
    """What came with each message that the model can read, the present one last."""
    names: Names

    def in_context(self, panel: NewPanel) -> NewPanel:
        return with_sources(panel, self.materials).model_copy(update={"channel": self.turn.channel})

    async def act(self, action: Action[In, Out], given: In, outcome_of: Callable[[Out], Outcome]) -> Steps:
        """A change, its card and its result are one transaction, so a resumed turn never does it twice."""
        stored: list[Steps] = []

        def record(session: Session, result: Out) -> None:
            stored.append(self._store(session, outcome_of(result)))

        delegate = Caller.of(
            self.actor,
            is_delegate=True,
            has_read_material=any(each.has_text for each in self.materials),
            own_links=frozenset(link for each in self.materials for link in each.links),
            record=record,
        )
        result = await action(self.services.core, delegate, given)
        return stored[-1] if stored else await self.tell(outcome_of(result))

    async def tell(self, outcome: Outcome) -> Steps:
        return await self.services.database.write(self._store, outcome)

    def _store(self, session: Session, outcome: Outcome) -> Steps:
        turn = inbox.hold(session, self.turn)
        if outcome.card and not (outcome.is_only_a_look and turn.is_dm):
            queue_privately(session, turn, outcome.card)
        steps = self.steps.with_result(self._result(outcome))
        turn.steps = steps.dump()
        return steps

    def _result(self, outcome: Outcome) -> ToolReturnPart:
        told, private, aside = outcome.told, outcome.private, outcome.aside
        if self.turn.is_dm and private:
            told += f"\n{private if isinstance(private, str) else json.dumps(private, ensure_ascii=False)}"
        elif outcome.card and not self.turn.is_dm:
            told, aside = f"{told} The details went to the writer's DM, not to you.", SENT_PRIVATELY
        notes = {"failed": outcome.failed, "aside": aside}
        return ToolReturnPart(self.part.tool_name, told.strip(), self.part.tool_call_id, metadata=notes)


def asides_of(steps: Steps) -> list[str]:
    read = [note for material in steps.materials for note in material.notes]
    asides = [result.metadata["aside"] for result in steps.results]
    # A model may claim what failed. A later try of the same tool that worked makes up for it.
    last_try_failed = {result.tool_name: result.metadata["failed"] for result in steps.results}
    failures = [ACTION_FAILED] if any(last_try_failed.values()) else []
    return list(dict.fromkeys(filter(None, [*read, *asides, *failures])))
