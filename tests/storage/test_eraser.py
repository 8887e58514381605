import random
from contextlib import closing

import pytest

from storage import eraser
from storage.database import Database

OWNERS = 20


@pytest.fixture
def worn(tmp_path):
    """Rows that have grown and shrunk, so that SQLite has moved them between pages."""
    chance = random.Random(1)
    with closing(Database(f"sqlite:///{tmp_path}/worn.db")) as database:
        with database.engine.begin() as connection:
            run = connection.exec_driver_sql
            run("CREATE TABLE item (id INTEGER PRIMARY KEY, owner, text, note)")
            for count in range(1, 3000):
                owner = chance.randrange(OWNERS)
                run("INSERT INTO item VALUES (NULL, ?, ?, '')", (owner, f"secret of {owner}."))
                for _ in range(2):
                    change = ("z" * chance.randrange(200), chance.randint(1, count))
                    run("UPDATE item SET note = ? WHERE id = ?", change)
        yield database


async def test_no_copy_of_a_moved_row_is_left(worn, tmp_path, monkeypatch):
    monkeypatch.setattr(eraser, "REST_FACTOR", 0)
    for owner in range(OWNERS):
        with worn.engine.begin() as connection:
            connection.exec_driver_sql("DELETE FROM item WHERE owner = ?", (owner,))
        assert await worn.erase_deleted()
        files = (tmp_path / "worn.db").read_bytes() + (tmp_path / "worn.db-wal").read_bytes()
        assert files.count(f"secret of {owner}.".encode()) == 0


async def test_slow_rewrites_cannot_follow_each_other(worn, monkeypatch):
    monkeypatch.setattr(eraser, "QUICK_SECONDS", 0)
    monkeypatch.setattr(eraser, "REST_FACTOR", 10**9)
    assert await worn.erase_deleted()
    assert await worn.finish_erasing()
    assert not await worn.erase_deleted()
    assert not await worn.finish_erasing()


def delete_owner(session, owner):
    session.connection().exec_driver_sql("DELETE FROM item WHERE owner = ?", (owner,))
    eraser.owe_rewrite(session)


def owed(database):
    with database.engine.connect() as connection:
        return connection.exec_driver_sql(eraser.OWED).scalar_one()


async def test_the_next_process_erases_what_a_crash_left(worn, tmp_path):
    for owner in range(OWNERS - 1):
        await worn.write(delete_owner, owner)
    with closing(Database(f"sqlite:///{tmp_path}/worn.db")) as restarted:
        assert owed(restarted)
        assert await restarted.finish_erasing()
        assert not owed(restarted)
    files = (tmp_path / "worn.db").read_bytes() + (tmp_path / "worn.db-wal").read_bytes()
    assert [owner for owner in range(OWNERS) if f"secret of {owner}.".encode() in files] == [OWNERS - 1]


async def test_a_rewrite_gives_way_to_writers_but_not_for_ever(worn, monkeypatch):
    monkeypatch.setattr(eraser, "TRYING_SECONDS", 0.1)
    await worn.write(delete_owner, 0)
    worn._writers.unfinished += 1  # As if another writer were always waiting.
    assert not await worn.finish_erasing()
    assert owed(worn)
    monkeypatch.setattr(eraser, "GIVES_WAY_FOR_SECONDS", 0)
    assert await worn.finish_erasing()
    assert not owed(worn)
