"""The base of every action's input, and the kinds of field that several share."""

import re
from datetime import timedelta
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    TypeAdapter,
    ValidationInfo,
    WithJsonSchema,
)

from cells.hyperactive.items.editing import Keep
from cells.hyperactive.items.lookup import Pin, Ref
from cells.hyperactive.when import Period, When, WhenReader
from cells.hyperactive.when.warning import read_warning
from cells.kit.errors import Refusal

T = TypeVar("T")

USER_ID = re.compile(r"<?@?([UW][A-Z0-9]+)(?:\|[^>]*)?>?")
AS_STORED = PlainSerializer(lambda value: value)
"""A field with a plain validator is written by its value's own type."""
_WHEN, _PERIOD, _LENGTH = TypeAdapter(When), TypeAdapter(Period), TypeAdapter(timedelta)


def _read_time(value: object, info: ValidationInfo) -> object:
    if value is None or isinstance(value, When | Keep):
        return value
    if isinstance(value, dict):  # As a proposal stores it.
        return _WHEN.validate_python(value)
    if not isinstance(info.context, WhenReader):
        raise ValueError("give a When, or validate with a WhenReader as the context")
    return info.context.read(str(value))


def _read_days(value: object, info: ValidationInfo) -> object:
    if not isinstance(value, str):
        return value and _PERIOD.validate_python(value)
    if not isinstance(info.context, WhenReader):
        raise ValueError("give a Period, or validate with a WhenReader as the context")
    return info.context.days(value)


def _read_warning(value: object) -> object:
    if value is None or isinstance(value, timedelta):
        return value
    is_stored = re.fullmatch(r"P[\dTYDHMS]+", str(value))
    return _LENGTH.validate_python(value) if is_stored else read_warning(str(value))


def _read_ref(value: object) -> object:
    if value is None or isinstance(value, int | str | Pin | Keep):
        return value
    if isinstance(value, dict):
        return Pin(**value)
    raise ValueError("give a number or words")


def _as_words(description: str) -> Any:
    return WithJsonSchema({"type": "string", "description": description})


Time = Annotated[T, PlainValidator(_read_time), AS_STORED, _as_words("When, in the writer's words")]
"""A `When`. Words become one in `model_validate(arguments, context=reader)`, before any transaction."""
Days = Annotated[T, PlainValidator(_read_days), AS_STORED, _as_words("A day or days, in the writer's words")]
Ahead = Annotated[T, PlainValidator(_read_warning), AS_STORED, _as_words('Such as "15 min before", if asked')]
"""A warning, as a timedelta. One of no length removes it."""
ItemRef = Annotated[
    T, PlainValidator(_read_ref), AS_STORED, _as_words("The item's number, or words that fit one item")
]
GoalRef = Annotated[
    T, PlainValidator(_read_ref), AS_STORED, _as_words("The goal's number, if the writer names one")
]
ChannelRef = Annotated[str, Field(description="A channel that the writer is in, such as #general")]
"""A channel's id. A tool's caller may give its name."""
PersonRef = Annotated[str, Field(description="The teammate's name")]
"""A user id or a mention. The field is called `who`, and a tool's caller may give a name."""


class Input(BaseModel):
    """A model is shown its fields as a tool's arguments, but for those marked `SkipJsonSchema`."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True, frozen=True)

    @property
    def teammates(self) -> tuple[str, ...]:
        """The ids of the people whose profiles the action needs stored."""
        who = getattr(self, "who", None)
        return (user_id_in(who),) if who else ()


class Nothing(Input):
    pass


class OneItem(Input):
    item: ItemRef[Ref]


def user_id_in(who: str) -> str:
    if match := USER_ID.fullmatch(who.strip()):
        return match[1]
    raise Refusal(f"I don't know who {who[:40]} is. Mention them with @, picked from Slack's list.")
