import gc
import os
import re

import pytest

from storage.database import Database
from storage.migrate import migrate
from tests.support.databases import TEMPLATES, fresh_database
from tests.support.shortcuts import take_shortcuts

pytest_plugins = ["tests.support.delays", "tests.support.judging"]


def pytest_configure():
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a lease, a deadline or a rate limit."""
    return (yield) + 1


def pytest_collection_modifyitems(items):
    """The longest test starts first, so that no run ends with a wait for it alone."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/faults/"))


def pytest_collection_finish():
    """As `cellbot run` does: what the imports made stays, and each collection would walk all of it."""
    gc.freeze()
    take_shortcuts()


def pytest_sessionfinish():
    TEMPLATES.close()
    gc.collect()
    gc.freeze()  # pytest would collect ten times more.


@pytest.fixture
def database_url(request, tmp_path):
    """A new, empty database: PostgreSQL if TEST_POSTGRES_URL names a server, else SQLite."""
    would_be_migrated = bool({"database", "start_bot"} & {*request.fixturenames})
    with fresh_database(tmp_path, has_schema=would_be_migrated) as url:
        yield url


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    migrate(database.engine)
    yield database
    database.close()


@pytest.fixture(autouse=True)
def _nothing_from_this_machine(monkeypatch, tmp_path):
    """A developer's own settings, keys and data stay out of the tests."""
    for name in os.environ:
        if re.search("^(CELLBOT|SLACK|TYPESAFE|EFFORTLESS|CLOUDFLARE)_|_API_KEY$|_BASE_URL$", name):
            monkeypatch.delenv(name)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)
