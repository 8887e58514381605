"""A reply that was made without the chat model, as the JSON values that the model reads of it later."""

from cells.actions import tool_results as data
from cells.actions.language.replies import CardToTap, Changed, Offer, Problem, Remark, Reply
from cells.hyperactive.decisions.found import FoundDecisions
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.lists.overview import Overview
from cells.hyperactive.lists.selection import Selection
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.undo.taking_back import Undone


def reply_data(reply: Reply) -> list[data.Data]:
    return [*map(_data_of, reply)]


def _data_of(part: object) -> data.Data:
    match part:
        case Changed():
            return {"changed": [*map(_data_of, part.results)]}
        case Offer():
            return {"awaits_a_tap": [*map(data.entry, part.entries.values())]}
        case CardToTap():
            return {"awaits_a_tap": [data.receipt(part.card)]}
        case Remark() | Problem():
            return {"unchanged": part.text}
        case Receipt() | Preferences():
            return data.receipt(part) if isinstance(part, Receipt) else data.settings(part)
        case Undone():
            return data.undone(part)
        case Overview():
            return data.listing(part)
        case Selection():
            return data.selection(part)
        case FoundDecisions():
            return data.decisions(part)
    return {"other": type(part).__name__}
