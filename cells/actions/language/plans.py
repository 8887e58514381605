"""What is to be done about a message, before any of it is."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeAlias, TypeVar

from cells.actions.core import Core
from cells.actions.declaration import ActionCall
from cells.actions.replies import Choice
from cells.hyperactive.context import PersonContext
from cells.hyperactive.language.plain_words import StatedItem
from cells.hyperactive.lists.focus import Focus
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor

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


Plan: TypeAlias = list[object]
"""`Do`, `Propose`, `Look`, the `Answer` to a proposal, or a part of the reply as it stands."""
