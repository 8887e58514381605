"""All that goes wrong during a fault run."""

import asyncio
import signal
import time
from collections import Counter

from bot.sandbox import Fault

TIMEOUT_SECONDS = 2
LEASE_SECONDS = 2 * TIMEOUT_SECONDS
LATE_SECONDS = 6


def break_slack(sandbox, chance):
    for fault in (Fault.SERVER_ERROR, Fault.ERROR_AFTER_TAKING, Fault.LOST_REPLY):
        sandbox.faults.add("chat.postMessage", fault, times=None, probability=chance)
    sandbox.faults.add(
        "chat.postMessage", Fault.TAKEN_LATE, times=None, probability=chance, seconds=LATE_SECONDS
    )
    sandbox.faults.add("chat.postMessage", Fault.RATE_LIMITED, times=None, probability=chance / 4)
    for method in ("conversations.history", "chat.delete", "dnd.teamInfo"):
        sandbox.faults.add(method, Fault.SERVER_ERROR, times=None, probability=2 * chance)


class Mayhem:
    def __init__(self, firm, random, postgres, start):
        self._start = start
        self._firm = firm
        self._random = random
        self._postgres = postgres
        self.bots = []
        self.counts = Counter()

    async def start_bot(self):
        self.bots.append(
            await self._firm.start_bot(start=self._start, slack={"timeout_seconds": TIMEOUT_SECONDS})
        )

    async def run(self, kills, is_over):
        """The kills in a shuffled order with the other mishaps; then more kills until `is_over`."""
        others = [self._freeze, self._drop_sockets, self._upset_database] * max(1, kills // 20)
        mishaps = [self._kill] * kills + others
        self._random.shuffle(mishaps)
        while mishaps or not is_over():
            await asyncio.sleep(self._random.uniform(0.2, 2))
            await (mishaps.pop() if mishaps else self._kill)()

    async def _mid_post(self):
        """Half of the time, waits for the worst moment: just after Slack has taken a post."""
        counts, deadline = self._firm.sandbox.log.counts, time.monotonic() + self._random.choice((0, 2))
        posts = counts["chat.postMessage"]
        while counts["chat.postMessage"] == posts and time.monotonic() < deadline:
            await asyncio.sleep(0.001)

    async def _kill(self):
        await self._mid_post()
        await self.bots.pop(self._random.randrange(len(self.bots))).kill()
        self.counts["kills"] += 1
        await self.start_bot()

    async def _freeze(self):
        await self._mid_post()
        process = self._random.choice(self.bots).process
        process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(2 * LEASE_SECONDS)
        process.send_signal(signal.SIGCONT)
        self.counts["freezes past the lease"] += 1

    async def _drop_sockets(self):
        self._firm.sandbox.sockets.drop()
        self.counts["dropped sockets"] += 1

    async def _upset_database(self):
        await self._mid_post()
        if self._postgres:
            await asyncio.to_thread(self._postgres.crash_and_restart)
            self.counts["database restarts"] += 1
        else:
            await asyncio.to_thread(self._hold_the_write_lock)
            self.counts["database lock-outs"] += 1

    def _hold_the_write_lock(self):
        with self._firm.database.transaction() as session:
            session.connection()
            time.sleep(LEASE_SECONDS + 1)
