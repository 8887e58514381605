"""The inbox and the outbox are shared between people."""

from datetime import timedelta

from storage import inbox, outbox
from storage.tables.conversation import Turn
from storage.tables.outbox import Letter, Priority

MINUTE = timedelta(minutes=1)


async def owe(database, *letters):
    for owner, channel, thread in letters:
        letter = Letter(team_id="T1", owner_id=owner, kind="note", channel=channel, thread_ts=thread)
        await database.write(outbox.enqueue, letter)


async def order_of_sending(database):
    def send_one(session):
        letters = outbox.claim(session, edits=False, limit=1, lease=MINUTE)
        for letter in letters:
            outbox.close(session, letter)
        return [letter.id for letter in letters]

    ids = []
    while sent := await database.write(send_one):
        ids += sent
    return ids


async def receive(database, owner, count):
    for number in range(count):
        where = {"channel": owner, "conversation": f"{owner}/{number}", "key": str(number), "is_dm": False}
        turn = Turn(team_id="T1", owner_id=owner, text="Hi", created_at=outbox.real_now(), **where)
        await database.write(inbox.receive, turn)


async def test_a_letter_passes_another_persons_backlog_in_its_channel_and_outside(database):
    await owe(database, *[("ada", "C1", None)] * 4, ("ben", "C1", None), ("cy", None, None))
    assert await order_of_sending(database) == [1, 5, 6, 2, 3, 4]


async def test_a_thread_keeps_its_order_whoever_the_letters_are_for(database):
    await owe(database, *[("ada", "C1", "1.0")] * 3, ("ben", "C1", "1.0"), ("cy", "C1", "2.0"))
    assert await order_of_sending(database) == [1, 5, 2, 3, 4]


async def test_a_person_has_a_few_turns_at_a_time(database):
    await receive(database, "ada", 20)
    first, *others = await database.write(inbox.claim, 64, MINUTE)
    assert 1 + len(others) == inbox.MOST_AT_ONCE_EACH
    assert not await database.read(inbox.has_work)
    await database.write(lambda session: inbox.close(inbox.hold(session, first)))
    assert len(await database.write(inbox.claim, 64, MINUTE)) == 1


async def test_the_last_free_place_goes_to_whoever_has_fewest(database):
    await receive(database, "ada", 3)
    await database.write(inbox.claim, 1, MINUTE)
    await receive(database, "ben", 1)
    assert [turn.owner_id for turn in await database.write(inbox.claim, 1, MINUTE)] == ["ben"]


async def test_only_a_backlog_is_held_to_its_room(database):
    await owe(database, *[("ada", f"C{n}", None) for n in range(4)], ("ben", "C9", None))
    room = outbox.BacklogRoom(1, closed_channels={"C1", "C9"})
    letters = await database.write(outbox.claim, edits=False, limit=10, lease=MINUTE, backlog=room)
    assert [letter.channel for letter in letters] == ["C0", "C9", "C2"]


async def test_bulk_edits_leave_free_turns_to_add_up_for_a_more_urgent_backlog(database):
    """Such as a digest's later pages, beside the edit of each member's DM."""
    owed = [("C1", Priority.TIMED)] * 2 + [(f"D{n}", Priority.BULK) for n in range(5)]
    for number, (place, priority) in enumerate(owed):
        where = {"owner_id": place, "channel": place, "edits_ts": f"{number}.0"}
        await database.write(outbox.enqueue, Letter(team_id="T1", kind="note", priority=priority, **where))
    for spare, expected in ((0, ["C1"]), (0, []), (1, ["C1"]), (2, ["D0", "D1"])):
        room = outbox.BacklogRoom(spare)
        letters = await database.write(outbox.claim, edits=True, limit=3, lease=MINUTE, backlog=room)
        assert [letter.channel for letter in letters] == expected
