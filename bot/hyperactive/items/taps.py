"""Taps on an item's buttons: check, change, and draw the tapped message again from storage."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import astuple, dataclass
from datetime import date
from functools import partial
from typing import TypeAlias

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.confirmation import (
    IS_BACK,
    ITEM_SURFACE,
    confirmation,
    saved_message,
    undo_confirmation,
)
from bot.hyperactive.lists.overview_view import LIST_SURFACE, WHOLE_OVERVIEW, list_message, overview_message
from bot.hyperactive.reminders.pulse_view import PULSE_SURFACE, pulse_message
from bot.slack.api import Slack
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from bot.slack.router import Router
from cells.actions.action import Action
from cells.actions.core import Core
from cells.actions.inputs import Nothing, OneItem
from cells.actions.items import changing
from cells.actions.lists import looking
from cells.actions.people import preferences, time_off
from cells.actions.running import note_shown
from cells.actions.shared import requests
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Outdated, Pin
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import Period, WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

RedrawView: TypeAlias = Callable[[Tap, Receipt | Message], Awaitable[None]]
"""Draws App Home or a modal again after a tap in it, given the item that was tapped or else the reply."""

ON_ONE_ITEM: dict[str, Action[OneItem, Receipt]] = {
    ids.DONE: changing.done,
    ids.DROP: changing.drop,
    ids.ON_TRACK: changing.on_track,
    ids.STUCK: changing.stuck,
    ids.KEEP: changing.keep_decision,
    ids.CARRY_ON: changing.carry_on,
    ids.PAUSE_GOAL: changing.pause_goal,
    ids.RESUME_GOAL: changing.resume_goal,
    ids.MUTE: changing.mute_asker,
    ids.TELL: requests.tell,
    ids.REDO: changing.redo,
    ids.STAR: changing.star,
    ids.UNSTAR: changing.unstar,
}


@dataclass(frozen=True, slots=True)
class Origin:
    """The message and item that were tapped. A modal carries it, to draw them again when it is saved."""

    surface: str
    item_id: int
    ts: str
    response_url: str
    """Empty for a tap in App Home or a modal."""

    @classmethod
    def of(cls, tap: Tap) -> "Origin":
        surface = tap.action.get("block_id", "").partition("/")[0]
        item_id = Pin.from_text(tap.value.partition(" ")[0]).id if tap.value else 0
        return cls(surface, item_id, tap.message_ts or "", tap.body.get("response_url") or "")

    @classmethod
    def from_text(cls, text: str) -> "Origin":
        return cls(*json.loads(text))

    def to_text(self) -> str:
        return json.dumps(astuple(self))


@dataclass(frozen=True, slots=True)
class ItemTaps:
    core: Core
    slack: Slack
    redraw_view: RedrawView

    def register(self, router: Router) -> None:
        for action_id in (*ON_ONE_ITEM, ids.UNDO, ids.ANSWER, ids.ACCEPT, ids.SNOOZE, ids.RESCHEDULE):
            router.action(action_id, partial(self.change, action_id), in_order=True)
        router.action(ids.MARK_LOW_STAKES, partial(self.change, ids.MARK_LOW_STAKES), in_order=True)
        router.action(ids.OPEN, self._open, in_order=True)
        router.action(ids.SHOW_MORE, self._show_more, in_order=True)
        router.action(ids.LIST, self._list, in_order=True)
        router.action(ids.RESUME, self._resume, in_order=True)
        router.action(ids.CANCEL_TIME_OFF, self._cancel_time_off, in_order=True)
        router.action(ids.UNDO_PREFERENCE, self._undo_preference, in_order=True)
        router.action(ids.REDO_PREFERENCE, self._redo_preference, in_order=True)

    async def redraw(self, actor: Actor, origin: Origin, *, expanded: bool = False) -> None:
        """The tapped message is replaced only by one that stands for all of it."""
        if not origin.response_url:
            return
        receipt = await self._item(actor, origin.item_id)
        name, _, place = origin.surface.partition(" ")
        sent = looking.SentPulse(ts=origin.ts)
        if name == PULSE_SURFACE and (pulse := await looking.read_pulse(self.core, actor, sent)):
            message, replaces = pulse_message(pulse, origin.item_id if expanded else None), True
        elif name == LIST_SURFACE:
            message, replaces = await self._list_message(actor, place, receipt, expanded), True
        else:
            message, replaces = confirmation(receipt, expanded=expanded), name == ITEM_SURFACE
        await self.slack.respond(origin.response_url, message, replace=replaces)

    async def change(self, action_id: str, tap: Tap) -> None:
        pin_text, _, choice = tap.value.partition(" ")
        pin, is_outdated = Pin.from_text(pin_text), False
        try:
            await self._act(action_id, tap.actor, pin, choice)
        except Outdated:  # A second tap, or one on an old copy, only shows the present state.
            is_outdated = True
        await self.show_item(tap)
        if is_outdated and action_id in (ids.ANSWER, ids.ACCEPT):
            # A card that is drawn again over the same buttons looks as if nothing had happened.
            entry = (await self._item(tap.actor, pin.id)).entry
            if entry.is_open and entry.item.kind == Kind.CARD:
                raise Refusal(
                    f"#{entry.item.number} has changed since I showed it to you, "
                    "so I didn't record that answer. Read it again, then answer."
                )

    async def _act(self, action_id: str, actor: Actor, pin: Pin, choice: str) -> object:
        core = self.core
        match action_id:
            case ids.UNDO:
                return await changing.undo(core, actor, changing.LastChange(item=pin))
            case ids.ANSWER:
                return await changing.answer(core, actor, changing.CardAnswer(item=pin, index=int(choice)))
            case ids.MARK_LOW_STAKES:
                return await changing.edit(core, actor, changing.Edit(item=pin, stakes=Stakes.LOW))
            case ids.ACCEPT:
                return await requests.accept(core, actor, requests.Acceptance(item=pin))
            case ids.MOVE:
                goal = Pin(int(choice)) if int(choice) else None
                return await changing.move(core, actor, changing.GoalChange(item=pin, goal=goal))
            case ids.RESCHEDULE:
                when = await core.hyperactive.parse(actor, WhenReader.read, choice)
                return await changing.reschedule(core, actor, changing.Reschedule(item=pin, when=when))
            case ids.SNOOZE:
                until = await core.hyperactive.parse(actor, WhenReader.read, choice) if choice else None
                return await changing.snooze(core, actor, changing.Snooze(item=pin, when=until))
        return await ON_ONE_ITEM[action_id](core, actor, OneItem(item=pin))

    async def _item(self, actor: Actor, item_id: int) -> Receipt:
        return await looking.show(self.core, actor, OneItem(item=Pin(item_id)))

    async def _open(self, tap: Tap) -> None:
        await note_shown(self.core, tap.actor, await self._item(tap.actor, Origin.of(tap).item_id))
        await self.show_item(tap, expanded=True)

    async def show_item(self, tap: Tap, *, expanded: bool = False) -> None:
        origin = Origin.of(tap)
        if tap.view:
            await self.redraw_view(tap, await self._item(tap.actor, origin.item_id))
        else:
            await self.redraw(tap.actor, origin, expanded=expanded)

    async def _show_more(self, tap: Tap) -> Message | None:
        sent = looking.SentPulse(ts=tap.message_ts or "")
        coming = await looking.send_more(self.core, tap.actor, sent)
        if pulse := await looking.read_pulse(self.core, tap.actor, sent):
            await tap.replace(pulse_message(pulse))
        return notice("Nothing more is waiting.") if coming == 0 else None

    async def _list(self, tap: Tap) -> None:
        if tap.value == WHOLE_OVERVIEW:
            message = overview_message(await looking.list_all(self.core, tap.actor, Nothing()))
        else:
            message = await self._list_message(tap.actor, tap.value)
        await self._show(tap, message)

    async def _list_message(
        self, actor: Actor, place: str, tapped: Receipt | None = None, expanded: bool = False
    ) -> Message:
        kind, offset, row = [*place.split(), "0"][:3]
        rows = await looking.list_kind(self.core, actor, looking.Listing(kind=kind, offset=int(offset)))
        return list_message(Kind(kind), rows, tapped.entry if tapped else None, expanded, int(row))

    async def _resume(self, tap: Tap) -> None:
        resumed = await preferences.resume(self.core, tap.actor, preferences.Resume())
        await self._show(tap, saved_message(resumed, IS_BACK))

    async def _cancel_time_off(self, tap: Tap) -> None:
        first, last = map(date.fromisoformat, tap.value.split())
        days = time_off.TimeOff(days=Period(first, last))
        await self._show(tap, saved_message(await time_off.cancel_time_off(self.core, tap.actor, days)))

    async def _undo_preference(self, tap: Tap) -> None:
        given = preferences.LoggedChange(change_id=int(tap.value))
        await self._show(
            tap, undo_confirmation(await preferences.undo_preference(self.core, tap.actor, given))
        )

    async def _redo_preference(self, tap: Tap) -> None:
        given = preferences.LoggedChange(change_id=int(tap.value))
        await self._show(tap, saved_message(await preferences.redo_preference(self.core, tap.actor, given)))

    async def _show(self, tap: Tap, message: Message) -> None:
        await (self.redraw_view(tap, message) if tap.view else tap.replace(message))
