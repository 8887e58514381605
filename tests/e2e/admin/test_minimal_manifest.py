import re

import pytest
import yaml

from bot.doctor.checks import run_checks
from bot.doctor.findings import Health
from bot.manifest import OPTIONAL_SCOPES, load_manifest
from bot.sandbox import Sandbox
from bot.sandbox.faults import Fault
from bot.slack.letters import queue_message
from bot.slack.message import notice
from cells.kit.actor import Actor
from tests.docs.reference import DOCS
from tests.support.bot import environment_for, settings_for_tests
from tests.support.model_server import ModelServer
from tests.support.panel_models import TWO_SEATS, PanelModels
from tests.support.workspace import GENERAL, eventually


@pytest.fixture
async def sandbox():
    sandbox = Sandbox(load_manifest(minimal=True), rate_limits=False)
    await sandbox.start()
    yield sandbox
    await sandbox.stop()


def scopes_of(manifest):
    return manifest["oauth_config"]["scopes"]["bot"]


def test_the_docs_give_a_reason_for_exactly_the_manifests_scopes():
    page = (DOCS / "operating/scopes.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z_:.]+)` \| (Yes|No) \| .{20,} \|$", page, re.MULTILINE)
    assert sorted(scope for scope, _ in rows) == sorted(scopes_of(load_manifest()))
    assert {scope for scope, is_minimal in rows if is_minimal == "No"} == OPTIONAL_SCOPES


async def test_it_reads_nothing_of_a_channel_or_a_file(cellbot):
    manifest = yaml.safe_load((await cellbot("manifest", "--minimal", "--url", "https://bot.example")).stdout)
    reading = {scope for scope in scopes_of(manifest) if scope.endswith((":read", ":history"))}
    assert reading == {"app_mentions:read", "dnd:read", "im:history", "users:read"}
    events = manifest["settings"]["event_subscriptions"]["bot_events"]
    assert [event for event in events if event.startswith(("message.", "member", "channel"))] == [
        "message.im"
    ]


async def test_the_doctor_finds_no_fault(sandbox, ada, database_url, monkeypatch):
    for name, value in environment_for(sandbox).items():
        if name.startswith("SLACK_"):
            monkeypatch.setenv(name, value)
    findings = {
        each.subject: each async for each in run_checks(settings_for_tests(database_url=database_url), ada.id)
    }
    in_slack = ("Scopes", "Views", "File input", "Read-back", "Stream", "Upload", "Download", "Deleting")
    assert [subject for subject in in_slack if findings[subject].health is Health.FAULT] == []
    assert "files:read" in findings["Scopes"].detail


async def test_reminders_exports_and_panels_work(start_bot, ada):
    async with ModelServer() as server:
        await start_bot(**PanelModels(server).settings())
        assert "send the deck" in (await ada.command("/hyperactive promise send the deck")).text
        assert "Your export is in our DM" in (await ada.command("/hyperactive export")).text
        await ada.command(f"/storm Should we ship on Friday? {TWO_SEATS}", channel=GENERAL, wait=False)
        await ada.wait_for_message("Recommendation", channel=GENERAL, timeout=60)


@pytest.mark.faulty
async def test_what_reads_names_the_scope_that_it_lacks(start_bot, ada, ben):
    async with ModelServer() as server:
        await start_bot(model="a/b", providers={"a": server.provider()})
        assert "channels:history" in (await ada.command("/hyperactive watch", channel=GENERAL)).text
        assert (
            "channels:read" in (await ada.command("/hyperactive decide Use X --share", channel=GENERAL)).text
        )
        root = await ben.say("The export is slow", channel=GENERAL)
        await ada.ask("@cellbot summarise", thread=root, containing="lacks the scope channels:history")
        await ada.say("What does this say?", files={"notes.txt": b"okapi"})
        await ada.wait_for_dm("lacks the scope files:read")
        assert "lacks the scope files:read" in (await ada.shortcut("Storm this", root)).text
        await ada.submit()
        await eventually(
            lambda: any("scope channels:history" in each.text for each in ada.messages(GENERAL)[1:]),
            explain=lambda: repr(ada.messages(GENERAL)),
        )


@pytest.mark.faulty
async def test_a_post_in_doubt_is_not_held_for_a_history_that_cannot_be_read(start_bot, sandbox, ada):
    services = (await start_bot()).services
    sandbox.faults.add("chat.postMessage", Fault.ERROR, error="internal_error")
    actor = Actor(services.slack.identity.team_id, ada.id)
    await services.database.write(queue_message, actor, notice("Hello, channel"), channel=GENERAL)
    await ada.wait_for_message("Hello, channel", channel=GENERAL)
