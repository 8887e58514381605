"""A cell written from the "Add a cell" example of release 10715e3 still runs."""

import asyncio
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from bot import app
from bot.app import running_bot
from bot.load_settings import load_settings
from bot.manifest import load_manifest
from bot.sandbox import Sandbox
from bot.services import Services
from bot.slack.commands import CommandTable, Subcommand
from bot.slack.letters import LetterKind
from bot.slack.message import Message, notice
from bot.slack.requests import Command
from bot.slack.router import Router
from cells.kit.errors import Refusal
from cells.kit.settings import Section
from storage.outbox import enqueue
from storage.tables.outbox import Letter
from tests.support.bot import TEST_SETTINGS, credentials_of
from tests.support.workspace import Workspace


class TallySettings(Section):
    limit: int = 2


def create_table(session):
    # Not a `Row`, which would join the schema of every other test.
    session.execute(text("CREATE TABLE tally (team_id TEXT, owner_id TEXT, is_told BOOLEAN)"))


def add_one(session, actor):
    owner = {"team": actor.team_id, "owner": actor.user_id}
    total = session.scalar(text("SELECT count(*) FROM tally WHERE owner_id = :owner"), owner) + 1
    if total > TallySettings().limit:
        raise Refusal("That is too many.")
    session.execute(text("INSERT INTO tally VALUES (:team, :owner, FALSE)"), owner)
    return total


tally = SimpleNamespace(add_one=add_one)


# Word for word as the release's docs gave it. Never edit it to make the test pass.
def install(router: Router, services: Services) -> None:
    async def count(command: Command, _text: str) -> Message:
        total = await services.database.write(tally.add_one, command.actor)
        return notice(f"That makes {total}.")

    router.command(CommandTable("/tally", "Counts things.", Subcommand("", "", "Add one", count), []))


class CountedLetter(LetterKind):
    def draw(self, session, letter):
        return notice("Somebody has been counting.")


def owe_letters(session):
    untold = text("UPDATE tally SET is_told = TRUE WHERE NOT is_told RETURNING team_id, owner_id")
    for team_id, owner_id in session.execute(untold).all():
        enqueue(session, Letter(team_id=team_id, owner_id=owner_id, kind="counted"))


@pytest.fixture
def may_speak():
    return asyncio.Event()


@pytest.fixture
async def workspace(database, database_url, monkeypatch, may_speak):
    install_features = app.install_features

    def install_with_tally(router, services):
        async def tick():
            if may_speak.is_set():
                await services.database.write(owe_letters)

        install_features(router, services)
        install(router, services)
        services.letters.register("counted", CountedLetter())
        services.background.every(0.05, tick)

    monkeypatch.setattr(app, "install_features", install_with_tally)
    await database.write(create_table)
    manifest = load_manifest()
    manifest["features"]["slash_commands"].append({"command": "/tally", "description": "Counts things"})
    sandbox = Sandbox(manifest, rate_limits=False)
    await sandbox.start()
    workspace = Workspace(sandbox)
    try:
        settings = load_settings(database_url=database_url, **TEST_SETTINGS)
        async with running_bot(settings, credentials_of(sandbox), sandbox.clock):
            await workspace.connected()
            yield workspace
    finally:
        await sandbox.stop()
    workspace.assert_no_violations()


async def test_it_counts_for_each_person_refuses_and_speaks_first(workspace, may_speak):
    ada, ben = workspace.user("ada"), workspace.user("ben")

    assert "That makes 1." in (await ada.command("/tally")).text
    assert "That makes 2." in (await ada.command("/tally")).text
    assert "That is too many." in (await ada.command("/tally")).text
    assert "That makes 1." in (await ben.command("/tally")).text
    assert "Add one" in (await ben.command("/tally help")).text

    may_speak.set()
    await ben.wait_for_dm(containing="Somebody has been counting.")
