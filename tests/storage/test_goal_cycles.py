"""Schema 0005 could hold goals that are each other's parents, and so were in no list."""

import json
from contextlib import closing

from sqlalchemy import MetaData, select

from cells.hyperactive.lists.overview import page
from cells.hyperactive.vocabulary import Kind
from storage.database import Database
from storage.migrate import migrate
from storage.transfer import import_all
from tests.support.office import MONDAY, TEAM, Office
from tests.support.releases import DUMPS, restore

# 1 hangs from a cycle of two, 4 to 6 are a cycle through a closed goal, and 7 is its own parent.
STORED = {1: 3, 2: 3, 3: 2, 4: 6, 5: 4, 6: 5, 7: 7, 8: 9, 9: None}
CLOSED = 5
MENDED = STORED | {2: None, 4: None, 7: None}


def old_tables(engine):
    tables = MetaData()
    tables.reflect(engine)
    return {name: table for name, table in tables.tables.items() if name != "alembic_version"}


def goals(tmp_path):
    """Rows of schema 0005, modelled on a goal that the release stored."""
    dump = next(dump for dump in DUMPS if dump.stem == "0005")
    with closing(Database(restore(dump, tmp_path / "old.db"))) as old, old.engine.connect() as connection:
        item = old_tables(old.engine)["ha_item"]
        model = connection.execute(select(item).where(item.c.kind == "goal")).mappings().first()
    model = {name: MONDAY if hasattr(value, "isoformat") else value for name, value in model.items()}
    return [
        model
        | {"team_id": TEAM, "owner_id": "ada", "id": n, "number": n, "goal_id": parent}
        | {"status": "done" if n == CLOSED else "open"}
        for n, parent in STORED.items()
    ]


def assert_mended(database):
    listed = Office(database).do(page, Kind.GOAL).entries
    assert {entry.item.id: entry.item.goal_id for entry in listed} == {
        n: parent for n, parent in MENDED.items() if n != CLOSED
    }


def test_the_upgrade_opens_each_cycle_and_moves_nothing_else(database_url, tmp_path):
    with closing(Database(database_url)) as database:
        migrate(database.engine, "0005")
        item = old_tables(database.engine)["ha_item"]
        with database.engine.begin() as connection:
            connection.execute(item.insert(), goals(tmp_path))
        migrate(database.engine)
        assert_mended(database)


def test_so_does_the_import_of_an_old_export(database_url, tmp_path):
    with closing(Database(database_url)) as database:
        migrate(database.engine, "0005")
        tables = {name: [] for name in old_tables(database.engine)} | {"ha_item": goals(tmp_path)}
        export = {"format": "cellbot-export", "revision": "0005", "last_ids": {}, "tables": tables}
        import_all(database.engine, json.dumps(export, default=lambda at: at.isoformat()).encode())
        assert_mended(database)
