"""The base of every action's input, and the kinds of field that several share."""

import re
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, PlainValidator, ValidationInfo, WithJsonSchema

from cells.hyperactive.items.editing import Keep
from cells.hyperactive.items.lookup import Pin, Ref
from cells.hyperactive.when import When, WhenReader
from cells.kit.errors import Refusal

T = TypeVar("T")

_USER_ID = re.compile(r"<?@?([UW][A-Z0-9]+)(?:\|[^>]*)?>?")


def _read_time(value: object, info: ValidationInfo) -> object:
    if value is None or isinstance(value, When | Keep):
        return value
    if not isinstance(info.context, WhenReader):
        raise ValueError("give a When, or validate with a WhenReader as the context")
    return info.context.read(str(value))


def _read_ref(value: object) -> object:
    if value is None or isinstance(value, int | str | Pin | Keep):
        return value
    raise ValueError("give a number or words")


def _as_words(description: str) -> Any:
    return WithJsonSchema({"type": "string", "description": description})


Time = Annotated[T, PlainValidator(_read_time), _as_words("When, in the writer's words")]
"""A `When`. Words become one in `model_validate(arguments, context=reader)`, before any transaction."""
ItemRef = Annotated[T, PlainValidator(_read_ref), _as_words("The item's number, or words that fit one item")]
GoalRef = Annotated[T, PlainValidator(_read_ref), _as_words("The goal's number, if the writer names one")]


class Input(BaseModel):
    """A model is shown its fields as a tool's arguments, but for those marked `SkipJsonSchema`."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, frozen=True)


class Nothing(Input):
    pass


class OneItem(Input):
    item: ItemRef[Ref]


def user_id_in(who: str) -> str:
    if match := _USER_ID.fullmatch(who.strip()):
        return match[1]
    raise Refusal(f"I don't know who {who[:40]} is. Mention them with @, picked from Slack's list.")
