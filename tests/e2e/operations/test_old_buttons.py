"""What waited for a tap in an export of schema 0019 still does what its message says, once."""

import json
import re
from contextlib import closing
from datetime import timedelta

import pytest

from cells.stored_values import VALUE_CHECKS
from storage.database import Database
from storage.migrate import migrate
from storage.transfer import export_lines, import_all
from tests.storage.releases.record import ENDED
from tests.support.agents import Agent, free_port
from tests.support.bot import all_sent
from tests.support.model_server import ModelServer
from tests.support.panel_models import PanelModels
from tests.support.releases import dump_of, posted_with, restore, show_again
from tests.support.workspace import GENERAL, eventually

DUMP = dump_of("0019")
EXPORT = DUMP.with_suffix(".export.json")


def tables_of(database):
    return json.loads("\n".join(export_lines(database.reading_engine)))["tables"]


def test_the_export_and_the_database_open_to_the_same_rows(database, tmp_path):
    stored = sum(map(len, json.loads(EXPORT.read_bytes())["tables"].values()))
    assert import_all(database.engine, EXPORT.read_bytes(), VALUE_CHECKS) == stored
    with closing(Database(restore(DUMP, tmp_path / "old.db"))) as old:
        migrate(old.engine)
        assert tables_of(database) == tables_of(old)


@pytest.fixture
async def models():
    async with ModelServer() as server:
        yield PanelModels(server)


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
async def old(start_bot, sandbox, database_url, models, port):
    """Starts the bot on the export. `old(name)` is a message that the release posted."""
    export = EXPORT.read_text(encoding="utf-8").replace(
        posted_with(DUMP)["link_origin"], models.server.origin
    )
    notes = sandbox.client("U0ADA").upload("notes.txt", b"Renew the lease.")
    export = re.sub(r"\bF[0-9A-F]{12}\b", notes.id, export)  # Slack keeps files, and a new sandbox has none.
    with closing(Database(database_url)) as database:
        import_all(database.engine, export.encode(), VALUE_CHECKS)
    sandbox.clock.move_to(ENDED)
    shown = {name: show_again(sandbox, DUMP, name) for name in posted_with(DUMP)["messages"]}
    await all_sent(await start_bot(**models.settings(), agents={"port": port}))
    return shown.get


async def tap_twice(person, message, label, **options):
    stale = message.frozen()
    await person.tap(message, label, **options)
    await person.tap(stale, label, **options)


async def listed(person):
    return (await person.command("/hyperactive list")).text


@pytest.mark.parametrize(
    ("name", "who", "label", "whose_list", "words", "due"),
    [
        ("sentence", "ada", "File it", "ada", "walrus", "Wed 16 Jan"),
        ("model's change", "ada", "Do it", "ada", "renew the lease", "Fri 18 Jan"),
        ("model's card", "ada", "Send it", "ben", "Lunch at noon?", ""),
        ("agent's proposal", "ada", "Send the request", "ben", "feed the okapi", "5 Feb"),
        ("offer", "ben", "File it", "ben", "Send the minutes", "Wed 16 Jan"),
        ("taken offer", "ben", "File it", "ben", "Order the chairs", "Thu 17 Jan"),
    ],
)
async def test_a_proposal_is_filed_once(old, workspace, name, who, label, whose_list, words, due):
    await tap_twice(workspace.user(who), old(name), label)
    assert due in old(name).text
    assert (await listed(workspace.user(whose_list))).count(words) == 1


@pytest.mark.parametrize(
    ("name", "who", "words"), [("sentence", "ada", "walrus"), ("offer", "ben", "Send the minutes")]
)
async def test_a_proposal_that_is_turned_down_stays_so(old, workspace, name, who, words):
    person, stale = workspace.user(who), old(name).frozen()
    await person.tap(old(name), "No thanks")
    await person.tap(stale, "File it")
    assert words not in await listed(person)


async def test_an_offer_moves_its_item_and_a_choice_closes_only_the_one_picked(old, ben):
    await tap_twice(ben, old("offer to move"), "Move")
    assert "Fri 18 Jan 2036, 12:00" in (await ben.command("/hyperactive show 10")).text
    await tap_twice(ben, old("choice"), "Mark done", near="plumber")
    still_open = await listed(ben)
    assert ("plumber" in still_open, "notary" in still_open) == (False, True)


async def test_a_goal_offer_moves_its_item(old, ben):
    await ben.tap(old("goal offer"), "Move to goal")
    assert "Goal: Ship the beta" in (await ben.command("/hyperactive show 12")).text


async def test_a_noticed_promise_is_tracked_once(old, ben):
    stale = old("noticed promise").frozen()
    assert "Wed 16 Jan" in (await ben.tap(old("noticed promise"), "Track it")).text
    await ben.tap(stale, "Track it", wait=False)
    assert (await listed(ben)).count("Push the zebra fix") == 1


async def test_a_channels_reminder_is_set_up_beside_the_stored_one(old, workspace, ada):
    await ada.tap(old("channel reminder"), "Set it up")
    workspace.clock.move_to(ENDED + timedelta(days=2, hours=4))
    await ada.wait_for_message("the demo", channel=GENERAL)
    workspace.clock.move_to(ENDED + timedelta(days=2, hours=23))
    await ada.wait_for_message("the retro", channel=GENERAL)


async def test_a_large_panel_runs(old, models, ada):
    await ada.tap(old("large panel"), "Run the panel")
    await eventually(lambda: "Ship on Monday" in old("large panel").text)
    assert len(models.asked("report")) == 16


async def test_a_models_panel_starts_once_with_its_file(old, models, ada):
    await tap_twice(ada, old("model's panel"), "Start it")
    assert (await ada.command("/storm list")).text.count("Raise the price?") == 1
    assert "Renew the lease." in (await eventually(lambda: models.asked("report")))[0].text


async def test_an_agents_token_reads_the_answer_to_its_card(old, port, ada):
    await ada.tap(old("agent's card"), "Hold")
    agent = Agent(f"http://127.0.0.1:{port}/mcp", posted_with(DUMP)["agent_token"])
    assert (await agent.call("wait_for", card=12, seconds=5))["answer"] == "Hold"


async def test_what_teammates_shared_goes_on(old, workspace, ada, ben):
    await ben.tap(old("request"), "Accept")
    owed = (await ada.command("/hyperactive list @ben")).text
    assert all(words in owed for words in ("update the runbook", "review the budget", "draft the agenda"))
    assert "signed lease" in (await ben.command("/hyperactive show 5")).text
    assert "Deploy on Tuesdays" in (await ada.command("/hyperactive decisions #general")).text
    await ben.tap(old("poll"), "Vote", near="Carnitas")
    await eventually(lambda: "2 votes" in old("poll").text)


async def test_a_check_in_is_skipped(old, ben):
    assert "Skip today" not in (await ben.tap(old("check-in"), "Skip today")).buttons


async def test_time_off_and_an_opt_out_are_kept(old, workspace):
    chitra = workspace.user("chitra")
    filed = await chitra.command("/hyperactive promise water the ferns --due jan 22")
    assert "I'll remind you" in filed.text
    assert "22 Jan" not in filed.text.partition("I'll remind you")[2]
