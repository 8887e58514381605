"""Saves a used database, and a DM, for later releases to open: python -m tests.storage.releases.record"""

import asyncio
import json
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.app import running_bot
from storage.migrate import stored_revision
from tests.support.bot import credentials_of, settings_for_tests
from tests.support.company import company
from tests.support.model_server import ModelServer
from tests.support.panel_models import TWO_SEATS, PanelModels
from tests.support.workspace import GENERAL, Workspace

HERE = Path(__file__).parent
MONDAY = datetime(2036, 1, 14, 15, tzinfo=UTC)
"""Far ahead, since the sandbox's clock only moves on."""
COMMANDS = (
    "/hyperactive goal quarter Launch in Köln --why growth",
    "/hyperactive goal week Ship the beta --parent 1 --follow-up every weekday at 9",
    "/hyperactive promise send Sam the deck tomorrow --to Sam --goal 2",
    "/hyperactive decide Use SQLite --revisit in a month",
    "/hyperactive decision 5 revise Use PostgreSQL",
    "/hyperactive ask Pay the $4,000 invoice? --recommend yes --stakes low",
    "/hyperactive ask @ben Which room? --options Red,Green",
    "/hyperactive promise water the plants",
    "/hyperactive done plants",
    "/adaptive mode once",
    "/think high",
)


async def use_the_bot(workspace, models):
    ada = workspace.user("ada")
    for command in COMMANDS:
        await ada.command(command)
    await ada.ask("What is a beta?", containing="Hello")
    PanelModels(models)
    await ada.command(f"/storm Should we ship on Friday? {TWO_SEATS}", channel=GENERAL)
    await ada.wait_for_message("Ship on Monday", channel=GENERAL)
    workspace.clock.advance(timedelta(days=1))
    nudge = await ada.wait_for_dm("send Sam the deck")
    await asyncio.sleep(3)
    return nudge


async def record():
    async with company() as firm, ModelServer() as models:
        firm.sandbox.clock.move_to(MONDAY)
        settings = settings_for_tests(
            database_url=firm.database_url, model="alpha/model-a", providers={"alpha": models.provider()}
        )
        async with running_bot(settings, credentials_of(firm.sandbox), firm.sandbox.clock):
            await Workspace(firm.sandbox).connected()
            nudge = await use_the_bot(Workspace(firm.sandbox), models)
        with firm.database.engine.connect() as connection:
            revision = stored_revision(connection)
        with closing(sqlite3.connect(firm.database.engine.url.database)) as stored:
            (HERE / f"{revision}.sql").write_text("\n".join(stored.iterdump()) + "\n", encoding="utf-8")
        posted = json.dumps({"ts": nudge.ts, "blocks": nudge.blocks}, ensure_ascii=False)
        (HERE / f"{revision}.json").write_text(posted + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(record())
