"""Saves a used database, its export and its posted buttons, for later releases to open.

python -m tests.storage.releases.record
"""

import asyncio
import json
import sqlite3
from contextlib import asynccontextmanager, closing
from dataclasses import asdict
from datetime import UTC, datetime, timedelta
from pathlib import Path

from bot.app import running_bot
from storage.migrate import stored_revision
from storage.transfer import export_lines
from tests.support.agents import Agent
from tests.support.bot import credentials_of, settings_for_tests
from tests.support.company import company
from tests.support.model_server import ModelServer, Reply
from tests.support.panel_models import TWO_SEATS, PanelModels
from tests.support.workspace import GENERAL, Workspace

HERE = Path(__file__).parent
MONDAY = datetime(2036, 1, 14, 15, tzinfo=UTC)
"""Far ahead, since the sandbox's clock only moves on."""
ENDED = MONDAY + timedelta(days=1, minutes=10)
"""Soon after the recording's last moment."""
LARGE_LINEUP = ",".join(f"model-{letter}" for letter in "abcd")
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


async def work_as_a_team(workspace):
    ada, ben, chitra = map(workspace.user, ("ada", "ben", "chitra"))
    await ada.command("/hyperactive request @ben update the runbook by friday")
    await ben.tap(await ben.command("/hyperactive show 2"), "Accept")
    await ada.command("/hyperactive request @ben review the budget by thursday")
    await ben.command("/hyperactive promise draft the agenda by thursday --to @ada")
    await ben.command("/hyperactive tell 4")
    await ben.command("/hyperactive wait the signed lease --chase friday")
    await chitra.command("/hyperactive away jan 21 to jan 23")
    await chitra.command("/hyperactive unwatch me")
    await ben.command("/hyperactive decide Deploy on Tuesdays --why fewer outages --share #general")
    await ben.command("/hyperactive checkin #general every tuesday at 3:02pm --ask What is new?")
    await ben.command("/hyperactive remind #general about the retro every friday at 2pm")
    await ben.command("/hyperactive ask #general Pizza or tacos? --options Margherita,Carnitas")
    poll = await ben.wait_for_message("Pizza or tacos?", channel=GENERAL)
    await chitra.tap(poll, "Vote", near="Carnitas")
    workspace.clock.advance(timedelta(minutes=3))
    return {
        "request": await ben.command("/hyperactive show 3"),
        "decision": await ada.wait_for_message("Deploy on Tuesdays", channel=GENERAL),
        "poll": poll,
        "check-in": await ben.wait_for_dm("Time for the check-in"),
    }


async def let_an_agent_ask(ada, ben, agent):
    await agent.call("ha_ask", question="Deploy build 88?", options=["Ship", "Hold"])
    await agent.call("ha_request", who=f"<@{ben.id}>", text="feed the okapi", due="in 3 weeks")
    return {
        "agent's card": await ada.wait_for_dm("Deploy build 88?"),
        "agent's proposal": await ada.wait_for_dm("feed the okapi"),
    }


async def let_a_model_propose(ada, ben, models):
    async def proposal(shown, call, **message):
        models.script(Reply(tool_calls=[call]), f"That takes your tap ({len(models.requests)}).")
        ending = f"({len(models.requests)})"
        await ada.say("please see to this", **message)
        await ada.wait_for_dm(ending)
        return await ada.wait_for_dm(shown)

    models.respond = lambda request: "Noted."
    notes = {"files": {"notes.txt": b"Renew the lease."}}
    seats = ["operations: the deploy window", "support: the queue"]
    panel = {"question": "Raise the price?", "seats": seats, "sources": [f"{models.origin}/prices"]}
    await ada.command(
        f"/storm Move the office? {TWO_SEATS} --seat legal --seat finance --lineup {LARGE_LINEUP}",
        channel=GENERAL,
    )
    return {
        "large panel": await ada.wait_for_message("model calls", channel=GENERAL),
        "sentence": await ada.ask("I owe Kim the walrus tomorrow", containing="File this promise?"),
        "channel reminder": await ada.ask(
            "remind #general about the demo on thursday at 2pm", containing="Shall"
        ),
        "model's card": await proposal(
            "Lunch at noon?", ("ha_ask", {"question": "Lunch at noon?", "who": ben.id})
        ),
        "model's change": await proposal(
            "renew the lease", ("ha_promise", {"text": "renew the lease", "due": "friday"}), **notes
        ),
        "model's panel": await proposal("Start this panel?", ("storm_panel", panel), **notes),
    }


