import asyncio

import pytest
from sqlalchemy.exc import OperationalError

from storage.lease import LeaseLost, with_heartbeat


async def test_losing_the_lease_ends_the_work_before_it_is_reported():
    ended = []

    async def work():
        try:
            await asyncio.Event().wait()
        finally:
            ended.append(True)

    async def renew():
        raise LeaseLost

    with pytest.raises(LeaseLost):
        await with_heartbeat(work(), renew, 0)
    assert ended


async def test_the_heartbeat_outlasts_an_outage_and_stops_with_the_work():
    outages, renewed = [OperationalError("", {}, OSError())] * 2, asyncio.Event()

    async def renew():
        if outages:
            raise outages.pop()
        renewed.set()

    before = asyncio.all_tasks()
    await with_heartbeat(renewed.wait(), renew, 0)
    assert renewed.is_set()
    assert asyncio.all_tasks() <= before
