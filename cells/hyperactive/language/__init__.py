"""Reads what a direct message wants, with no chat model. It changes nothing.

The embedded encoder decides the intent (`reading`). Rules then take out what must be exact: the `tasks` to
file, the `questions`, the `changes` to items, and time off and hours (`availability`). `picking` finds the
item that some words mean.
"""

from cells.hyperactive.language.picking import Matches, pick_item
from cells.hyperactive.language.reading import understand
from cells.hyperactive.language.results import (
    Away,
    Back,
    Chat,
    Drop,
    Finish,
    Greeting,
    Help,
    HoursChange,
    Move,
    NewItems,
    Owed,
    Query,
    Scope,
    Subject,
    Target,
    Thanks,
    Understanding,
    Undo,
    Wish,
)
from cells.kit.embedded.intent import Intent

__all__ = [
    "Away",
    "Back",
    "Chat",
    "Drop",
    "Finish",
    "Greeting",
    "Help",
    "HoursChange",
    "Intent",
    "Matches",
    "Move",
    "NewItems",
    "Owed",
    "Query",
    "Scope",
    "Subject",
    "Target",
    "Thanks",
    "Understanding",
    "Undo",
    "Wish",
    "pick_item",
    "understand",
]
