"""What a person is told in reply to their words, as plain data."""

from dataclasses import dataclass
from typing import TypeAlias

from cells.actions.language.steps import Result, Step, Stored
from cells.hyperactive.decisions.found import FoundDecisions
from cells.hyperactive.items.entries import Entry, Receipt
from cells.hyperactive.language import Chat, Greeting, Help, Thanks
from cells.hyperactive.lists.overview import Overview
from cells.hyperactive.lists.selection import Selection
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.timing.hours import Hours


class Choice(Stored):
    """What one button does."""

    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class Changed:
    results: tuple[Result, ...]
    run: range
    """The ids of the changes, which `undo_run` takes back together."""
    has_resumed: bool = False


@dataclass(frozen=True, slots=True)
class Offer:
    id: int
    choices: tuple[Choice, ...]
    lead: str
    entries: dict[int, Entry]
    """The items that the choices name, by id."""
    hours: Hours


@dataclass(frozen=True, slots=True)
class Remark:
    """Plain text: a question, or an answer that changes nothing."""

    text: str


@dataclass(frozen=True, slots=True)
class Problem:
    text: str


@dataclass(frozen=True, slots=True)
class CardToTap:
    """The change was not made, because only the card's own buttons may make it."""

    card: Receipt


Part: TypeAlias = (
    Changed
    | Offer
    | Remark
    | Problem
    | CardToTap
    | Selection
    | FoundDecisions
    | Overview
    | Receipt
    | Preferences
    | Greeting
    | Thanks
    | Help
    | Chat
)
Reply: TypeAlias = tuple[Part, ...]
