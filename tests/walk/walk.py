"""Three people do things at random while the clock moves, and every check reads all that the bot does."""

import logging
import random
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from tests.docs.reference import command_tables
from tests.walk import checks
from tests.walk.acts import Acts
from tests.walk.checks import Fault
from tests.walk.privacy import Privacy
from tests.walk.stated_times import StatedTimes
from tests.walk.world import open_world

FIRST_MONDAY = datetime(2036, 1, 7, 10, tzinfo=UTC)
PAUSES = {timedelta(seconds=67): 80, timedelta(minutes=23): 9, timedelta(hours=3): 7, timedelta(hours=19): 4}
"""The time between two acts, and how likely each is."""
NEVER = datetime.max.replace(tzinfo=UTC)


class Walk:
    def __init__(self, world, rng, tables, errors):
        self.world = world
        self.acts = Acts(world, rng, tables)
        self.stated_times = StatedTimes(world)
        self.trace = []
        self.faults = []
        """Each with the length of the trace when it was found."""
        self._rng, self._errors = rng, errors
        self._seeds = random.Random(rng.random())
        self._privacy = Privacy(world)
        self._now = world.clock()
        self._stored = world.stored()

    async def step(self):
        self._rng.seed(self._seeds.random())  # A small difference in one step then leaves the next alone.
        await self.go_by(*self._rng.choices(list(PAUSES), list(PAUSES.values())))
        await self.do(self.acts.next(self._stored))

    async def go_by(self, span):
        """Stops wherever the bot means to speak, or has said that it will."""
        self._now += span
        while (stop := self._next_stop()) <= self._now:
            self.world.clock.move_to(stop)
            await self.check()
        self.world.clock.move_to(self._now)

    def _next_stop(self):
        return min(filter(None, (self.world.next_wake(), self.stated_times.next_deadline(), NEVER)))

    async def do(self, act):
        self.trace.append(f"{len(self.trace) + 1:>5} {self._now:%a %d %b %H:%M} UTC  {act}")
        changes = self.world.sandbox.workspace.changes
        before = changes.revision
        was_possible = await act.do()
        await self.check(act)
        if was_possible:
            self.faults += [
                (len(self.trace), each) for each in checks.silence(act, changes.revision > before)
            ]

    async def check(self, act=None):
        """Lets the bot finish, and checks all that it has done since the last check."""
        world, found = self.world, []
        try:
            await world.settle()
        except TimeoutError:
            found.append(Fault("never idle", "the bot still works, or still owes a message"))
        except Exception:
            logging.getLogger(__name__).exception("A regular job failed")
        drawn, self._stored = world.take_drawn(), world.stored()
        self.acts.notice(drawn, act)
        found += self.stated_times.broken(drawn)
        if act:
            self._privacy.follow(act, drawn)
            self.stated_times.follow(act, drawn, self._stored)
        asker = act.person.id if act and not act.kind.startswith(("has an agent", "changes")) else None
        found += checks.refused_calls(world.workspace.log) + self._errors.take()
        found += [*checks.blank_names(drawn), *self._privacy.leaks(drawn)]
        found += checks.disturbances(world, self._stored, drawn, asker)
        self.faults += [(len(self.trace), fault) for fault in found]

    def report(self, last_steps=40):
        """The first fault, after the steps that led to it."""
        steps, fault = self.faults[0]
        return "\n".join([*self.trace[:steps][-last_steps:], f"After step {steps}, {fault}"])


@asynccontextmanager
async def start_walk(seed, *, postgres=None, has_encoder=False):
    """An even seed has a chat model. The seed also picks the week of the year."""
    rng, tables, errors = random.Random(seed), await command_tables(), checks.LoggedErrors()
    start = FIRST_MONDAY + timedelta(weeks=rng.randrange(52))
    logging.getLogger().addHandler(errors)
    try:
        options = {"postgres": postgres, "has_chat_model": seed % 2 == 0, "has_encoder": has_encoder}
        async with open_world(start, **options) as world:
            yield Walk(world, rng, tables, errors)
    finally:
        logging.getLogger().removeHandler(errors)
