"""The ids of the preview's controls and forms. Old messages keep them, so none is ever renamed."""

from dataclasses import astuple

from cells.actions.notes.answering import Place

SHORTCUT = "action_items"
TICK = "notes.tick"
EDIT = "notes.edit"
RENAME = "notes.rename"
TURN_PAGE = "notes.page"
FILE = "notes.file"
UNDO = "notes.undo"
EDIT_FORM = "notes.edit_form"
RENAME_FORM = "notes.rename_form"


def value_for(place: Place) -> str:
    return " ".join(map(str, astuple(place)))


def place_in(value: str) -> Place:
    return Place(*map(int, value.split()))
