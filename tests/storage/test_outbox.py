import asyncio
from datetime import timedelta

import pytest

from storage import outbox
from storage.once import first_time
from storage.tables.outbox import Letter, Priority

LEASE = timedelta(minutes=1)


def owe(session, *owners, **fields):
    for owner in owners:
        outbox.enqueue(session, Letter(team_id="T1", owner_id=owner, **{"kind": "test"} | fields))


def claim(database, *, edits=False, limit=10, lease=LEASE):
    return database.write(outbox.claim, edits=edits, limit=limit, lease=lease)


async def test_senders_that_claim_at_once_never_share_a_letter(database):
    await database.write(owe, *(f"U{n}" for n in range(100)))
    claims = await asyncio.gather(*(claim(database) for _ in range(12)))
    assert sorted(letter.id for letters in claims for letter in letters) == list(range(1, 101))


async def test_a_lane_gives_one_letter_at_a_time_and_the_most_urgent_first(database):
    await database.write(owe, "U1", kind="bulk", priority=Priority.BULK)
    await database.write(owe, "U1", kind="reply")
    assert [letter.kind for letter in await claim(database)] == ["reply"]
    assert await claim(database) == []


async def test_a_letter_whose_lease_ran_out_must_be_looked_for_before_anything_overtakes_it(database):
    await database.write(owe, "U1", priority=Priority.BULK)
    [first] = await claim(database, lease=timedelta())
    await database.write(owe, "U1")
    [second] = await claim(database)
    assert (second.id, first.must_look, second.must_look) == (first.id, False, True)
    assert second.lease_token != first.lease_token


async def test_an_edit_is_not_merged_into_one_that_is_already_drawn(database):
    edit = {"channel": "C1", "edits_ts": "1.0"}
    await database.write(owe, "U1", "U1", **edit)
    assert await database.read(outbox.count_open) == 1
    await claim(database, edits=True)
    await database.write(owe, "U1", **edit)
    assert await database.read(outbox.count_open) == 2


async def test_a_unit_of_work_that_fails_owes_nothing(database):
    def fail_halfway(session):
        owe(session, "U1")
        session.flush()
        raise RuntimeError

    with pytest.raises(RuntimeError):
        await database.write(fail_halfway)
    assert await database.read(outbox.count_open) == 0


async def test_a_doubted_letter_is_kept_until_its_window_has_been_swept(database):
    await database.write(owe, "U1")

    def close_in_doubt(session):
        letter = session.get(Letter, 1)
        outbox.doubt(letter)
        outbox.close(session, letter)
        return letter.sweep_at, letter.doubted_at

    sweep_at, doubted_at = await database.write(close_in_doubt)
    while True:
        await database.write(outbox.finish_sweep, 1, sweep_at)
        if (letter := await database.read(lambda session: session.get(Letter, 1))) is None:
            break
        assert letter.sweep_at > sweep_at
        sweep_at = letter.sweep_at
    assert sweep_at - doubted_at == outbox.SWEEP_WINDOW


async def test_of_many_taps_at_once_one_is_the_first(database):
    firsts = await asyncio.gather(*(database.write(first_time, "T1", "U1", "adopt/7") for _ in range(8)))
    assert sorted(firsts) == [False] * 7 + [True]
