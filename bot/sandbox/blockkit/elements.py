"""Text objects, options, and the elements that stand inside blocks."""

from bot.sandbox.blockkit.rules import (
    Invalid,
    Rule,
    anything,
    array,
    boolean,
    by_type,
    integer,
    matching,
    one_of,
    shape,
    string,
)
from bot.sandbox.wire import Json


def text_types(most: int) -> dict[str, Rule]:
    return {
        "plain_text": shape({"text": string(most)}, {"emoji": boolean}),
        "mrkdwn": shape({"text": string(most)}, {"verbatim": boolean}),
    }


def any_text(most: int) -> Rule:
    return by_type(text_types(most))


def plain_text(most: int) -> Rule:
    return by_type({"plain_text": text_types(most)["plain_text"]})


def options_of(element: Json) -> list[Json]:
    grouped = [option for group in element.get("option_groups", []) for option in group["options"]]
    return [*element.get("options", []), *grouped]


def _option(text: Rule, **more: Rule) -> Rule:
    return shape({"text": text, "value": string(150)}, {"description": text, **more})


def _options_agree(element: Json) -> None:
    if ("options" in element) == ("option_groups" in element):
        raise Invalid("must have either options or option_groups")
    options = options_of(element)
    if len({option["value"] for option in options}) < len(options):
        raise Invalid("two options have the same value")
    initial = (
        [element["initial_option"]] if "initial_option" in element else element.get("initial_options", [])
    )
    if any(option not in options for option in initial):
        raise Invalid("an initial option must exactly match one of the options")


def _initial_value_fits(element: Json) -> None:
    if len(element.get("initial_value", "")) > element.get("max_length", 3000):
        raise Invalid("initial_value is longer than max_length")


def has_one_image_source(image: Json) -> None:
    if ("image_url" in image) == ("slack_file" in image):
        raise Invalid("must have either image_url or slack_file")


_URL = matching(r"(?=.{1,3000}$)[a-z][a-z0-9+.-]*:\S+", "a URL of up to 3000 characters")
_NUMBER = matching(r"-?\d+(\.\d+)?", "a number in a string")
_STYLE = one_of("primary", "danger")
_CONFIRM = shape(
    {"title": plain_text(100), "text": any_text(300), "confirm": plain_text(30), "deny": plain_text(30)},
    {"style": _STYLE},
)
_MENU_OPTION = _option(plain_text(75))
_LISTED_OPTION = _option(any_text(75))
_ID = {"action_id": string(255)}
_TAPPED = {**_ID, "confirm": _CONFIRM}
_LISTED = {**_TAPPED, "focus_on_load": boolean}
_PICKED = {**_LISTED, "placeholder": plain_text(150)}
_MENU = {
    **_PICKED,
    "options": array(_MENU_OPTION, 100),
    "option_groups": array(shape({"label": plain_text(75), "options": array(_MENU_OPTION, 100)}), 100),
}
_TYPED = {**_ID, "focus_on_load": boolean, "placeholder": plain_text(150), "dispatch_action_config": anything}

IMAGE_SOURCE = {"image_url": _URL, "slack_file": shape({}, {"id": string(255), "url": _URL})}
IMAGE = {"image": shape({"alt_text": string(2000)}, IMAGE_SOURCE, has_one_image_source)}

BUTTONS = {
    "button": shape(
        {"text": plain_text(75)},
        {**_TAPPED, "value": string(2000), "url": _URL, "style": _STYLE, "accessibility_label": string(75)},
    ),
    "overflow": shape({"options": array(_option(plain_text(75), url=_URL), 5)}, _TAPPED, _options_agree),
}
PICKERS = {
    "static_select": shape({}, {**_MENU, "initial_option": _MENU_OPTION}, _options_agree),
    "users_select": shape({}, {**_PICKED, "initial_user": matching(r"[UW][A-Z0-9]+", "a user id")}),
    "conversations_select": shape({}, {**_PICKED, "initial_conversation": string(255)}),
    "datepicker": shape({}, {**_PICKED, "initial_date": matching(r"\d{4}-\d\d-\d\d", "YYYY-MM-DD")}),
    "timepicker": shape(
        {},
        {**_PICKED, "initial_time": matching(r"([01]\d|2[0-3]):[0-5]\d", "HH:mm"), "timezone": string(255)},
    ),
    "checkboxes": shape(
        {"options": array(_LISTED_OPTION, 10)},
        {**_LISTED, "initial_options": array(_LISTED_OPTION, 10)},
        _options_agree,
    ),
    "radio_buttons": shape(
        {"options": array(_LISTED_OPTION, 10)}, {**_LISTED, "initial_option": _LISTED_OPTION}, _options_agree
    ),
}
MULTI_SELECT = {
    "multi_static_select": shape(
        {},
        {**_MENU, "initial_options": array(_MENU_OPTION, 100), "max_selected_items": integer(1, 100)},
        _options_agree,
    )
}
TEXT_INPUT = {
    "plain_text_input": shape(
        {},
        {
            **_TYPED,
            "initial_value": string(3000, least=0),
            "multiline": boolean,
            "min_length": integer(0, 3000),
            "max_length": integer(1, 3000),
        },
        _initial_value_fits,
    )
}
MODAL_INPUTS = {
    "url_text_input": shape({}, {**_TYPED, "initial_value": _URL}),
    "number_input": shape(
        {"is_decimal_allowed": boolean},
        {**_TYPED, "initial_value": _NUMBER, "min_value": _NUMBER, "max_value": _NUMBER},
    ),
    "file_input": shape({}, {**_ID, "filetypes": array(string(30), 100), "max_files": integer(1, 10)}),
}
