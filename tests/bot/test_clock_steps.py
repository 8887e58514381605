"""The system clock may be stepped back, as NTP does, and work must go on."""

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
