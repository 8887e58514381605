"""Drives hyperactive through the sandbox, with time under the test's control."""

from datetime import datetime
from zoneinfo import ZoneInfo

from sqlalchemy import func
from sqlmodel import select

from storage.tables.hyperactive import Profile
from storage.tables.outbox import Letter
from tests.support.waiting import eventually

NEW_YORK = ZoneInfo("America/New_York")
MONDAY = datetime(2027, 1, 11, 10, tzinfo=NEW_YORK)
"""Ten in the morning for Ada."""


class Days:
    """Moves the sandbox's clock from one pulse to the next, as if the bot had run all that time."""

    def __init__(self, workspace, bot):
        self._clock = workspace.clock
        self._database = bot.services.database

    async def until(self, end):
        while (wakes := await self.settled()) and wakes <= end:
            self._clock.move_to(wakes)
        self._clock.move_to(end)
        await self.settled()

    async def go_by(self, span):
        await self.until(self._clock() + span)

    def next_pulse(self):
        with self._database.transaction() as session:
            return session.exec(select(func.min(Profile.next_pulse_at))).one()

    async def settled(self):
        """Waits until nothing is due or owed, and gives the next pulse."""

        def look():
            with self._database.transaction() as session:
                letters = select(func.count(Letter.lane)).scalar_subquery()
                wakes, owed = session.exec(select(func.min(Profile.next_pulse_at), letters)).one()
                is_idle = not owed and (wakes is None or wakes > self._clock())
                return [wakes] if is_idle else None

        return (await eventually(look))[0]
