"""Schema 0005 could hold a check-in that was filed under a paused goal, and went on firing."""

import json
from contextlib import closing

import pytest

from cells.hyperactive.items import progress
from storage.database import Database
from storage.migrate import migrate
from storage.transfer import import_all
from tests.storage.test_goal_cycles import goals, old_tables
from tests.support.office import MONDAY, Office, heard


def stored_items(tmp_path):
    """Check-in 3 is under the paused goal 1, and check-in 4 under goal 2."""
    rows = [row | {"goal_id": None, "paused": row["id"] == 1} for row in goals(tmp_path)[:4]]
    for row in rows:
        row |= {"next_at": None, "rule": None, "timing": None, "snoozed_until": None, "nudges": 0}
    for row in rows[2:]:
        row |= {"kind": "follow-up", "goal_id": row["id"] - 2, "rule": "check_in", "repeat": None}
        row |= dict.fromkeys(("due_at", "next_at", "urgent_at"), MONDAY)
        row |= dict.fromkeys(("timing", "due_timing"), "time")
    return [row | {"number": row["id"] + 10} for row in rows]


@pytest.mark.parametrize("is_imported", [False, True])
def test_it_waits_until_its_goal_is_resumed(database_url, tmp_path, is_imported):
    with closing(Database(database_url)) as database:
        migrate(database.engine, "0005")
        tables = old_tables(database.engine)
        if is_imported:
            rows = {name: [] for name in tables} | {"ha_item": stored_items(tmp_path)}
            export = {"format": "cellbot-export", "revision": "0005", "last_ids": {}, "tables": rows}
            import_all(database.engine, json.dumps(export, default=lambda at: at.isoformat()).encode())
        else:
            with database.engine.begin() as connection:
                connection.execute(tables["ha_item"].insert(), stored_items(tmp_path))
            migrate(database.engine)
        office = Office(database)
        office.do(lambda _: None)
        sent = office.run(minutes=10)
        assert (heard(sent, 13), heard(sent, 14)) == ([], ["Mon 11 10:00 check_in"])
        office.do(progress.resume_goal, 11)
        assert heard(office.run(minutes=10), 13) == ["Mon 11 10:10 check_in"]
