"""A channel check-in whose members answer all through the fault run."""

import asyncio
from contextlib import suppress
from datetime import timedelta

from sqlalchemy.exc import OperationalError
from sqlmodel import select

from cells.hyperactive.channels import answers, schedules
from cells.hyperactive.channels.digest import Shared
from cells.kit.clock import system_clock
from storage.tables.channels import Round
from tests.support.company import at_time
from tests.support.workspace import RANDOM, Workspace

MEMBERS = 30


class Digest:
    def __init__(self, firm, seconds):
        self._firm, self._gap = firm, seconds / MEMBERS
        self.people = firm.hire(MEMBERS, "c")
        self.answered = []

    async def keep_answering(self):
        directory, ours = self._firm.sandbox.workspace.directory, {user.id for user in self.people}
        Workspace(self._firm.sandbox).change_channel(RANDOM, left=frozenset(directory.people.keys() - ours))
        when = at_time(system_clock() + timedelta(seconds=1))
        await self._store(self.people[0], lambda ctx: schedules.start_check_in(ctx, RANDOM, when, ()))
        for number, user in enumerate(self.people):
            while not user.dms():
                await asyncio.sleep(0.2)
            shared = Shared((f"answer{number}x",))
            await self._store(user, lambda ctx, shared=shared: answers.answer(ctx, _round_id(ctx), shared))
            self.answered.append(f"answer{number}x")
            await asyncio.sleep(self._gap)

    async def _store(self, user, work):
        while True:
            with suppress(OperationalError):  # The database is down, or a frozen bot holds it.
                return await asyncio.to_thread(self._firm.file, user, work)
            await asyncio.sleep(0.5)

    def pages(self):
        return [page.text for page in self.people[0].messages(RANDOM)]


def _round_id(ctx):
    return ctx.session.exec(select(Round.id)).one()
