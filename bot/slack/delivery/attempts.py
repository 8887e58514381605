"""One attempt at a letter, and the ways that it can end."""

from dataclasses import dataclass
from typing import TypeAlias

from bot.slack.api import SlackError
from bot.slack.message import Message
from storage.tables.outbox import Letter


@dataclass(frozen=True, slots=True)
class Attempt:
    letter: Letter
    """As it was when claimed, lease included."""
    channel: str | None
    """None if the owner's DM is not open yet."""
    message: Message | None
    """None if this attempt only looks for what an earlier one may have posted."""


@dataclass(frozen=True, slots=True)
class Arrived:
    channel: str
    ts: str


@dataclass(frozen=True, slots=True)
class Absent:
    """A look that succeeded found no post."""


@dataclass(frozen=True, slots=True)
class Failed:
    error: SlackError
    may_have_posted: bool = False


Outcome: TypeAlias = Arrived | Absent | Failed
