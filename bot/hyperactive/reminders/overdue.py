"""The taps on a DM's line of overdue promises."""

from dataclasses import dataclass

from bot.hyperactive import action_ids as ids
from bot.hyperactive.lists.selection_view import selection_message
from bot.hyperactive.reminders.overdue_view import moved_message
from bot.hyperactive.reminders.pulse_view import pulse_message
from bot.slack.message import Message
from bot.slack.requests import Tap
from bot.slack.router import Router
from cells.actions.core import Core
from cells.actions.items.overdue import NewDate, move_overdue
from cells.actions.lists import finding, looking
from cells.actions.running import note_shown
from cells.hyperactive.when import WhenReader


@dataclass(frozen=True, slots=True)
class OverdueTaps:
    core: Core

    def register(self, router: Router) -> None:
        router.action(ids.MOVE_OVERDUE, self._move, in_order=True)
        router.action(ids.LIST_OVERDUE, self._list)

    async def _move(self, tap: Tap) -> None:
        sent = looking.SentPulse(ts=tap.message_ts or "none")
        when = await self.core.hyperactive.parse(tap.actor, WhenReader.read, tap.value)
        try:
            moved = await move_overdue(self.core, tap.actor, NewDate(when=when, ts=sent.ts))
            await tap.reply(moved_message(moved))
        finally:
            if pulse := await looking.read_pulse(self.core, tap.actor, sent):
                await tap.replace(pulse_message(pulse))

    async def _list(self, tap: Tap) -> Message:
        overdue = await finding.list_some(self.core, tap.actor, finding.Filter(only="overdue"))
        await note_shown(self.core, tap.actor, overdue)
        return selection_message(overdue)
