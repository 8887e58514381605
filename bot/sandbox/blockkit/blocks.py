"""The blocks, and which surface takes which."""

from collections.abc import Iterator

from bot.sandbox.blockkit import elements
from bot.sandbox.blockkit.elements import any_text, plain_text
from bot.sandbox.blockkit.rules import Invalid, Rule, anything, array, boolean, by_type, one_of, shape, string
from bot.sandbox.wire import Json

_ID = {"block_id": string(255)}
_RUNS = shape({"elements": array(by_type({"text": shape({"text": string(40_000)})}), 100)})
_RICH_PARTS = {"rich_text_section": _RUNS, "rich_text_preformatted": _RUNS}
"""As much of `rich_text` as the bot sends."""


def controls_of(block: Json) -> list[Json]:
    """The elements of a block that a person can act on."""
    if block["type"] == "actions":
        return list(block["elements"])
    element = block.get("accessory") or block.get("element")
    return [element] if element and element["type"] != "image" else []


def objects_in(value: object) -> Iterator[Json]:
    """Every JSON object in a tree, in reading order."""
    pending = [value]
    while pending:
        each = pending.pop()
        if isinstance(each, dict):
            yield each
            pending.extend(reversed(each.values()))
        elif isinstance(each, list):
            pending.extend(reversed(each))


def _has_words(section: Json) -> None:
    if "text" not in section and "fields" not in section:
        raise Invalid("must have text or fields")


def _action_ids_differ(block: Json) -> None:
    ids = [element["action_id"] for element in block["elements"] if "action_id" in element]
    if len(set(ids)) < len(ids):
        raise Invalid(f'`action_id` "{max(ids, key=ids.count)}" already exists')


def _blocks(inputs: dict[str, Rule]) -> dict[str, Rule]:
    accessory = by_type(elements.BUTTONS | elements.PICKERS | elements.MULTI_SELECT | elements.IMAGE)
    field = by_type(elements.PICKERS | elements.MULTI_SELECT | elements.TEXT_INPUT | inputs)
    return {
        "section": shape(
            {},
            {
                **_ID,
                "text": any_text(3000),
                "fields": array(any_text(2000), 10),
                "accessory": accessory,
                "expand": boolean,
            },
            _has_words,
        ),
        "rich_text": shape({"elements": array(by_type(_RICH_PARTS), 100)}, _ID),
        "header": shape({"text": plain_text(150)}, _ID),
        "divider": shape({}, _ID),
        "context": shape({"elements": array(by_type(elements.text_types(3000) | elements.IMAGE), 10)}, _ID),
        "actions": shape(
            {"elements": array(by_type(elements.BUTTONS | elements.PICKERS), 25)}, _ID, _action_ids_differ
        ),
        "input": shape(
            {"label": plain_text(2000), "element": field},
            {**_ID, "hint": plain_text(2000), "optional": boolean, "dispatch_action": boolean},
        ),
        "image": shape(
            {"alt_text": string(2000)},
            {**_ID, **elements.IMAGE_SOURCE, "title": plain_text(2000)},
            elements.has_one_image_source,
        ),
    }


def _column(setting: object) -> None:
    if setting is not None:
        shape({}, {"align": one_of("left", "center", "right"), "is_wrapped": boolean})(setting)


_CELL = by_type(
    {
        "raw_text": shape({"text": string(10_000)}),
        "raw_number": shape({"value": anything}, {"text": string(10_000)}),
        "rich_text": shape({"elements": array(anything, 100)}, _ID),
    }
)
_MESSAGE_ONLY = {
    "markdown": shape({"text": string(12_000)}, _ID),
    "table": shape({"rows": array(array(_CELL, 20), 100)}, {**_ID, "column_settings": array(_column, 20)}),
}

MESSAGE_BLOCKS = array(by_type(_blocks({}) | _MESSAGE_ONLY), 50, least=0)
HOME_BLOCKS = array(by_type(_blocks({})), 100, least=0)
MODAL_BLOCKS = array(by_type(_blocks(elements.MODAL_INPUTS)), 100, least=0)
