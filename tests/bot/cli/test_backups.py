import json
import logging
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text
from typer.testing import CliRunner

from bot.cli.main import app
from cells.stored_values import VALUE_CHECKS
from storage.database import Database
from storage.tables import metadata
from storage.transfer import holds_data
from tests.simulation.world import World
from tests.support.releases import DUMPS, restore


def cellbot(url, *arguments):
    return CliRunner().invoke(app, arguments, env={"CELLBOT_DATABASE_URL": url})


@pytest.fixture
def source(monkeypatch, tmp_path):
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)
    return restore(DUMPS[-1], tmp_path / "source.db")


@pytest.fixture
def backup(source):
    assert cellbot(source, "export", "keep.json").exit_code == 0
    return Path("keep.json")


def refused_export(url, backup, target=None):
    before = backup.read_bytes()
    result = cellbot(url, "export", target or backup.name)
    assert result.exit_code == 1
    assert backup.read_bytes() == before
    assert not list(Path().glob(".cellbot-export*"))
    return result.stderr


def test_a_mistyped_path_makes_no_database_and_keeps_the_backup(backup):
    assert "no Cellbot database at sqlite:///typo/sorce.db" in refused_export(
        "sqlite:///typo/sorce.db", backup
    )
    assert not Path("typo").exists()


def test_a_database_that_cellbot_never_used_is_not_exported(backup, database_url):
    assert "no Cellbot database" in refused_export(database_url, backup)


def test_an_empty_database_replaces_no_backup(backup, database, database_url):
    assert "is empty" in refused_export(database_url, backup)
    assert cellbot(database_url, "export", "new.json").exit_code == 0


@pytest.mark.parametrize("damage", ["DROP TABLE storm_call", "UPDATE ha_item SET options = '[oops'"])
def test_a_read_error_keeps_the_backup_and_leaves_no_fragment(source, backup, damage):
    with closing(Database(source)) as database, database.engine.begin() as connection:
        connection.execute(text(damage))
    assert "Can't read the database" in refused_export(source, backup)
    refused_export(source, backup, "new.json")
    assert not Path("new.json").exists()


def test_a_file_that_must_not_or_cannot_be_written_is_named(source, backup):
    assert "the database itself" in refused_export(source, backup, "source.db")
    assert "no/such.json: No such file" in refused_export(source, backup, "no/such.json")


def test_a_replaced_backup_keeps_its_links(source, backup):
    items = json.loads(backup.read_text())["tables"]["ha_item"]
    backup.write_text("old")
    Path("latest.json").symlink_to(backup)
    assert cellbot(source, "export", "latest.json").exit_code == 0
    assert json.loads(backup.read_text())["tables"]["ha_item"] == items


@pytest.mark.parametrize(
    ("table", "column", "value", "cause"),
    [
        ("ha_item", "number", "three", 'has "three" as its number, which is not a whole number'),
        ("ha_item", "number", 10**30, "can't be stored"),
        ("ha_item", "id", 1, "can't be stored"),
        ("ha_item", "status", "finished", 'has "finished" as its status'),
        ("ha_item", "text", None, "has null as its text"),
        ("ha_item", "paused", "maybe", 'has "maybe" as its paused'),
        ("ha_item", "options", "yes", 'has "yes" as its options'),
        ("ha_item", "options", None, "has null as its options"),
        ("ha_item", "repeat", "weekly", 'has "weekly" as its repeat'),
        ("ha_item", "due_at", "2027-01-31T09:00", 'has "2027-01-31T09:00" as its due_at'),
        ("ha_item", "tz", "Europe", 'has "Europe" as its tz'),
        ("person", "tz", "Mars/X", 'has "Mars/X" as its tz, which is not a time zone'),
        ("ha_profile", "work_hours", "mornings", 'has "mornings" as its work_hours'),
        ("storm_call", "panel_id", 99, "can't be stored"),
    ],
)
def test_a_bad_value_is_refused_by_its_row(backup, database, database_url, table, column, value, cause):
    document = json.loads(backup.read_text())
    document["tables"][table][1][column] = value
    backup.write_text(json.dumps(document))
    result = cellbot(database_url, "import", backup.name)
    assert result.exit_code == 1
    assert f"Row 2 of {table} {cause}" in result.stderr
    assert not holds_data(database.engine)


def test_what_days_of_use_have_stored_passes_the_checks(source, database_url):
    World("sqlite:///used.db", days=4, seed=1, filings_a_day=1).run()
    assert cellbot("sqlite:///used.db", "export", "used.json").exit_code == 0
    result = cellbot(database_url, "import", "used.json")
    assert result.exit_code == 0, result.stderr


def test_every_check_names_a_column():
    columns = {str(column) for table in metadata.tables.values() for column in table.columns}
    assert VALUE_CHECKS.keys() <= columns
