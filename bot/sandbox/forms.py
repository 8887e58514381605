"""What a person has entered in a view's or message's controls, and how Slack reports it.

An entry is text (typed words, a date, a user's id, an option's value), a list of those, or None.
"""

import re
from typing import Any, TypeAlias

from bot.sandbox.blockkit.blocks import controls_of
from bot.sandbox.blockkit.elements import options_of
from bot.sandbox.wire import Json
from bot.sandbox.workspace import Workspace

Entries: TypeAlias = dict[str, dict[str, Any]]
"""By block id, then action id. A control that is left out has its initial value."""

_TEXT_FIELDS = {
    "datepicker": ("initial_date", "selected_date"),
    "timepicker": ("initial_time", "selected_time"),
    "users_select": ("initial_user", "selected_user"),
    "conversations_select": ("initial_conversation", "selected_conversation"),
    "number_input": ("initial_value", "value"),
    "plain_text_input": ("initial_value", "value"),
    "url_text_input": ("initial_value", "value"),
}
_ONE_OPTION = ("overflow", "radio_buttons", "static_select")


def entry_of(block: Json, control: Json, entries: Entries) -> Any:
    entered = entries.get(block["block_id"], {})
    if control["action_id"] in entered:
        return entered[control["action_id"]]
    if control["type"] in _TEXT_FIELDS:
        return control.get(_TEXT_FIELDS[control["type"]][0])
    if control["type"] in _ONE_OPTION:
        return control.get("initial_option", {}).get("value")
    return [option["value"] for option in control.get("initial_options", [])]


def report(workspace: Workspace, control: Json, entry: Any) -> Json:
    """One control's part of `state.values`, or of an action."""
    kind = control["type"]
    if kind == "button":
        return {name: control[name] for name in ("type", "text", "value", "style", "url") if name in control}
    if kind in _TEXT_FIELDS:
        return {"type": kind, _TEXT_FIELDS[kind][1]: entry or None}
    if kind == "file_input":
        return {
            "type": kind,
            "files": [workspace.files.get(each).to_wire(workspace.url) for each in entry or []],
        }
    options = {option["value"]: option for option in options_of(control)}
    if kind in _ONE_OPTION:
        return {"type": kind, "selected_option": options.get(entry)}
    return {"type": kind, "selected_options": [options[value] for value in entry or [] if value in options]}


def state_values(workspace: Workspace, blocks: list[Json], entries: Entries) -> Json:
    values: Json = {}
    for block in blocks:
        for control in controls_of(block):
            if control["type"] not in ("button", "overflow"):
                reported = report(workspace, control, entry_of(block, control, entries))
                values.setdefault(block["block_id"], {})[control["action_id"]] = reported
    return values


def problems(workspace: Workspace, blocks: list[Json], entries: Entries) -> dict[str, str]:
    """What a Slack client objects to, by block id, without asking the app."""
    found = {}
    for block in blocks:
        if block["type"] != "input":
            continue
        entry = entry_of(block, block["element"], entries)
        missing = None if block.get("optional") else "Please complete this required field."
        if problem := _problem(workspace, block["element"], entry) if entry else missing:
            found[block["block_id"]] = problem
    return found


def _problem(workspace: Workspace, control: Json, entry: Any) -> str | None:
    match control["type"]:
        case "plain_text_input":
            least, most = control.get("min_length", 0), control.get("max_length", 3000)
            return None if least <= len(entry) <= most else f"Enter {least} to {most} characters."
        case "url_text_input":
            return None if re.fullmatch(r"https?://\S+", entry) else "Enter a link."
        case "number_input":
            return _number_problem(control, entry)
        case "multi_static_select":
            most = control.get("max_selected_items", 100)
            return None if len(entry) <= most else f"Choose up to {most}."
        case "file_input":
            return _files_problem(control, [workspace.files.get(each).filetype for each in entry])
    return None


def _number_problem(control: Json, entry: str) -> str | None:
    if not re.fullmatch(r"-?\d+(\.\d+)?" if control["is_decimal_allowed"] else r"-?\d+", entry):
        return "Enter a number." if control["is_decimal_allowed"] else "Enter a whole number."
    if float(entry) < float(control.get("min_value", "-inf")):
        return f"Enter {control['min_value']} or more."
    if float(entry) > float(control.get("max_value", "inf")):
        return f"Enter {control['max_value']} or less."
    return None


def _files_problem(control: Json, filetypes: list[str]) -> str | None:
    if len(filetypes) > (most := control.get("max_files", 10)):
        return f"Add up to {most} files."
    allowed = control.get("filetypes", filetypes)
    return None if set(filetypes) <= set(allowed) else f"Add only these kinds of file: {', '.join(allowed)}."
