import asyncio

import pytest

from cells.kit.slots import Slots, working_for

ADA, BEN = ("T1", "ada"), ("T1", "ben")


class Work:
    def __init__(self, count):
        self.slots, self.started, self.tasks = Slots(count), [], []

    async def add(self, person, count=1):
        with working_for(person):
            self.tasks += [asyncio.create_task(self._hold(person)) for _ in range(count)]
        await asyncio.sleep(0)

    async def end(self, *tasks):
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await asyncio.sleep(0)

    async def _hold(self, person):
        async with self.slots.one():
            self.started.append(person)
            await asyncio.Event().wait()


@pytest.mark.parametrize(
    ("count", "person", "taken"), [(64, ADA, 48), (4, ADA, 3), (1, ADA, 1), (64, None, 64)]
)
async def test_one_person_leaves_a_quarter_free(count, person, taken):
    work = Work(count)
    await work.add(person, 100)
    assert len(work.started) == taken
    await work.end(*work.tasks)


async def test_a_newcomer_starts_at_once_beside_two_busy_people():
    work = Work(64)
    await work.add(ADA, 500)
    await work.add(("T1", "cy"), 500)
    await work.add(BEN)
    assert work.started[-1] == BEN
    await work.end(*work.tasks)


async def test_a_single_slot_goes_to_each_person_in_turn():
    work = Work(1)
    await work.add(ADA, 10)
    await work.add(BEN)
    await work.end(work.tasks[0])
    assert work.started == [ADA, BEN]
    await work.end(*work.tasks)


async def test_cancelled_work_gives_everything_back_whether_it_ran_or_waited():
    work = Work(8)
    await work.add(ADA, 20)
    await work.end(*work.tasks)
    work.started.clear()
    await work.add(None, 20)
    assert len(work.started) == 8
    await work.end(*work.tasks)
