"""The system clock may be stepped back, as NTP does, and work must go on."""

import asyncio
import time
from datetime import timedelta

import time_machine

from bot.background import Background
from bot.metrics import Metrics
from storage import outbox
from storage.tables.outbox import Letter, Priority
from tests.support.waiting import eventually


def an_hour_back():
    return time_machine.travel(time.time() - 3600)


async def test_ticks_go_on():
    ticks = []

    async def tick():
        ticks.append(None)

    background = Background(Metrics())
    background.every(0.01, tick)
    background.start()
    await eventually(lambda: ticks)
    with an_hour_back():
        ticks.clear()
        await eventually(lambda: len(ticks) > 3)
    await background.stop(0)


async def test_letters_that_were_already_owed_go_out(database):
    await database.write(outbox.enqueue, Letter(team_id="T1", owner_id="U1", kind="test"))
    await database.write(outbox.enqueue_dms, "test", {("T1", "U2"): Priority.BULK})
    with an_hour_back():
        claimed = await database.write(outbox.claim, edits=False, limit=10, lease=timedelta(minutes=1))
    assert [letter.owner_id for letter in claimed] == ["U1", "U2"]


async def test_a_step_forward_makes_up_for_nothing_and_a_slow_job_is_not_doubled():
    ticks, slow_starts = [], []

    async def tick():
        ticks.append(None)

    async def slow():
        slow_starts.append(None)
        await asyncio.Event().wait()

    background = Background(Metrics())
    background.every(3600, tick)
    background.every(0.01, slow)
    background.start()
    await eventually(lambda: ticks)
    with time_machine.travel(time.time() + 365 * 86400):
        await eventually(lambda: len(ticks) > 1)
        await asyncio.sleep(0.05)
    await background.stop(0)
    assert (len(ticks), len(slow_starts)) == (2, 1)
