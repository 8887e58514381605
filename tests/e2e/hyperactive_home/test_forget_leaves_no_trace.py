from pathlib import Path

import pytest
from sqlalchemy import select

from storage.tables import metadata
from storage.tables.people import Person
from tests.support.databases import POSTGRES

sqlite_only = pytest.mark.skipif(bool(POSTGRES), reason="PostgreSQL's files are the server's own.")


def on_disk(database):
    file = Path(database.engine.url.database)
    return file.read_bytes() + Path(f"{file}-wal").read_bytes()


async def test_the_profile_goes_and_is_fetched_again_on_return(records, ada, see):
    await ada.command("/hyperactive promise send the deck")
    await ada.forget()
    assert await records.services.database.read(lambda session: session.execute(select(Person)).all()) == []
    await ada.command("/hyperactive promise start again")
    assert [item.tz for item in await records.items(ada)] == ["America/New_York"]


@sqlite_only
async def test_nothing_of_theirs_is_left_in_the_files(records, ada, ben, see):
    await ada.command("/hyperactive promise see the oncologist")
    await ada.command("/hyperactive ask @ben Is the oncologist good?")
    await ben.wait_for_dm("oncologist")
    traces = [b"oncologist", b"Ada", b"America/New_York", ada.dm.encode()]
    assert all(each in on_disk(records.services.database) for each in traces)
    await ada.forget()
    assert [each for each in traces if each in on_disk(records.services.database)] == []


@sqlite_only
async def test_a_backup_in_the_way_is_admitted_and_the_traces_go_after_it(records, ada, see):
    database = records.services.database
    await ada.command("/hyperactive promise see the oncologist")
    with database.reading_engine.connect() as backup:
        backup.execute(select(Person)).all()
        assert "traces stay on disk" in (await ada.forget()).text
    assert await database.finish_erasing()
    assert b"oncologist" not in on_disk(database)


async def test_a_teammate_is_told_only_what_is_so_and_keeps_none_of_the_words(records, ada, ben, see):
    for question in ("Which venue?", "Which caterer?", "Which day? --options Monday, Friday"):
        await ada.command(f"/hyperactive ask @ben {question}")
    await ben.command("/hyperactive answer 2 The okapi people")
    await ben.command("/hyperactive answer 3 friday")
    await ada.wait_for_dm("okapi")
    await ben.command("/hyperactive promise feed the walrus --to @ada")
    await ben.command("/hyperactive tell 4")
    await ada.command("/hyperactive due")
    await ada.wait_for_dm("walrus")
    await ben.forget()

    assert "no longer keep this" in (await ada.wait_for_dm("had made you")).text
    unanswered, typed, chosen = [(await ada.command(f"/hyperactive show {n}")).text for n in (1, 2, 3)]
    assert "no longer keep this" in unanswered
    assert "no longer keep the words" in typed
    assert "answered *Friday*" in chosen
    assert not ada.dms("declined")
    stored = await records.services.database.read(
        lambda session: repr([session.execute(table.select()).all() for table in metadata.sorted_tables])
    )
    assert "okapi" not in stored
    assert "walrus" not in stored
