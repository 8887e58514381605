"""What an earlier schema stored opens whole, and the buttons posted with it still work."""

import json
from contextlib import closing
from datetime import timedelta

import pytest

from bot.sandbox.messages import Message
from bot.sandbox.wire import BOT_USER_ID
from storage.database import Database
from storage.migrate import migrate
from tests.storage.releases.record import MONDAY
from tests.support.releases import DUMPS, restore, rows_of


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def dump(request):
    return request.param


@pytest.fixture
def database_url(dump, tmp_path):
    return restore(dump, tmp_path / "old.db")


def test_every_stored_value_is_still_there(database_url, tmp_path):
    before = rows_of(tmp_path / "old.db")
    with closing(Database(database_url)) as database:
        migrate(database.engine)
    after = rows_of(tmp_path / "old.db")
    assert len(before["ha_item"]) >= 9
    for table, rows in before.items():
        assert all(old.items() <= new.items() for old, new in zip(rows, after[table], strict=True)), table


async def test_the_items_are_shown_and_an_old_button_works(start_bot, sandbox, dump, ada, ben):
    sandbox.clock.move_to(MONDAY + timedelta(days=1, minutes=1))
    posted = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    sandbox.workspace.messages.put(
        Message(ada.dm, BOT_USER_ID, "", json.dumps(posted["blocks"]), ts=posted["ts"])
    )
    [nudge] = ada.dms()
    await start_bot()

    overview = (await ada.command("/hyperactive")).text
    for words in (
        "Launch in Köln",
        "Ship the beta",
        "send Sam the deck",
        "Use PostgreSQL",
        "$4,000",
        "Which room?",
    ):
        assert words in overview
    assert "Use SQLite" in (await ada.command("/hyperactive show 5")).text
    assert "Which room?" in (await ben.command("/hyperactive")).text

    await ada.tap(nudge, "Done", near="send Sam the deck")
    assert "send Sam the deck" not in (await ada.command("/hyperactive")).text
