import asyncio
from datetime import timedelta

import pytest

from storage import inbox
from storage.lease import LeaseLost
from storage.outbox import real_now
from storage.tables.conversation import Turn

MINUTE, NO_TIME = timedelta(minutes=1), timedelta()


async def receive(database, *places):
    for number, place in enumerate(places):
        where = {"channel": place, "conversation": place, "key": str(number), "is_dm": True}
        turn = Turn(team_id="T1", owner_id="U1", text="Hi", created_at=real_now(), **where)
        await database.write(inbox.receive, turn)


async def test_each_conversation_gives_one_turn_at_a_time_in_order(database):
    await receive(database, "D1", "D1", "D2")
    claims = await asyncio.gather(*(database.write(inbox.claim, 10, MINUTE) for _ in range(4)))
    first, other = sorted((turn for claim in claims for turn in claim), key=lambda turn: turn.key)
    assert (first.key, other.key) == ("0", "2")
    await database.write(lambda session: inbox.close(inbox.hold(session, first)))
    assert [turn.key for turn in await database.write(inbox.claim, 10, MINUTE)] == ["1"]


async def test_a_turn_that_backs_off_is_not_overtaken(database):
    await receive(database, "D1", "D1")
    [first] = await database.write(inbox.claim, 10, MINUTE)
    await database.write(inbox.release, first, MINUTE)
    assert await database.write(inbox.claim, 10, MINUTE) == []


async def test_a_process_that_outlived_its_lease_can_change_nothing(database):
    await receive(database, "D1")
    [frozen] = await database.write(inbox.claim, 10, NO_TIME)
    [taken_over] = await database.write(inbox.claim, 10, MINUTE)
    assert (taken_over.id, taken_over.attempts) == (frozen.id, 2)
    with pytest.raises(LeaseLost):
        await database.write(inbox.renew, frozen, MINUTE)
