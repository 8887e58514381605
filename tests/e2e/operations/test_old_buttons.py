"""What waited for a tap in a release's export still does what its message says, once."""

import json
import re
from contextlib import closing
from datetime import timedelta
from functools import cache
from tempfile import TemporaryDirectory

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

RELABELLED = {("0033", "model's change"): "File it"}
since_0033 = pytest.mark.parametrize("dump", [dump_of("0033")], ids=["0033"])


@pytest.fixture(params=["0019", "0033"])
def dump(request):
    return dump_of(request.param)


def tables_of(database):
    return json.loads("\n".join(export_lines(database.reading_engine)))["tables"]


@cache
def migrated_export(dump):
    """Importing an old export runs the migrations, which take longer than any of these tests."""
    with TemporaryDirectory() as folder, closing(Database(f"sqlite:///{folder}/old.db")) as database:
        import_all(database.engine, dump.with_suffix(".export.json").read_bytes(), VALUE_CHECKS)
        return "\n".join(export_lines(database.reading_engine))


def test_the_export_and_the_database_open_to_the_same_rows(dump, database, tmp_path):
    export = dump.with_suffix(".export.json").read_bytes()
    stored = sum(map(len, json.loads(export)["tables"].values()))
    assert import_all(database.engine, export, VALUE_CHECKS) == stored
    with closing(Database(restore(dump, tmp_path / "old.db"))) as old:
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
async def old(dump, start_bot, sandbox, database_url, models, port):
    """Starts the bot on the export. `old(name)` is a message that the release posted."""
    export = migrated_export(dump).replace(posted_with(dump)["link_origin"], models.server.origin)
    notes = sandbox.client("U0ADA").upload("notes.txt", b"Renew the lease.")
    export = re.sub(r"\bF[0-9A-F]{12}\b", notes.id, export)  # Slack keeps files, and a new sandbox has none.
    with closing(Database(database_url)) as database:
        import_all(database.engine, export.encode(), VALUE_CHECKS)
    sandbox.clock.move_to(ENDED)
    shown = {name: show_again(sandbox, dump, name) for name in posted_with(dump)["messages"]}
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
async def test_a_proposal_is_filed_once(dump, old, workspace, name, who, label, whose_list, words, due):
    label = RELABELLED.get((dump.stem, name), label)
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


async def test_an_agents_token_reads_the_answer_to_its_card(dump, old, port, ada):
    await ada.tap(old("agent's card"), "Hold")
    agent = Agent(f"http://127.0.0.1:{port}/mcp", posted_with(dump)["agent_token"])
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


@since_0033
async def test_notes_are_filed_once_beside_the_stored_ones(old, workspace, ben):
    chitra = workspace.user("chitra")
    await tap_twice(chitra, old("notes"), "Send and file 2")
    assert (await listed(ben)).count("Archive the old boards") == 1
    assert "Order the banners" in (await chitra.command("/hyperactive meeting launch sync")).text
    assert "the blue ones" in (await chitra.command("/hyperactive show 1")).text
    assert "on-call rota" in (await chitra.command("/hyperactive between @ben")).text


@since_0033
async def test_a_request_is_handed_over_once_and_one_to_several_is_undone(old, workspace, ada, ben):
    chitra = workspace.user("chitra")
    await tap_twice(chitra, old("hand-over"), "Hand it over")
    await chitra.tap(old("several"), "Undo")
    adas, bens = await listed(ada), await listed(ben)
    assert (adas.count("Order the banners"), bens.count("Order the banners")) == (1, 0)
    assert "survey" not in adas + bens


@since_0033
async def test_a_hidden_poll_closes_at_its_time_and_a_blocker_stands(old, workspace, ben):
    assert "staging is down" in (await ben.command("/hyperactive checkin blockers #general")).text
    await ben.tap(old("hidden poll"), "Vote", near="Assam")
    workspace.clock.move_to(ENDED + timedelta(days=3))
    assert "Assam" in (await workspace.user("chitra").wait_for_dm("Tea or coffee?")).text
    await eventually(
        lambda: "Vote" not in old("hidden poll").buttons and "2 votes" in old("hidden poll").text
    )
