"""A reply that was made without the chat model, as the JSON values that the model reads of it later."""

from cells.actions import tool_results as data
from cells.actions.replies import Ask, CardToTap, Changed, Outcome, Problem, Proposed, Remark, Reply
from cells.actions.tools import Tool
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
        case Proposed():
            return {"awaits_a_tap": [*map(data.entry, part.entries.values())]}
        case CardToTap():
            return {"awaits_a_tap": [data.receipt(part.card)]}
        case Ask(text) | Remark(text) | Problem(text):
            return {"unchanged": text}
        case Outcome():
            return {part.call.action.name: Tool(part.call.action).data_of(part.result)}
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
