"""What is to be done about a message, before any of it is."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from cells.actions.core import Core
from cells.actions.declaration import ActionCall
from cells.actions.replies import Choice
from cells.hyperactive.context import PersonContext
from cells.hyperactive.language.stated import StatedItem
from cells.hyperactive.lists.focus import Focus
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Above:
    """The message that "this" points at: the items that it shows, or else what it would be filed as."""

    item_ids: tuple[int, ...] = ()
    stated: StatedItem | None = None
    link: str | None = None


async def _nothing_above() -> Above:
    return Above()


@dataclass(frozen=True, slots=True)
class Said:
    text: str
    place: str = ""
    """Names the conversation. A question is answered only where it was asked."""
    at: datetime | None = None
    """When it was written, if that was not just now."""
    thread_ts: str | None = None
    is_private: bool = True
    read_above: Callable[[], Awaitable[Above]] = _nothing_above
    """Called only if the message points at something, since it may have to ask Slack."""
    channel: str | None = None
    """The team's channel in which it was written."""
    key: str | None = None
    """Names the message, if it can be edited later."""


@dataclass(frozen=True, slots=True)
class Situation:
    core: Core
    actor: Actor
    said: Said
    reader: WhenReader
    focus: Focus

    async def parse(self, work: Callable[..., T], /, *args: object) -> T:
        """On the parsers' threads, where a person's texts are read one at a time."""
        return await self.core.hyperactive.parse(self.actor, lambda _: work(*args))

    async def look(
        self, work: Callable[Concatenate[PersonContext, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        return await self.core.hyperactive.look(self.actor, work, *args, **kwargs)


@dataclass(frozen=True, slots=True)
class Do:
    calls: tuple[ActionCall, ...]


@dataclass(frozen=True, slots=True)
class Propose:
    choices: tuple[Choice, ...]
    lead: str = ""


@dataclass(frozen=True, slots=True)
class Look:
    """It runs after the changes before it, and so sees them."""

    work: Callable[[PersonContext], object]
    as_call: ActionCall | None = None
    """The nearest action, for a button."""


Plan: TypeAlias = list[object]
"""`ActionCall`s, `Do`, `Propose`, `Look`, the `Answer` to a proposal, or parts of the reply as they stand.

Whether a bare call is made at once depends on how sure the reading is.
"""


def offer(calls: Sequence[ActionCall], lead: str = "") -> Plan:
    """One button for all of them."""
    return [Propose((tuple(calls),), lead)] if calls else []


def one_of(calls: Sequence[ActionCall], lead: str) -> Plan:
    """The call, or a choice if there are several."""
    return [Propose(tuple((call,) for call in calls), lead)] if calls[1:] else [*calls]
