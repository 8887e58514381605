"""What a person is told after their words or their tap, as plain data. A reply has one or more parts."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from pydantic import BaseModel

from cells.actions.approval import ChangesNothing
from cells.actions.declaration import ActionCall
from cells.hyperactive.decisions.found import FoundDecisions
from cells.hyperactive.items.entries import Entry, Receipt
from cells.hyperactive.language.stated import StatedItem
from cells.hyperactive.lists.between import Between
from cells.hyperactive.lists.overview import Overview
from cells.hyperactive.lists.selection import Selection
from cells.hyperactive.notes.meetings import Meeting
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.shared.comments import Written
from cells.hyperactive.shared.nudges import Nudged
from cells.hyperactive.shared.several import Batch
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.undo.taking_back import Undone

Choice: TypeAlias = tuple[ActionCall, ...]
"""What one button of a proposal does."""
Undoable: TypeAlias = Receipt | Preferences | Undone


class Awaited(BaseModel, frozen=True):
    """What the person's next message may answer. One field is set."""

    title_of: StatedItem | None = None
    time_of: tuple[dict[str, Any], ...] = ()
    """Stored calls that lack only their time."""
    days_away: bool = False
    proposal_id: int | None = None


@dataclass(frozen=True, slots=True)
class Changed:
    results: tuple[Undoable, ...]
    run: range = range(0)
    """The ids of the changes, which `undo_run` takes back together."""
    has_resumed: bool = False


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a call that is no change to be undone with the others."""

    call: ActionCall
    result: object


@dataclass(frozen=True, slots=True)
class Proposed(ChangesNothing):
    id: int
    choices: tuple[Choice, ...]
    lead: str
    entries: dict[int, Entry]
    """The items that the choices name, by id."""
    hours: Hours


@dataclass(frozen=True, slots=True)
class Ask:
    question: str
    awaited: Awaited


@dataclass(frozen=True, slots=True)
class Remark:
    """An answer that changes nothing."""

    text: str


@dataclass(frozen=True, slots=True)
class Problem:
    text: str


@dataclass(frozen=True, slots=True)
class CardToTap:
    """The change was not made, because only the card's own buttons may make it."""

    card: Receipt


Reply: TypeAlias = tuple[object, ...]
"""Besides the classes above, a part may be any result that `items_in` knows, or a set phrase."""


def items_in(part: object) -> tuple[int, ...] | None:
    """The ids of the items that it shows, in order. None if it is not about items."""
    match part:
        case Changed():
            return tuple(dict.fromkeys(each for result in part.results for each in items_in(result) or ()))
        case Outcome():
            return items_in(part.result)
        case Undone():
            return tuple(each.receipt.item.id for each in (part, *part.others) if each.receipt)
        case Proposed():
            return tuple(part.entries)
        case CardToTap():
            return (part.card.item.id,)
        case Selection():
            return tuple(entry.item.id for entry in part.entries)
        case Meeting():
            return tuple(entry.item.id for entry in part.open)
        case FoundDecisions():
            return tuple(each.item.id for each in part.decisions if isinstance(each, Entry))
        case Overview():
            return tuple(entry.item.id for page in part.pages.values() for entry in page.entries)
        case Batch() | Nudged():
            return tuple(entry.item.id for entry in part.entries)
        case Written():
            return (part.entry.item.id,)
        case Between():
            pages = (part.they_owe, part.you_owe, part.points)
            return tuple(entry.item.id for page in pages for entry in page.entries)
        case Receipt():
            return (part.item.id,)
    return None
