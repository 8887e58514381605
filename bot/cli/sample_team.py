"""What `cellbot demo --sample` opens on: the sandbox's people work from Tuesday to Wednesday morning.

They call the same actions as a command does, and the running bot writes every message.
"""

import asyncio
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import func
from sqlmodel import Session, select

from bot.polling import POLL_SECONDS
from bot.sandbox.clock import MovableClock
from bot.sandbox.directory import ADA, BEN, CHITRA, SandboxPerson
from bot.services import Services
from cells.actions.catalogue import catalogue
from cells.actions.channels import check_in_answers
from cells.actions.decisions.logs import Share, share_decision
from cells.actions.tools import Tool
from cells.hyperactive.channels.digest import Shared
from storage.outbox import count_open
from storage.tables.channels import Round, Schedule
from storage.tables.hyperactive import Profile

GENERAL = "C0GENERAL"
WEDNESDAY = 2
PATIENCE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class SampleTeam:
    services: Services
    clock: MovableClock

    async def work_until_midweek(self) -> None:
        today = self.clock().date()
        wednesday = today + timedelta(days=(WEDNESDAY - today.weekday()) % 7)
        if wednesday - today < timedelta(days=2):  # The clock only goes forward.
            wednesday += timedelta(weeks=1)
        await self._tuesday(wednesday - timedelta(days=1))
        await self._wednesday(wednesday)

    async def _tuesday(self, day: date) -> None:
        self.clock.move_to(_at(day, "10:00", ADA))
        await self._do(ADA, "goal", title="Ship the beta", horizon="week")
        await self._do(ADA, "promise", text="Send Chitra the launch plan", due="tomorrow", goal="1")
        await self._do(ADA, "checkin", channel=GENERAL, when="every weekday at 9")
        await self._share(BEN, "The beta runs on Postgres", "Two processes need one database")
        await self._share(ADA, "Invite 20 teams to the beta", "That is as many as we can answer in a day")
        await self._do(ADA, "request", who=BEN.id, text="Write the upgrade notes", due="thursday")
        await self._settle()
        await self._do(BEN, "accept", item="upgrade notes")

    async def _wednesday(self, day: date) -> None:
        await self._pass_time(_at(day, "09:05", CHITRA))
        await self._answer(CHITRA, "Sign-up is done. On to the pricing page.", blocker="No final prices yet")
        await self._pass_time(_at(day, "09:05", BEN))
        await self._answer(BEN, "Moved staging to Postgres. Upgrade notes next.")
        await self._do(CHITRA, "request", who=ADA.id, text="Approve the beta prices", due="thursday")
        await self._pass_time(_at(day, "09:05", ADA))

    async def _do(self, person: SandboxPerson, name: str, **arguments: object) -> Any:
        core, action = self.services.core, catalogue()[name]
        actor = await self.services.directory.actor(person.id)
        return await action(core, actor, await Tool(action).read(core, actor, arguments))

    async def _share(self, person: SandboxPerson, choice: str, why: str) -> None:
        filed = await self._do(person, "decide", text=choice, why=why)
        actor = await self.services.directory.actor(person.id)
        await share_decision(self.services.core, actor, Share(item=str(filed.item.number), channel=GENERAL))

    async def _answer(self, person: SandboxPerson, answer: str, blocker: str = "") -> None:
        latest = await self.services.database.read(
            lambda session: session.exec(select(func.max(Round.id))).one()
        )
        given = check_in_answers.RoundAnswer(round_id=latest, shared=Shared((answer,), blocker=blocker))
        await check_in_answers.answer(
            self.services.core, await self.services.directory.actor(person.id), given
        )

    async def _pass_time(self, until: datetime) -> None:
        while (next_at := await self._settle()) and next_at < until:
            self.clock.move_to(next_at)
        self.clock.move_to(until)
        await self._settle()

    async def _settle(self) -> datetime | None:
        """Waits until the bot has sent all that is due, and gives the time of its next work."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                owed, next_at = await self.services.database.read(_work_ahead)
                if not owed and (next_at is None or next_at > self.clock()):
                    return next_at
                await asyncio.sleep(POLL_SECONDS / 5)


def _work_ahead(session: Session) -> tuple[int, datetime | None]:
    columns = (Profile.next_pulse_at, Schedule.next_at, Round.next_at)
    times = [session.exec(select(func.min(column))).one() for column in columns]
    return count_open(session), min(filter(None, times), default=None)


def _at(day: date, hour: str, person: SandboxPerson) -> datetime:
    return datetime.combine(day, time.fromisoformat(hour), ZoneInfo(person.tz))
