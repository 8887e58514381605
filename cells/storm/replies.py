"""Reads what models really send: thinking tags, fences, chatter around JSON, a string for a list."""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from typing import Any, TypeAlias

from pydantic_core import from_json

Json: TypeAlias = dict[str, Any]

# Some chat templates open the tag themselves, and a reply that is cut off never closes it.
THINKING = re.compile(r"\A(?:.*?</think(?:ing)?>|\s*<think(?:ing)?>.*)", re.DOTALL | re.IGNORECASE)
TRAILING_COMMA = re.compile(r",(?=\s*[\]}])")
UNSTORABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


class Unreadable(Exception):
    """A reply is not what was asked for. The message completes "The reply …"."""


def storable(text: str) -> str:
    """Without NUL and lone surrogates, which a database can't hold, or controls, which a terminal obeys."""
    return UNSTORABLE.sub("", text)


def without_thinking(reply: str) -> str:
    return storable(THINKING.sub("", reply)).strip()


def find_object(reply: str, keys: Collection[str]) -> Json:
    """The first JSON object that has one of `keys`. Of one that is cut off, the values that are whole."""
    for brace in re.finditer(r"\{", reply):
        found = _lower_keys(_decode(reply[brace.start() :]))
        if any(key in found for key in keys) and not _is_schema(found):
            return found
    raise Unreadable("holds no JSON object of the form that was asked for")


def as_text(value: object) -> str:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return " ".join(filter(None, map(as_text, value)))
    return "" if value is None else storable(str(value)).strip()


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []


def as_texts(value: object) -> list[str]:
    """Each once: small models repeat themselves."""
    return list(dict.fromkeys(filter(None, map(as_text, as_list(value)))))


def as_objects(value: object, text_key: str) -> list[Json]:
    """A bare string stands for an object that has only `text_key`."""
    return [_lower_keys(item) if isinstance(item, dict) else {text_key: item} for item in as_list(value)]


def object_schema(**properties: Json) -> Json:
    """Flat, with everything required: the form that every server's constrained output accepts."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def list_schema(items: Json) -> Json:
    return {"type": "array", "items": items}


def text_schema() -> Json:
    return {"type": "string"}


def _decode(text: str) -> object:
    for candidate in (text, TRAILING_COMMA.sub("", text)):
        with suppress(ValueError, RecursionError):
            return json.JSONDecoder(strict=False).raw_decode(candidate)[0]
    with suppress(ValueError):
        return from_json(text, allow_partial=True)
    return None


def _lower_keys(value: object) -> Json:
    return {key.lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def _is_schema(found: Json) -> bool:
    """Whether the model has only echoed the schema's properties."""
    return all(isinstance(value, dict) and "type" in value for value in found.values())
