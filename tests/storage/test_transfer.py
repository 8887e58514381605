import json
from contextlib import closing

import pytest
from sqlalchemy import MetaData
from typer.testing import CliRunner

from bot.cli.main import app
from storage import outbox
from storage.database import Database
from storage.migrate import NewerSchema, migrate
from storage.tables.outbox import Letter
from storage.transfer import ImportRefused, export_lines, import_all
from tests.support.releases import DUMPS, dump_of, restore, rows_of


def exported(database):
    return json.loads("\n".join(export_lines(database.reading_engine)))


def load(database, document):
    return import_all(database.engine, json.dumps(document).encode())


@pytest.fixture
def document(tmp_path):
    with closing(Database(restore(dump_of("0005"), tmp_path / "source.db"))) as source:
        migrate(source.engine)
        return exported(source)


def test_everything_comes_back_as_it_was(database, document, tmp_path):
    assert load(database, document) == sum(map(len, rows_of(tmp_path / "source.db").values())) > 30
    assert exported(database)["tables"] == document["tables"]


async def test_no_id_is_used_again_even_if_its_row_is_gone(database, document):
    assert document["tables"]["outbox"] == []
    load(database, document)
    letter = Letter(team_id="T1", owner_id="U1", kind="test")
    await database.write(outbox.enqueue, letter)
    assert letter.id == document["last_ids"]["outbox"] + 1


def test_an_export_of_the_first_schema_is_migrated(database, document, tmp_path):
    restore(DUMPS[0], tmp_path / "first.db")
    first = {name: document["tables"][name] for name in rows_of(tmp_path / "first.db")}
    schema = MetaData()
    with closing(Database(f"sqlite:///{tmp_path / 'first.db'}")) as old:
        schema.reflect(old.engine)
    as_it_was = {
        name: [{column.name: row[column.name] for column in schema.tables[name].columns} for row in rows]
        for name, rows in first.items()
    }
    load(database, document | {"revision": DUMPS[0].stem, "tables": as_it_was})
    now = exported(database)
    assert now["revision"] == document["revision"]
    assert now["tables"].items() >= first.items()


def test_a_database_that_holds_data_is_refused(database, document):
    load(database, document)
    with pytest.raises(ImportRefused, match="already holds data"):
        load(database, document)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda document: document["tables"]["person"][0].pop("tz"), "person has the wrong columns: tz"),
        (lambda document: document["tables"]["ha_item"][0].update(created_at="soon"), "ha_item"),
        (lambda document: document["tables"]["person"].extend(document["tables"]["person"]), "person"),
        (lambda document: document["tables"].pop("ha_change"), "ha_change"),
        (lambda document: document.update(revision="9999"), "later Cellbot"),
        (lambda document: document.pop("format"), "not a file that"),
    ],
)
def test_a_damaged_export_is_named_and_nothing_is_stored(database, document, damage, cause):
    empty = exported(database)["tables"]
    damage(document)
    with pytest.raises((ImportRefused, NewerSchema), match=cause):
        load(database, document)
    assert exported(database)["tables"] == empty


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_commands_move_a_database_however_the_shell_saved_the_file(
    monkeypatch, database, database_url, document, tmp_path, encoding
):
    monkeypatch.setattr("bot.logs.start_logging", lambda *_: None)
    written = CliRunner().invoke(app, ["export"], env={"CELLBOT_DATABASE_URL": "sqlite:///source.db"}).stdout
    (tmp_path / "backup.json").write_text(written, encoding=encoding, newline="\r\n")
    result = CliRunner().invoke(app, ["import", "backup.json"], env={"CELLBOT_DATABASE_URL": database_url})
    assert result.exit_code == 0, result.output
    assert exported(database)["tables"] == document["tables"]
