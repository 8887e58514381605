"""Finds the channels whose time has come, asks Slack who is in each, and runs what is due there."""

import asyncio
import logging
from functools import partial

from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.channels import ChannelClosed, LacksScopes, look_up
from cells.hyperactive.channels import due
from cells.hyperactive.channels.due import RoundPlace
from cells.hyperactive.channels.schedules import ScheduleKind, StopCause

log = logging.getLogger(__name__)

RETRY_SECONDS = 10


class ChannelTimer:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._busy: set[tuple[str, ScheduleKind]] = set()

    async def tick(self) -> None:
        """A channel's reminders and its check-ins have a task each, so a large check-in holds up nothing."""
        services = self._services
        jobs = await services.database.read(
            due.channels_due, services.slack.identity.team_id, services.clock()
        )
        for job in jobs - self._busy:
            self._busy.add(job)
            task = services.background.spawn(self._serve(*job), interruptible=True)
            task.add_done_callback(partial(self._release, job))

    def _release(self, job: tuple[str, ScheduleKind], task: asyncio.Task[object]) -> None:
        has_worked = task.cancelled() or (not task.exception() and task.result())
        task.get_loop().call_later(0 if has_worked else RETRY_SECONDS, self._busy.discard, job)

    async def _serve(self, channel: str, kind: ScheduleKind) -> bool:
        services = self._services
        try:
            place, now = await self._place(channel), services.clock()
            if kind is ScheduleKind.REMINDER:
                await services.database.write(due.post_reminders, place, now)
                return True
            if await services.database.read(due.opens_a_round, place, now):
                await services.directory.learn_all(place.members)
        except (SlackError, LacksScopes) as error:
            log.warning("Could not read a channel's members", extra={"channel": channel, "error": str(error)})
            return False
        await services.directory.refresh_dnd(await services.database.read(due.members_due, place, now))
        await services.database.write(due.run_due, place, services.core.hyperactive.settings, now)
        return True

    async def _place(self, channel_id: str) -> RoundPlace:
        slack = self._services.slack
        place = partial(RoundPlace, slack.identity.team_id, channel_id)
        try:
            channel = await look_up(slack.client, channel_id)
        except ChannelClosed:
            return place(closed_by=StopCause.CANNOT_POST)
        if channel.is_archived or channel.is_shared_outside:
            return place(closed_by=StopCause.ARCHIVED if channel.is_archived else StopCause.SHARED_OUTSIDE)
        return place(channel.members)
