"""A pulse with nothing to send, over 1,000,000 items and over 10,000."""

import time
from datetime import timedelta
from statistics import median

from sqlalchemy import func
from sqlmodel import select

from cells.hyperactive.items import filing
from cells.hyperactive.reminders import pulse
from cells.hyperactive.settings import HyperactiveSettings
from cells.kit.clock import system_clock
from storage.tables.hyperactive import Item
from tests.benchmarks.figures import show
from tests.support.company import at_time, company

OVERDUE_EACH = 2
LATER_EACH = 17
"""With the weekly review, 20 items a person."""
ROUNDS = 3000


def fill(firm, people):
    now = system_clock()
    quiet_now = f"{now - timedelta(hours=2):%H:%M}-{now + timedelta(hours=4):%H:%M}"
    firm.settings = HyperactiveSettings(quiet_hours=quiet_now)
    first, *others = firm.hire(people)

    def file_items(ctx):
        for n in range(OVERDUE_EACH):
            filing.file_promise(ctx, f"overdue {n}", due=at_time(now - timedelta(hours=1)))
        for n in range(LATER_EACH):
            filing.file_promise(ctx, f"later {n}", due=at_time(now + timedelta(days=2 + n)))

    firm.file(first, file_items)
    firm.copy_items(first, others)
    with firm.database.transaction() as session:
        return session.exec(
            select(func.count(), func.count().filter(Item.next_at <= now)).select_from(Item)
        ).one()


async def idle_pulse(firm):
    started = time.perf_counter()
    assert await firm.database.read(pulse.people_due, system_clock(), 500) == []
    return time.perf_counter() - started


async def measure():
    async with company() as small, company() as large:
        sizes = fill(small, 500), fill(large, 50_000)
        rounds = [(await idle_pulse(small), await idle_pulse(large)) for _ in range(ROUNDS)]
    times = [median(seconds) for seconds in zip(*rounds, strict=True)]
    for (items, overdue), seconds in zip(sizes, times, strict=True):
        show(f"{items:,} items, {overdue:,} overdue but deferred", f"{seconds * 1000:.2f} ms")
    show("ratio", f"{times[1] / times[0]:.2f}", "within 2 times", times[1] <= 2 * times[0])
