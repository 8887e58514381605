"""An action is declared once, beside its function. Commands, tools, proposals and the help all read that."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from inspect import iscoroutinefunction, unwrap
from typing import Any, Generic, Protocol, TypedDict, TypeVar, Unpack, get_type_hints, overload

from cells.actions import action as plain
from cells.actions.action import Action, Caller, Out, is_delegate
from cells.actions.approval import ChangesNothing, NeedsTap
from cells.actions.core import Core
from cells.actions.inputs import Input
from cells.hyperactive.context import PersonContext
from cells.kit.actor import Actor
from storage.tables.hyperactive import FrozenItem

In = TypeVar("In", bound=Input)


class Group(StrEnum):
    """The job that an action is for. The help and the manual list them in this order."""

    FILING = "Keep track of something"
    CHANGING = "Finish or change an item"
    FINDING = "See what is open"
    TEAMMATES = "Work with a teammate"
    DECISIONS = "Decisions"
    CHANNELS = "Channels"
    TIME = "Your time"
    ACCOUNT = "Your data and agents"
    PANELS = "Panels"
    EFFORT = "Effort and skills"


class HeardBy(StrEnum):
    NOBODY = "nobody"
    SHARERS = "whoever shares the item"
    """Known only from the change itself, which `approval` inspects."""
    TEAMMATE = "the teammate"
    CHANNEL = "the channel"
    MODELS = "the models"


@dataclass(frozen=True, slots=True)
class Question:
    """How a proposal asks. `{name}` is a field of the input, and [a part] goes if its field is empty."""

    text: str
    button: str = "Do it"
    for_several: "Question | None" = None
    """If `{this}`, which stands for “this” or “these 3 items”, does not cover that."""


@dataclass(frozen=True, eq=False)
class Declaration(Generic[In, Out]):
    name: str
    """Stored in proposals, so never renamed. It also names the subcommand, the tool and the intent."""
    group: Group
    run: Action[In, Out]
    only_reads: bool = False
    heard_by: HeardBy = HeardBy.NOBODY
    person_only: str = ""
    """Why no model or agent may call it, or even propose it."""
    agent_only: bool = False
    takes_tap: bool = False
    """A delegate may only propose it, though nobody else hears of it."""
    is_main: bool = False
    """Offered even to a model with a small window."""
    tool: str = ""
    """If not `ha_` and the name."""
    requires: tuple[str, ...] = ()
    """Fields that a model or a command must give, though a button need not."""
    has_subcommand: bool = True
    """False if it is reached through another action's subcommand, or another slash command."""
    question: Question | Callable[[In], Question] | None = None
    question_about: Callable[[FrozenItem], Question | None] | None = None
    """In place of `question`, for an item to which the action does something else."""
    data: Callable[[Any], object] | None = None
    """What a model reads of the result, if `tool_results.data_of` does not know its type."""
    locate: Callable[[Core, Actor, In], Awaitable[In]] | None = None
    """Finds what an input names in words, so that a proposal can say, and keep to, what it is about."""

    async def __call__(self, core: Core, actor: Actor, given: In) -> Out:
        await core.hyperactive.membership.look_up(given.teammates)
        if self.is_only_proposed and isinstance(actor, Caller) and is_delegate(actor):
            if self.work is None:
                raise NeedsTap
            actor = replace(actor, record=_roll_back)  # Tried first, so that no tap meets a plain mistake.
        return await self.run(core, actor, given)

    async def located(self, core: Core, actor: Actor, given: In) -> In:
        return await self.locate(core, actor, given) if self.locate else given

    def on(self, given: In) -> "ActionCall":
        return ActionCall(self, given)

    @property
    def is_only_proposed(self) -> bool:
        """Whether every change that a delegate asks of it waits for the person's tap."""
        is_heard = self.heard_by in (HeardBy.TEAMMATE, HeardBy.CHANNEL)
        return (self.takes_tap or is_heard) and not self.only_asks

    @property
    def only_asks(self) -> bool:
        """Its result is a question with buttons of its own, and nothing changes before a tap on those."""
        return isinstance(self.result, type) and issubclass(self.result, ChangesNothing)

    @cached_property
    def work(self) -> Callable[[PersonContext, In], Out] | None:
        """The function, if it can run within a caller's transaction."""
        function = unwrap(self.run)
        return None if iscoroutinefunction(function) else function

    @cached_property
    def input(self) -> type[In]:
        *_, given, _result = get_type_hints(unwrap(self.run)).values()
        return given  # type: ignore[no-any-return]

    @cached_property
    def result(self) -> Any:
        return get_type_hints(unwrap(self.run))["return"]

    @property
    def description(self) -> str:
        """The whole docstring. What follows its first line is advice that only a model needs."""
        return " ".join((self.run.__doc__ or "").split())

    @property
    def summary(self) -> str:
        return (self.run.__doc__ or "").partition("\n")[0].removesuffix(".")


@dataclass(frozen=True, slots=True)
class ActionCall:
    """An action with its input: what a message asks for, or a proposal holds."""

    action: Declaration[Any, Any]
    given: Any
    item: FrozenItem | None = field(default=None, compare=False)
    goal: FrozenItem | None = field(default=None, compare=False)
    """What the input's `item` and `goal` name. Only a proposal's calls have them."""

    @property
    def question(self) -> Question:
        if self.item and self.action.question_about and (own := self.action.question_about(self.item)):
            return own
        declared = self.action.question or Question(f"{self.action.summary}?")
        return declared if isinstance(declared, Question) else declared(self.given)

    def changed(self, **fields: object) -> "ActionCall":
        return ActionCall(self.action, self.given.model_copy(update=fields))


class _Facts(TypedDict, total=False):
    only_reads: bool
    heard_by: HeardBy
    person_only: str
    agent_only: bool
    takes_tap: bool
    is_main: bool
    tool: str
    requires: tuple[str, ...]
    has_subcommand: bool
    question: Question | Callable[[Any], Question]
    question_about: Callable[[FrozenItem], Question | None]
    data: Callable[[Any], object]
    locate: Callable[[Core, Actor, Any], Awaitable[Any]]


class _Declaring(Protocol):
    @overload
    def __call__(self, function: Action[In, Out], /) -> Declaration[In, Out]: ...
    @overload
    def __call__(self, function: Callable[[PersonContext, In], Out], /) -> Declaration[In, Out]: ...


def declare(name: str, group: Group, **facts: Unpack[_Facts]) -> _Declaring:
    """Puts a function in the catalogue. A plain one gets the person's context, and one transaction."""

    def declaring(function: Any, /) -> Any:
        in_transaction = plain.reads if facts.get("only_reads") else plain.changes
        run = function if iscoroutinefunction(function) else in_transaction(function)
        return Declaration(name, group, run, **facts)

    return declaring


def _roll_back(*_: object) -> None:
    raise NeedsTap