async def speak_plainly(ben):
    await ben.command("/hyperactive goal month Ship the beta")
    await ben.command("/hyperactive watch", channel=GENERAL)
    await ben.wait_for_message("asked me to watch", channel=GENERAL)
    for text in ("call the plumber", "call the notary", "sign the nda"):
        await ben.command(f"/hyperactive promise {text}")
    taken = await ben.ask("I'll order the chairs on thursday", containing="File this promise?")
    before_the_tap = taken.frozen()
    await ben.tap(taken, "File it")
    return {
        "taken offer": before_the_tap,
        "offer": await ben.ask("I'll send the minutes tomorrow", containing="File this promise?"),
        "offer to move": await ben.ask("nda needs to be done by friday noon", containing="Move this"),
        "choice": await ben.ask("done with the call", containing="Which one"),
        "goal offer": await ben.command("/hyperactive promise invite beta testers tomorrow"),
        "noticed promise": await ben.ask(
            "The cache key is wrong. I'll push the zebra fix tomorrow",
            channel=GENERAL,
            containing="Track this",
        ),
    }


async def delegate(workspace):
    ada, ben, chitra = map(workspace.user, ("ada", "ben", "chitra"))
    notes = "Launch sync\n- Ben to order the banners by Friday\n- We decided to keep the beta free"
    await chitra.tap(await chitra.ask(notes, containing="Launch sync"), "Send and file 2")
    await chitra.command("/hyperactive comment 1 the blue ones")
    await chitra.command("/hyperactive star 1")
    await chitra.command("/hyperactive raise @ben the on-call rota")
    await chitra.command("/hyperactive met @ben")
    await chitra.ask("on fridays i finish at 1", containing="13:00")
    await chitra.command("/hyperactive promise pay the rent every first and third monday --warn 1 day")
    await chitra.command(
        "/hyperactive poll #general Tea or coffee? --options Assam,Java --closes friday at noon --hidden"
    )
    poll = await ada.wait_for_message("Tea or coffee?", channel=GENERAL)
    await ada.tap(poll, "Vote", near="Assam")
    await chitra.command("/hyperactive checkin #random every friday at 9 --members @ben")
    answer = await ada.command("/hyperactive checkin answer #general The importer\nBlocker: staging is down")
    await ada.tap(answer, "Share it")
    await chitra.open_home()
    return {
        "several": await chitra.command("/hyperactive request @ada @ben fill in the survey by friday"),
        "notes": await chitra.ask(
            "Retro\n- Ben to archive the old boards by Friday\n- I'll book the room tomorrow",
            containing="Retro",
        ),
        "hand-over": await chitra.ask("hand #1 to Ada", containing="over to"),
        "hidden poll": poll,
        "digest": await ben.wait_for_message("staging is down", channel=GENERAL),
    }


@asynccontextmanager
async def bot_of(firm, **overrides):
    settings = settings_for_tests(database_url=firm.database_url, **overrides)
    async with running_bot(settings, credentials_of(firm.sandbox), firm.sandbox.clock) as bot:
        await Workspace(firm.sandbox).connected()
        yield bot
        await asyncio.sleep(3)  # The outbox empties.


async def record():
    async with company() as firm, ModelServer() as models:
        firm.sandbox.clock.move_to(MONDAY)
        workspace = Workspace(firm.sandbox)
        ada, ben = workspace.user("ada"), workspace.user("ben")
        chat = {"model": "alpha/model-a", "providers": {"alpha": models.provider()}}
        async with bot_of(firm, **chat, allowed_models=["alpha/model-*"], agents={"port": 0}):
            named = {"nudge": await use_the_bot(workspace, models)}
            named |= await work_as_a_team(workspace)
            agent = await Agent.of(ada)
            named |= await let_an_agent_ask(ada, ben, agent)
            named |= await let_a_model_propose(ada, ben, models)
        async with bot_of(firm, embedded={"enabled": True}) as bot:
            await bot.services.embedded.load()
            named |= await speak_plainly(ben)
            named |= await delegate(workspace)
        workspace.assert_no_violations()

        with firm.database.engine.connect() as connection:
            revision = stored_revision(connection)
        with closing(sqlite3.connect(firm.database.engine.url.database)) as stored:
            write(f"{revision}.sql", stored.iterdump())
        write(f"{revision}.export.json", export_lines(firm.database.reading_engine))
        posted = {
            "agent_token": agent.token,
            "link_origin": models.origin,
            "messages": {name: asdict(shown.source) for name, shown in named.items()},
        }
        write(f"{revision}.json", [json.dumps(posted, ensure_ascii=False, indent=1)])


def write(name, lines):
    (HERE / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(record())
