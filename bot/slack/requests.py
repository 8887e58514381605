"""What Slack sends when a person acts: a command, a tap, a form or a shortcut."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

from bot.slack.api import Slack, SlackError
from bot.slack.blocks import Block, View
from bot.slack.letters import queue_message
from bot.slack.message import Message
from bot.slack.text import decode
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.database import Database

Payload: TypeAlias = Mapping[str, Any]

_SINGLE_VALUES = ("value", "selected_date", "selected_time", "selected_user")


class FieldRefusal(Refusal):
    """A refusal that a form shows under one of its inputs."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


@contextmanager
def under(field: str) -> Iterator[None]:
    """Shows a refusal from inside under that input."""
    try:
        yield
    except FieldRefusal:
        raise
    except Refusal as refusal:
        raise FieldRefusal(field, str(refusal)) from refusal


def value_of(element: Payload) -> str | None:
    """What was typed in or picked from an input, a menu or a button."""
    if chosen := element.get("selected_option"):
        return str(chosen["value"])
    return next((str(element[key]) for key in _SINGLE_VALUES if element.get(key)), None)


@dataclass(frozen=True)
class Request:
    actor: Actor
    body: Payload
    slack: Slack
    database: Database

    @property
    def channel(self) -> str | None:
        """None in App Home and in a modal."""
        named = self.body.get("channel_id") or self._container.get("channel_id")
        channel: str | None = named or (self.body.get("channel") or {}).get("id")
        return channel

    @property
    def team_channel(self) -> str | None:
        """The channel, unless it is a DM. A group DM's id looks like a channel's, but its name doesn't."""
        name = self.body.get("channel_name") or (self.body.get("channel") or {}).get("name") or ""
        return None if (self.channel or "D").startswith("D") or name.startswith("mpdm-") else self.channel

    @property
    def _container(self) -> Payload:
        return self.body.get("container") or {}

    @property
    def typed(self) -> str:
        """What to give back with an error."""
        return ""

    async def reply(self, message: Message) -> None:
        """Shows `message` to the actor alone: where they acted or, failing that, in their DM."""
        if url := self.body.get("response_url"):
            with suppress(SlackError):
                await self.slack.respond(url, message)
                return
        await self.database.write(queue_message, self.actor, message)

    async def open_modal(self, view: View) -> None:
        """Call it before any slow work: the trigger lasts three seconds."""
        in_modal = (self.body.get("view") or {}).get("type") == "modal"
        show = self.slack.hurried.views_push if in_modal else self.slack.hurried.views_open
        await show(trigger_id=self.body["trigger_id"], view=view)

    def input(self, name: str) -> Payload:
        """The raw state of the input whose block id is `name`; empty if there is none."""
        state = (self.body.get("view") or self.body).get("state") or {}
        element: Payload = next(iter(state.get("values", {}).get(name, {}).values()), {})
        return element

    def field(self, name: str) -> str | None:
        """The value of a one-valued input. Slack doesn't escape what is typed into a form."""
        return (value_of(self.input(name)) or "").replace("\0", "").strip() or None

    def choices(self, name: str) -> list[str]:
        return [chosen["value"] for chosen in self.input(name).get("selected_options") or []]


class Command(Request):
    @property
    def text(self) -> str:
        return decode(self.body.get("text") or "")

    @property
    def typed(self) -> str:
        return f"{self.body['command']} {self.text}".strip()


class Tap(Request):
    @property
    def action(self) -> Payload:
        action: Payload = self.body["actions"][0]
        return action

    @property
    def value(self) -> str:
        return value_of(self.action) or ""

    @property
    def message_ts(self) -> str | None:
        ts: str | None = self._container.get("message_ts") or self._message.get("ts")
        return ts

    @property
    def thread_ts(self) -> str | None:
        ts: str | None = self._container.get("thread_ts") or self._message.get("thread_ts")
        return ts

    @property
    def message_blocks(self) -> list[Block]:
        """Empty for an ephemeral message, which Slack doesn't send back."""
        return list(self._message.get("blocks", []))

    @property
    def view(self) -> Payload | None:
        """The modal or Home tab that was tapped in, if it was not a message."""
        return self.body.get("view")

    @property
    def _message(self) -> Payload:
        return self.body.get("message") or {}

    async def reply(self, message: Message) -> None:
        # A private reply through a response URL lands in the channel, out of sight of whoever is in a thread.
        if self.channel and self.thread_ts not in (None, self.message_ts):
            with suppress(SlackError):
                await self.slack.hurried.chat_postEphemeral(
                    channel=self.channel,
                    user=self.actor.user_id,
                    thread_ts=self.thread_ts,
                    **message.arguments(),
                )
                return
        await super().reply(message)

    async def replace(self, message: Message) -> None:
        """Redraws the tapped message, ephemeral or not."""
        if url := self.body.get("response_url"):
            await self.slack.respond(url, message, replace=True)
        else:
            await self.reply(message)


class Form(Request):
    @property
    def view_id(self) -> str:
        """The same if the form is sent twice: see `storage.once`."""
        return str(self.body["view"]["id"])

    @property
    def metadata(self) -> str:
        return str(self.body["view"].get("private_metadata") or "")


class Shortcut(Request):
    @property
    def message(self) -> Payload:
        message: Payload = self.body["message"]
        return message
