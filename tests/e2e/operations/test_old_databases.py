"""What an earlier schema stored opens whole, and the buttons posted with it still work."""

import json
from contextlib import closing
from itertools import product

import pytest

from bot.sandbox.messages import SandboxMessage
from bot.sandbox.wire import BOT_USER_ID
from bot.slack.blocks import actions, button
from storage.database import Database
from storage.migrate import migrate
from storage.tables.hyperactive import SHARED_WORDS
from tests.storage.releases.record import ENDED
from tests.support.bot import all_sent
from tests.support.releases import DUMPS, restore, rows_of, show_again


@pytest.fixture(params=DUMPS, ids=lambda dump: dump.stem)
def dump(request):
    return request.param


@pytest.fixture
def database_url(dump, tmp_path):
    return restore(dump, tmp_path / "old.db")


def test_every_stored_value_is_still_there(dump, database_url, tmp_path):
    before = rows_of(tmp_path / "old.db")
    with closing(Database(database_url)) as database:
        migrate(database.engine)
    after = rows_of(tmp_path / "old.db")
    shared = {row["id"]: row for row in after["ha_shared"]}
    assert shared
    for side in filter(lambda row: row["shared_id"], after["ha_item"]):
        assert (side["text"], side["options"]) == ("", "[]")
        if "ha_shared" not in before:
            side |= {name: shared[side["shared_id"]][name] for name in SHARED_WORDS}
    assert len(before["ha_item"]) >= 9
    if dump.stem == "0019":  # `test_old_buttons` taps each proposal in its new form.
        for proposal, column in product(before["chat_proposal"], ("tool", "arguments", "item_id")):
            del proposal[column]
    for table, rows in before.items():
        assert all(old.items() <= new.items() for old, new in zip(rows, after[table], strict=True)), table


async def test_the_items_are_shown_and_an_old_button_works(start_bot, sandbox, dump, ada, ben):
    sandbox.clock.move_to(ENDED)
    nudge = show_again(sandbox, dump, "nudge")
    await all_sent(await start_bot())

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


async def test_a_card_between_teammates_is_answered_by_its_old_button(start_bot, sandbox, tmp_path, ada, ben):
    card = next(row for row in rows_of(tmp_path / "old.db")["ha_item"] if row["teammate_id"] == ada.id)
    green = button("Green", "ha.answer#1", f"{card['id']}.{card['revision']} 1")
    blocks = json.dumps([actions(green, block_id=f"ha.pulse/{card['id']}/buttons")])
    sandbox.clock.move_to(ENDED)
    sandbox.workspace.messages.put(SandboxMessage(ben.dm, BOT_USER_ID, "", blocks, ts="1.000001"))
    [old] = ben.dms()
    await all_sent(await start_bot())

    await ben.tap(old, "Green")
    assert "Which room?" in (await ada.wait_for_dm("answered *Green*")).text


async def test_the_old_log_undoes_a_question_on_both_sides(start_bot, sandbox, ada, ben):
    sandbox.clock.move_to(ENDED)
    await all_sent(await start_bot())

    assert "Taken back" in (await ada.command("/hyperactive undo 7")).text
    assert "Which room?" not in (await ben.command("/hyperactive")).text
