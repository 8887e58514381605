import pytest

from storage.database import Database
from storage.migrate import migrate
from tests.support.databases import fresh_database


@pytest.fixture
def database_url(tmp_path):
    """A new, empty database: PostgreSQL if TEST_POSTGRES_URL names a server, else SQLite."""
    with fresh_database(tmp_path) as url:
        yield url


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    migrate(database.engine)
    yield database
    database.close()
