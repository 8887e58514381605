"""Buttons folded into an overflow menu. A pick from it is handled as a tap on the button."""

from collections.abc import Sequence
from typing import Any

from bot.slack.blocks import Element

MENU = "menu"
MOST_IN_A_MENU = 5


def menu_of(buttons: Sequence[Element]) -> Element:
    """Each option's value is its button's action id, a space, and the button's value."""
    options = [{"text": each["text"], "value": f"{each['action_id']} {each['value']}"} for each in buttons]
    return {"type": "overflow", "action_id": MENU, "options": options}


def as_button_tap(body: dict[str, Any]) -> dict[str, Any]:
    action = body["actions"][0]
    if action["action_id"] != MENU:
        return body
    action_id, _, value = str((action.get("selected_option") or {}).get("value", "")).partition(" ")
    button = action | {"type": "button", "action_id": action_id, "value": value, "selected_option": None}
    return body | {"actions": [button]}
