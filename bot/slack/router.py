"""Hands Slack's requests to the features. It acknowledges them, finds the actor, and reports failures."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from typing import Any, TypeAlias, TypeVar
from weakref import WeakValueDictionary

from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltRequest
from slack_bolt.authorization import AuthorizeResult
from slack_bolt.response import BoltResponse
from sqlalchemy.exc import SQLAlchemyError

from bot.services import Services
from bot.slack import pilot
from bot.slack.api import SlackError
from bot.slack.blocks import View
from bot.slack.commands import CommandTable
from bot.slack.delivery.sweeper import note_tap
from bot.slack.menus import as_button_tap
from bot.slack.message import Message
from bot.slack.payloads import EVENTS_DROPPED, with_whole_characters
from bot.slack.refusals import OUR_FAULT, form_refusal, refusal_messages
from bot.slack.requests import Command, Form, Payload, Request, Shortcut, Tap
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from cells.kit.slots import working_for
from storage.once import first_with_signature

log = logging.getLogger(__name__)

R = TypeVar("R", bound=Request)
Handler: TypeAlias = Callable[[R], Awaitable[Message | None]]
"""Runs after the acknowledgement. What it returns, or a `Refusal` that it raises, is shown privately."""
FormHandler: TypeAlias = Callable[[Form], Awaitable[View | None]]
ShowRefusal: TypeAlias = Callable[[Tap, str], Awaitable[None]]
EventHandler: TypeAlias = Callable[[Payload], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class TapRoute:
    handler: Handler[Tap]
    in_order: bool


class Router:
    def __init__(self, services: Services) -> None:
        self._services = services
        self.commands = services.commands
        self._taps: dict[str, TapRoute] = {}
        self._forms: dict[str, FormHandler] = {}
        self._shortcuts: dict[str, Handler[Shortcut]] = {}
        self._events: dict[str, list[EventHandler]] = {}
        self._show_in_home: ShowRefusal | None = None
        self._message_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def command(self, table: CommandTable) -> None:
        self.commands[table.name] = table

    def action(self, action_id: str, handler: Handler[Tap], *, in_order: bool = False) -> None:
        """With `in_order`, taps on one message take turns, so that an older redraw can't land last."""
        self._taps[action_id] = TapRoute(handler, in_order)

    def shortcut(self, callback_id: str, handler: Handler[Shortcut]) -> None:
        self._shortcuts[callback_id] = handler

    def form(self, callback_id: str, handler: FormHandler) -> None:
        """`handler` runs before the acknowledgement: it stores, and leaves slow work to the background.

        It returns the next view, or None to close the form. A `Refusal` keeps the form open.
        """
        self._forms[callback_id] = handler

    def event(self, event_type: str, handler: EventHandler) -> None:
        """`handler` gets the event before the acknowledgement. If it raises, Slack sends the event again."""
        self._events.setdefault(event_type, []).append(handler)

    def refusals_in_home(self, show: ShowRefusal) -> None:
        """App Home has no place for a reply, so `show` draws the cause of a refusal into the tab."""
        self._show_in_home = show

    def bolt_app(self) -> AsyncApp:
        slack = self._services.slack

        async def authorize() -> AuthorizeResult:
            bot = slack.identity
            return AuthorizeResult(
                enterprise_id=bot.enterprise_id,
                team_id=bot.team_id,
                bot_user_id=bot.user_id,
                bot_id=bot.bot_id,
            )

        bolt_log = logging.getLogger("slack_bolt")
        bolt_log.setLevel(logging.ERROR)  # It warns at each start that `authorize` takes the token's place.
        app = AsyncApp(
            logger=bolt_log,
            name="cellbot",
            client=slack.client,
            authorize=authorize,
            signing_secret=slack.credentials.signing_secret,
            # Bolt otherwise acknowledges an event before its listener has stored it.
            process_before_response=True,
        )
        app.use(self._note_dropped_events)
        app.use(_mend_text)
        everything = re.compile("")
        app.command(everything)(self._on_command)
        app.action(everything)(self._on_tap)
        app.view(everything)(self._on_form)
        app.shortcut(everything)(self._on_shortcut)
        app.event(everything)(self._on_event)
        return app

    async def _note_dropped_events(
        self, body: dict[str, Any], next_: Callable[[], Awaitable[None]]
    ) -> BoltResponse | None:
        """Slack's report has no `event` in it, so Bolt would find no listener for it."""
        if body.get("type") != EVENTS_DROPPED:
            await next_()
            return None
        self._services.metrics.minutes_dropped.inc()
        log.warning("Slack is dropping events, as there were over 30,000 in an hour. Messages may be missed.")
        return BoltResponse(status=200, body="")

    async def _on_command(self, ack: AsyncAck, request: AsyncBoltRequest, body: dict[str, Any]) -> None:
        self._start(Command, request, body["user_id"], self.commands.get(body["command"], _unknown))
        await ack()

    async def _on_tap(self, ack: AsyncAck, request: AsyncBoltRequest, body: dict[str, Any]) -> None:
        request.body = body = as_button_tap(body)
        route = self._taps.get(body["actions"][0]["action_id"].partition("#")[0], TapRoute(_unknown, False))
        container = body.get("container") or {}
        surface = f"{container.get('channel_id')}/{container.get('message_ts') or container.get('view_id')}"
        lock = self._message_locks.setdefault(surface, asyncio.Lock()) if route.in_order else None
        self._start(Tap, request, body["user"]["id"], route.handler, lock)
        if container.get("message_ts") and not container.get("is_ephemeral"):
            self._services.background.spawn(note_tap(self._services, container))
        await ack()

    async def _on_shortcut(self, ack: AsyncAck, request: AsyncBoltRequest, body: dict[str, Any]) -> None:
        self._start(Shortcut, request, body["user"]["id"], self._shortcuts.get(body["callback_id"], _unknown))
        await ack()

    async def _on_form(self, ack: AsyncAck, body: dict[str, Any]) -> None:
        services = self._services
        services.metrics.count_request("form")
        try:
            actor = await services.directory.actor(body["user"]["id"])
            handler = self._forms.get(body["view"]["callback_id"], _unknown)
            view = await handler(Form(actor, body, services.slack, services.database))
        except Exception as error:
            await ack(form_refusal(body["view"], self._as_refusal(error)))
        else:
            await (ack(response_action="update", view=view) if view else ack())

    async def _on_event(self, event: Payload) -> None:
        self._services.metrics.count_request("event")
        event = await self._services.directory.user_token_posts.as_typed(event)
        if pilot.turn_away(self._services, event):
            return
        for handler in self._events.get(event["type"], []):
            await handler(event)

    def _start(
        self,
        kind: type[R],
        received: AsyncBoltRequest,
        user_id: str,
        handler: Handler[R],
        lock: asyncio.Lock | None = None,
    ) -> None:
        services = self._services
        services.metrics.count_request(kind.__name__.lower())

        async def serve() -> None:
            request = kind(
                Actor(services.slack.identity.team_id, user_id),
                received.body,
                services.slack,
                services.database,
            )
            try:
                async with lock or nullcontext():
                    if await self._is_replay(received):
                        log.warning("A signed request came again, and was ignored")
                        return
                    request = replace(request, actor=await services.directory.actor(user_id))
                    if isinstance(request, Shortcut):
                        message = await services.directory.user_token_posts.as_typed(request.message)
                        request = replace(request, body={**request.body, "message": message})
                    reply = await handler(request)
            except Exception as error:
                await self._refuse(request, str(self._as_refusal(error)))
                return
            if reply:
                await request.reply(reply)

        with working_for((services.slack.identity.team_id, user_id)):
            services.background.spawn(serve()).set_name(request_task_name(user_id))

    async def _refuse(self, request: Request, cause: str) -> None:
        if self._show_in_home and isinstance(request, Tap) and (request.view or {}).get("type") == "home":
            with suppress(SlackError, SQLAlchemyError):
                if self._services.directory.admits(request.actor.user_id):
                    await self._show_in_home(request, cause)
                else:
                    await pilot.show_in_home(self._services, request.actor.user_id)
                return
        for message in refusal_messages(cause, request.typed):
            await request.reply(message)

    async def _is_replay(self, received: AsyncBoltRequest) -> bool:
        """Only HTTP can be replayed. Messages and forms need no check: they are stored under their ids."""
        if received.mode != "http":
            return False
        return not await self._services.database.write(
            first_with_signature,
            self._services.slack.identity.team_id,
            int(received.headers["x-slack-request-timestamp"][0]),
            received.headers["x-slack-signature"][0],
        )

    def _as_refusal(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        self._services.metrics.errors.inc()
        if isinstance(error, SlackError):
            log.warning("Slack refused a call", extra={"error": error.code})
            return Refusal(f"Slack didn't take that ({error.cause}). {error.advice}")
        log.error("A request failed", exc_info=error)
        return Refusal(OUR_FAULT)


def request_task_name(user_id: str) -> str:
    """Of the task that serves a command, a tap or a shortcut after its acknowledgement."""
    return f"request of {user_id}"


async def _mend_text(request: AsyncBoltRequest, next_: Callable[[], Awaitable[None]]) -> None:
    request.body = with_whole_characters(request.body)
    await next_()


async def _unknown(_request: Request) -> None:
    raise Refusal("This version of Cellbot doesn't know that one. Its Slack app may be newer than the bot.")
