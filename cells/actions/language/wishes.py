"""A clause in its situation, and the functions that turn one into a plan."""

import pkgutil
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from importlib import import_module
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from cells.actions.core import Core
from cells.actions.language import intents as intents_package
from cells.actions.language.plans import Plan, Said, Situation
from cells.hyperactive.context import PersonContext
from cells.hyperactive.language.clauses import ReadClause
from cells.kit.actor import Actor

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(kw_only=True)
class Wish(ReadClause):
    situation: Situation
    before: "Wish | None" = None
    """The clause before it in the same message."""
    is_doubted: bool = False
    """Set by an intent that had to guess. Its calls are then offered, and a chat model may do better."""
    suits_a_model: bool = False
    """Set by an intent whose plan is right, but which a chat model would answer better."""
    item_ids: list[int] = field(default_factory=list)
    """Those that it turned out to be about."""

    @classmethod
    def of(cls, clause: ReadClause, situation: Situation, before: "Wish | None" = None) -> "Wish":
        own = {each.name: getattr(clause, each.name) for each in fields(ReadClause) if each.name != "taken"}
        return cls(**own, situation=situation, before=before)

    def read_as(self, action: str) -> "Wish":
        return replace(self, action=action, taken=set(), item_ids=[])

    @property
    def core(self) -> Core:
        return self.situation.core

    @property
    def actor(self) -> Actor:
        return self.situation.actor

    @property
    def said(self) -> Said:
        return self.situation.said

    async def look(
        self, work: Callable[Concatenate[PersonContext, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.situation.look(work, *args, **kwargs)


Planner: TypeAlias = Callable[[Wish], Awaitable[Plan]]


@dataclass(frozen=True, slots=True)
class Intent:
    plan: Planner
    takes_any_length: bool


_INTENTS: dict[str, Intent] = {}


def intent(*names: str, takes_any_length: bool = False) -> Callable[[Planner], Planner]:
    """Declares what the tagger's actions of these names ask for. The function must change nothing.

    Only one that `takes_any_length` is given a message that the tagger did not read to its end.
    """

    def declaring(plan: Planner) -> Planner:
        if twice := _INTENTS.keys() & names:
            raise ValueError(f"Two functions plan {', '.join(twice)}.")
        _INTENTS.update(dict.fromkeys(names, Intent(plan, takes_any_length)))
        return plan

    return declaring


@cache
def intents() -> Mapping[str, Intent]:
    for module in pkgutil.iter_modules(intents_package.__path__, f"{intents_package.__name__}."):
        import_module(module.name)
    return _INTENTS
