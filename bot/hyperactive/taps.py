"""Taps on an item's buttons: check, change, and draw the tapped message again from storage."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import astuple, dataclass
from functools import partial
from typing import TypeAlias

from bot.hyperactive import action_ids as ids
from bot.hyperactive.confirmation import (
    ITEM_SURFACE,
    confirmation,
    preferences_confirmation,
    undo_confirmation,
)
from bot.hyperactive.overview_view import (
    LIST_SURFACE,
    OVERVIEW_ROWS,
    PAGE_ROWS,
    WHOLE_OVERVIEW,
    list_message,
    overview_message,
)
from bot.hyperactive.pulse_view import PULSE_SURFACE, pulse_message
from bot.slack.api import Slack
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from bot.slack.router import Router
from cells.hyperactive import cards, digest, editing, preferences, progress
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import Receipt, show
from cells.hyperactive.lookup import Outdated, Pin
from cells.hyperactive.overview import overview, page
from cells.hyperactive.service import Hyperactive
from cells.hyperactive.undo import redo, redo_preference, undo, undo_preference
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

RedrawView: TypeAlias = Callable[[Tap, Receipt | Message], Awaitable[None]]
"""Draws App Home or a modal again after a tap in it, given the item that was tapped or else the reply."""
Act: TypeAlias = Callable[[PersonContext, Pin, int], object]

PLAIN_ACTS: dict[str, Callable[[PersonContext, Pin], object]] = {
    ids.DONE: progress.done,
    ids.DROP: progress.drop,
    ids.ON_TRACK: progress.on_track,
    ids.STUCK: progress.stuck,
    ids.KEEP: progress.keep_decision,
    ids.CARRY_ON: progress.carry_on,
    ids.PAUSE_GOAL: progress.pause_goal,
    ids.RESUME_GOAL: progress.resume_goal,
    ids.MUTE: cards.mute_asker,
    ids.UNDO: undo,
    ids.REDO: redo,
}
CHOOSING_ACTS: dict[str, Act] = {
    ids.ANSWER: cards.answer,
    ids.MOVE: lambda ctx, pin, goal_id: editing.move(ctx, pin, Pin(goal_id) if goal_id else None),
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
    cell: Hyperactive
    slack: Slack
    redraw_view: RedrawView | None = None

    def register(self, router: Router) -> None:
        for action_id in (*PLAIN_ACTS, *CHOOSING_ACTS, ids.SNOOZE):
            router.action(action_id, partial(self._change, action_id), in_order=True)
        router.action(ids.OPEN, partial(self._show_item, expanded=True), in_order=True)
        router.action(ids.SHOW_MORE, self._show_more, in_order=True)
        router.action(ids.LIST, self._list, in_order=True)
        router.action(ids.RESUME, self._resume, in_order=True)
        router.action(ids.UNDO_PREFERENCE, self._undo_preference, in_order=True)
        router.action(ids.REDO_PREFERENCE, self._redo_preference, in_order=True)

    async def redraw(self, actor: Actor, origin: Origin, *, expanded: bool = False) -> None:
        if origin.response_url:
            message, replaces = await self.cell.look(actor, _present_state, origin, expanded)
            await self.slack.respond(origin.response_url, message, replace=replaces)

    async def _change(self, action_id: str, tap: Tap) -> None:
        pin_text, _, choice = tap.value.partition(" ")
        pin = Pin.from_text(pin_text)
        is_outdated = False
        try:
            if action_id in PLAIN_ACTS:
                await self.cell.change(tap.actor, PLAIN_ACTS[action_id], pin)
            elif action_id == ids.SNOOZE:
                until = await self.cell.parse(tap.actor, WhenReader.read, choice) if choice else None
                await self.cell.change(tap.actor, progress.snooze, pin, until)
            else:
                await self.cell.change(tap.actor, CHOOSING_ACTS[action_id], pin, int(choice))
        except Outdated:  # A second tap, or one on an old copy, only shows the present state.
            is_outdated = True
        await self._show_item(tap)
        if is_outdated and action_id == ids.ANSWER:
            await self.cell.look(tap.actor, _say_if_still_unanswered, pin)

    async def _show_item(self, tap: Tap, *, expanded: bool = False) -> None:
        origin = Origin.of(tap)
        if tap.view and self.redraw_view:
            await self.redraw_view(tap, await self.cell.look(tap.actor, show, Pin(origin.item_id)))
        else:
            await self.redraw(tap.actor, origin, expanded=expanded)

    async def _show_more(self, tap: Tap) -> Message | None:
        ts = tap.message_ts or ""
        coming = await self.cell.change(tap.actor, digest.show_more, ts)
        if tapped := await self.cell.look(tap.actor, digest.delivered_digest, ts):
            await tap.replace(pulse_message(tapped))
        return notice("Nothing more is waiting.") if coming == 0 else None

    async def _list(self, tap: Tap) -> None:
        if tap.value == WHOLE_OVERVIEW:
            message = overview_message(await self.cell.look(tap.actor, overview, OVERVIEW_ROWS))
        else:
            message = await self.cell.look(tap.actor, _list_message, tap.value)
        await self._show(tap, message)

    async def _resume(self, tap: Tap) -> None:
        resumed = await self.cell.change(tap.actor, preferences.resume)
        await self._show(tap, preferences_confirmation(resumed, "▶️ I'm back."))

    async def _undo_preference(self, tap: Tap) -> None:
        undone = await self.cell.change(tap.actor, undo_preference, int(tap.value))
        await self._show(tap, undo_confirmation(undone))

    async def _redo_preference(self, tap: Tap) -> None:
        redone = await self.cell.change(tap.actor, redo_preference, int(tap.value))
        await self._show(tap, preferences_confirmation(redone))

    async def _show(self, tap: Tap, message: Message) -> None:
        if tap.view and self.redraw_view:
            await self.redraw_view(tap, message)
        else:
            await tap.replace(message)


def _say_if_still_unanswered(ctx: PersonContext, tapped: Pin) -> None:
    """A card that is drawn again over the same buttons looks as if nothing had happened."""
    entry = show(ctx, Pin(tapped.id)).entry
    if entry.is_open:
        raise Refusal(
            f"#{entry.item.number} has changed since I showed it to you, so I didn't record that answer. "
            "Read it again, then answer."
        )


def _present_state(ctx: PersonContext, origin: Origin, expanded: bool) -> tuple[Message, bool]:
    """What to show, and whether it stands for all of the tapped message and so may replace it."""
    receipt = show(ctx, Pin(origin.item_id))
    if origin.surface == PULSE_SURFACE and (tapped := digest.delivered_digest(ctx, origin.ts)):
        return pulse_message(tapped, origin.item_id if expanded else None), True
    name, _, place = origin.surface.partition(" ")
    if name == LIST_SURFACE:
        return _list_message(ctx, place, receipt, expanded), True
    return confirmation(receipt, expanded=expanded), name == ITEM_SURFACE


def _list_message(
    ctx: PersonContext, place: str, tapped: Receipt | None = None, expanded: bool = False
) -> Message:
    kind, offset, row = [*place.split(), "0"][:3]
    rows = page(ctx, Kind(kind), offset=int(offset), limit=PAGE_ROWS)
    return list_message(Kind(kind), rows, tapped.entry if tapped else None, expanded, int(row))
