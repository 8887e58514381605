"""What Slack sends, checked and mended before anything reads it."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, Field, ValidationError

from bot.slack.text import whole_characters

Json = TypeVar("Json")

EVENTS_DROPPED = "app_rate_limited"


def with_whole_characters(payload: Json) -> Json:
    written = json.dumps(payload, ensure_ascii=False)
    mended = whole_characters(written)
    return payload if mended == written else json.loads(mended)


class _User(BaseModel):
    id: str


class _Command(BaseModel):
    command: str
    user_id: str
    text: str | None = None


class _Action(BaseModel):
    action_id: str


class _Tap(BaseModel):
    user: _User
    actions: list[_Action] = Field(min_length=1)
    container: dict[str, Any] | None = None


class _View(BaseModel):
    callback_id: str


class _Form(BaseModel):
    user: _User
    view: _View


class _Shortcut(BaseModel):
    user: _User
    callback_id: str


class _Event(BaseModel):
    type: str


class _Callback(BaseModel):
    event: _Event


class _MessageEvent(BaseModel):
    channel: str
    ts: str
    user: str | None = None
    text: str | None = None


class _UserChange(BaseModel):
    user: _User


class _EventOfAUser(BaseModel):
    user: str


class _ReactedTo(BaseModel):
    type: str


class _Reaction(_EventOfAUser):
    reaction: str
    item: _ReactedTo
    event_ts: str


class _Challenge(BaseModel):
    challenge: str


_SHAPES: dict[str | None, type[BaseModel]] = {
    None: _Command,
    "block_actions": _Tap,
    "view_submission": _Form,
    "message_action": _Shortcut,
    "event_callback": _Callback,
    EVENTS_DROPPED: _Event,
    "url_verification": _Challenge,
}
_EVENT_SHAPES: dict[str, type[BaseModel]] = {
    "message": _MessageEvent,
    "app_mention": _MessageEvent,
    "user_change": _UserChange,
    "dnd_updated_user": _EventOfAUser,
    "app_home_opened": _EventOfAUser,
    "reaction_added": _Reaction,
}


def is_well_formed(body: Mapping[str, Any]) -> bool:
    """Whether it is of a kind that the manifest asks for, with the fields that route it."""
    kind = body.get("type")
    if not isinstance(kind, str | None) or kind not in _SHAPES:
        return False
    try:
        _SHAPES[kind].model_validate(body)
        if kind == "event_callback":
            _EVENT_SHAPES.get(body["event"]["type"], _Event).model_validate(body["event"])
    except ValidationError:
        return False
    return True
