import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from storage.migrate import NewerSchema, migrate, stored_revision
from storage.tables import metadata


def test_the_migrations_build_exactly_the_tables_in_the_code(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_every_row_has_its_team_and_its_owner_unless_it_is_everybodys():
    unowned = {
        table.name for table in metadata.sorted_tables if not {"team_id", "owner_id"} <= {*table.c.keys()}
    }
    assert unowned == {
        "person",
        "ha_watched_channel",
        "ha_channel_round",
        "ha_channel_digest_page",
        "ha_decision_log",
        "model_usage",
        "audit_entry",
    }


def test_a_database_from_a_later_release_is_refused_and_left_alone(database):
    with database.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(NewerSchema, match="9999"):
        migrate(database.engine)
    with database.engine.connect() as connection:
        assert stored_revision(connection) == "9999"
