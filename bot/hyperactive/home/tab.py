"""Publishes App Home: when it is opened, after a tap in it, and after any change while it is in use."""

import asyncio
import logging
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.hyperactive import action_ids
from bot.hyperactive.forms import ids
from bot.hyperactive.home import open_tabs
from bot.hyperactive.home.place import Place, tapped_in
from bot.hyperactive.home.view import home_view
from bot.services import Services
from bot.slack.api import NO_CONNECTION, THROTTLED, SlackError
from bot.slack.message import Message
from bot.slack.refusals import refusal_messages
from bot.slack.requests import Payload, Tap
from bot.slack.router import Router
from cells.actions.inputs import Nothing
from cells.actions.items.filing import file_practice
from cells.actions.lists.home import show_home
from cells.hyperactive.items.entries import Receipt
from cells.kit.actor import Actor

log = logging.getLogger(__name__)

TICK_SECONDS = 1
MOST_A_TICK = 10


class Home:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def register(self, router: Router) -> None:
        router.event("app_home_opened", self._on_opened)
        router.refusals_in_home(self._show_refusal)
        router.action(ids.GO, self._go, in_order=True)
        router.action(ids.FOLD, self._fold, in_order=True)
        router.action(ids.TRY_IT, self._try_it, in_order=True)
        self._services.polling.while_any(
            open_tabs.IS_IN_USE, job=self._redraw_outdated, least_gap=TICK_SECONDS
        )

    async def visit(self, actor: Actor, change: open_tabs.PlaceChange) -> None:
        """Takes the person from where they are in the tab to where `change` says."""
        await self._services.database.write(open_tabs.note_visit, actor, change)
        await self.publish(actor)

    async def after_tap(self, tap: Tap, outcome: Receipt | Message) -> None:
        surface, item_id = tapped_in(tap)
        notice = outcome.blocks[0] if isinstance(outcome, Message) else None
        item_id = outcome.item.id if isinstance(outcome, Receipt) else item_id
        expanded = tap.action["action_id"] == action_ids.OPEN and not notice
        await self.visit(
            tap.actor, lambda place: replace(place.at(surface, item_id), expanded=expanded, notice=notice)
        )

    async def _show_refusal(self, tap: Tap, cause: str) -> None:
        await self.after_tap(tap, refusal_messages(cause, "")[0])

    async def publish(self, actor: Actor) -> None:
        database = self._services.database
        async with self._turns.setdefault(actor.user_id, asyncio.Lock()):
            place, marks = await database.read(open_tabs.place_and_marks, actor)
            view = home_view(await show_home(self._services.core, actor, place.screen), place)
            await self._services.slack.client.views_publish(user_id=actor.user_id, view=view)
            await database.write(open_tabs.note_drawn, actor, marks)

    async def _on_opened(self, event: Payload) -> None:
        async def open_tab() -> None:
            await self.visit(await self._services.directory.actor(event["user"]), lambda _: Place())

        if event.get("tab") == "home":
            self._services.background.spawn(open_tab(), interruptible=True)

    async def _go(self, tap: Tap) -> None:
        listing, offset = tap.value.split()
        await self.visit(tap.actor, lambda _: Place(listing, int(offset)))

    async def _fold(self, tap: Tap) -> None:
        await self.visit(tap.actor, lambda place: Place(place.listing, place.offset))

    async def _try_it(self, tap: Tap) -> None:
        await file_practice(self._services.core, tap.actor, Nothing())
        await self.visit(tap.actor, lambda _: Place())

    async def _redraw_outdated(self) -> None:
        services = self._services
        turns = services.slack.pacer.spare_turns("views.publish", MOST_A_TICK)
        for actor in await services.database.read(open_tabs.outdated, turns):
            if await services.database.write(open_tabs.claim, actor):
                await self._redraw(actor)

    async def _redraw(self, actor: Actor) -> None:
        try:
            await self.publish(actor)
        except SlackError as error:
            log.warning("App Home could not be drawn again", extra={"error": error.code})
            if not (error.may_have_worked or error.code in (THROTTLED, NO_CONNECTION)):
                await self._services.database.write(open_tabs.stop_redrawing, actor)
