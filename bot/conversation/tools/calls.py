"""What a tool is, and how its result is stored together with what it did."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, PrivateAttr, model_validator
from pydantic_ai.messages import ToolCallPart, ToolReturnPart
from sqlmodel import Session

from bot.conversation.answers import queue_privately
from bot.conversation.steps import Steps
from bot.hyperactive.confirmation import confirmation
from bot.services import Services
from bot.slack.message import Message
from bot.slack.text import decode
from bot.storm.service import StormService
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import Receipt
from cells.hyperactive.schedule import open_context
from cells.hyperactive.service import Hyperactive
from cells.hyperactive.when import When, WhenReader
from cells.kit.actor import Actor
from cells.switchyard.service import Switchyard
from storage import inbox
from storage.tables.conversation import Turn

CARD_WORDS_LIMIT = 8000
SENT_PRIVATELY = "Details are in your DM with me"

ItemRef = Annotated[str, Field(description="The item's number, or words that fit one item")]
GoalRef = Annotated[str, Field(description="The goal's number")]


@dataclass(frozen=True, slots=True)
class Cells:
    """What the tools reach."""

    services: Services
    hyperactive: Hyperactive
    storm: StormService
    switchyard: Switchyard

    def ctx(self, session: Session, actor: Actor) -> AbstractContextManager[PersonContext]:
        return open_context(session, actor, self.hyperactive.settings, self.hyperactive.clock())


@dataclass(frozen=True, slots=True)
class Outcome:
    told: str
    """For the model, wherever the conversation is: it holds nothing of a person's items."""
    card: Message | None = None
    """For the writer alone. The model reads it too, but only in their DM."""
    is_only_a_look: bool = False
    """In a DM the model's answer shows it, so no card is posted."""
    failed: bool = False
    aside: str = ""
    """For the quiet line."""


@dataclass(frozen=True, slots=True)
class Call:
    cells: Cells
    actor: Actor
    turn: Turn
    steps: Steps
    part: ToolCallPart

    async def commit(self, work: Callable[[Session], Outcome]) -> Steps:
        """The deed, its card and its result are one transaction, so a resumed turn never does it twice."""

        def run(session: Session) -> Steps:
            turn = inbox.hold(session, self.turn)
            outcome = work(session)
            if outcome.card and not (outcome.is_only_a_look and turn.is_dm):
                queue_privately(session, turn, outcome.card)
            steps = self.steps.with_result(self._result(outcome))
            turn.steps = steps.dump()
            return steps

        return await self.cells.services.database.write(run)

    async def tell(self, outcome: Outcome) -> Steps:
        return await self.commit(lambda _: outcome)

    def _result(self, outcome: Outcome) -> ToolReturnPart:
        told, aside = outcome.told, outcome.aside
        if outcome.card and self.turn.is_dm:
            told = f"{told}\n{decode(outcome.card.plain_arguments(CARD_WORDS_LIMIT)['text'])}".strip()
        elif outcome.card:
            told, aside = f"{told} The details went to the writer's DM, not to you.".strip(), SENT_PRIVATELY
        notes = {"failed": outcome.failed, "aside": aside}
        return ToolReturnPart(self.part.tool_name, told, self.part.tool_call_id, metadata=notes)


def asides_of(steps: Steps) -> list[str]:
    return list(dict.fromkeys(filter(None, (result.metadata["aside"] for result in steps.results))))


class Tool(BaseModel, ABC):
    """The fields are its arguments, and the docstring is what the model reads about it."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, frozen=True)

    name: ClassVar[str]

    @model_validator(mode="before")
    @classmethod
    def _null_is_left_out(cls, arguments: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in arguments.items() if value not in (None, "")}

    @abstractmethod
    async def run(self, call: Call) -> Steps:
        """Ends in `call.commit` or `call.tell`, or raises a Refusal."""


class ContextTool(Tool):
    when_field: ClassVar[str | None] = None
    """The argument that names a time. It is read into `_when` before the transaction."""
    _when: When | None = PrivateAttr(default=None)

    async def run(self, call: Call) -> Steps:
        if self.when_field and (words := getattr(self, self.when_field)):
            self._when = await call.cells.hyperactive.parse(call.actor, WhenReader.read, words)

        def in_context(session: Session) -> Outcome:
            with call.cells.ctx(session, call.actor) as ctx:
                return self.act(ctx)

        return await call.commit(in_context)

    @abstractmethod
    def act(self, ctx: PersonContext) -> Outcome: ...


class ChangeTool(ContextTool):
    def act(self, ctx: PersonContext) -> Outcome:
        return Outcome("Done.", confirmation(self.change(ctx)))

    @abstractmethod
    def change(self, ctx: PersonContext) -> Receipt: ...
