"""What a modal carries, unseen, from its opening to its submission."""

from zlib import crc32

from pydantic import BaseModel, ConfigDict, JsonValue

from bot.hyperactive.home.place import tapped_in
from bot.hyperactive.items.taps import Origin
from bot.slack.requests import Request, Tap
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.vocabulary import Kind


class TrackedMessage(BaseModel):
    """The message that is being tracked."""

    channel: str
    ts: str
    link: str


class FormState(BaseModel):
    """It holds no long text, so it stays below the 3,000 characters that Slack allows."""

    model_config = ConfigDict(frozen=True)

    origin: Origin
    kind: Kind = Kind.PROMISE
    item_id: int = 0
    revision: int | None = None
    ticket: str = ""
    source: TrackedMessage | None = None
    set_aside: dict[str, JsonValue] = {}
    """What was filled in for another kind of item, in case the person switches back."""
    marks: dict[str, int] = {}
    """A checksum of each part of the form as it opened, to tell what the person changed."""

    @classmethod
    def of_view(cls, request: Request) -> "FormState":
        return cls.model_validate_json(request.body["view"]["private_metadata"])

    @property
    def pin(self) -> Pin:
        return Pin(self.item_id, self.revision)

    def but(self, **changes: object) -> "FormState":
        return self.model_copy(update=changes)

    def changed(self, parts: dict[str, object]) -> set[str]:
        return {name for name, mark in marks_of(parts).items() if mark != self.marks.get(name)}


def marks_of(parts: dict[str, object]) -> dict[str, int]:
    return {name: crc32(repr(part).encode()) for name, part in parts.items()}


def form_state_from(request: Request) -> FormState:
    """For a modal that no item's button opened. It is confirmed in App Home or where the person acted."""
    surface, item_id = tapped_in(request) if isinstance(request, Tap) and request.view else ("", 0)
    return FormState(origin=Origin(surface, item_id, "", request.body.get("response_url") or ""))


def form_state_for_item(tap: Tap) -> FormState:
    origin = Origin.of(tap)
    return FormState(origin=form_state_from(tap).origin if tap.view else origin, item_id=origin.item_id)
