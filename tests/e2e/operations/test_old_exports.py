"""An export of the release's schema is imported, and its card between teammates still works."""

import json
from contextlib import closing
from datetime import UTC, timedelta

from sqlalchemy import MetaData

from cells.stored_values import VALUE_CHECKS
from storage.database import Database
from storage.transfer import import_all
from tests.storage.releases.record import MONDAY
from tests.support.releases import DUMPS, restore


def export_of(dump, file):
    schema = MetaData()
    with closing(Database(restore(dump, file))) as old, old.engine.connect() as connection:
        schema.reflect(connection, only=lambda name, _: name != "alembic_version")
        tables = {
            name: [dict(row) for row in connection.execute(table.select()).mappings()]
            for name, table in schema.tables.items()
        }
    export = {"format": "cellbot-export", "revision": dump.stem, "last_ids": {}, "tables": tables}
    return json.dumps(export, default=lambda at: at.replace(tzinfo=UTC).isoformat()).encode()


async def test_its_card_works_beside_a_new_request(start_bot, sandbox, database_url, tmp_path, ada, ben):
    [dump] = [dump for dump in DUMPS if dump.stem == "0005"]
    with closing(Database(database_url)) as database:
        import_all(database.engine, export_of(dump, tmp_path / "old.db"), VALUE_CHECKS)
    sandbox.clock.move_to(MONDAY + timedelta(days=1, minutes=1))
    await start_bot()

    await ben.command("/hyperactive request @ada feed the tapir")
    assert "feed the tapir" in (await ada.command("/hyperactive list @ben")).text
    assert "Which room?" in (await ben.command("/hyperactive answer 1 Green")).text
    assert "answered *Green*" in (await ada.command("/hyperactive show 7")).text
