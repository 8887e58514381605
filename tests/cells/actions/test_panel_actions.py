import asyncio
import json
import sys
from contextlib import aclosing
from pathlib import Path

import pytest

from cells.actions.action import AlreadyDone, Caller
from cells.actions.core import Core, CoreSettings
from cells.actions.storm.panels import NewPanel, OnePanel, PanelRange, list_panels, run_panel, start_panel
from cells.actions.storm.verdicts import Adoption, adopt_verdict
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.outbox import count_open
from tests.support.model_server import ModelServer
from tests.support.panel_models import VERDICT, PanelModels

ADA, BO = Actor("T1", "U0ADA"), Actor("T1", "U0BO")
ASKED = {"question": "Ship on Friday?", "seats": ("operations", "support")}


@pytest.fixture
async def settings():
    async with ModelServer() as server:
        yield PanelModels(server).settings() | {"embedded": {"enabled": False}, "daily_model_calls": 4}


@pytest.fixture
async def core(settings, database):
    async with aclosing(Core(CoreSettings(**settings), database)) as core:
        yield core


async def test_a_promise_a_card_a_panel_and_its_verdict_need_no_slack(settings, database_url):
    script = Path(__file__).with_name("without_slack.py")
    process = await asyncio.create_subprocess_exec(
        sys.executable, script, database_url, json.dumps(settings), stdout=asyncio.subprocess.PIPE
    )
    seen = json.loads((await process.communicate())[0])
    assert seen["items"] == [
        ["promise", "Send the deck"],
        ["card", "Which day?"],
        ["decision", VERDICT["recommendation"]],
    ]
    assert (seen["answer"], seen["panel"]) == ("Fri", "done")
    assert "cells" in seen["packages"]
    assert not {"slack_sdk", "slack_bolt", "bot"} & set(seen["packages"])


async def test_a_panel_that_is_not_posted_is_charged_all_the_same(core):
    await start_panel(core, ADA, NewPanel(**ASKED, is_posted=False))
    assert await core.database.read(count_open) == 0
    with pytest.raises(Refusal, match="daily allowance"):
        await start_panel(core, ADA, NewPanel(**ASKED, is_posted=False))


async def test_a_panel_that_is_not_charged_is_posted_all_the_same(core):
    for _ in range(2):
        await start_panel(core, ADA, NewPanel(**ASKED, is_charged=False))
    assert await core.database.read(count_open) == 2


async def test_a_request_that_arrives_twice_starts_one_panel(core):
    caller = Caller(ADA.team_id, ADA.user_id, once_key="V1")
    await start_panel(core, caller, NewPanel(**ASKED))
    with pytest.raises(AlreadyDone):
        await start_panel(core, caller, NewPanel(**ASKED))
    assert len((await list_panels(core, ADA, PanelRange(count=5))).panels) == 1


async def test_a_question_with_half_an_emoji_is_stored_without_it(core):
    panel = await start_panel(core, ADA, NewPanel(question="Ship? \ud83d", seats=("ops \ud83d", "support")))
    assert panel.question.encode().startswith(b"Ship?")


async def test_a_verdict_is_adopted_once_and_only_by_those_who_can_see_it(core):
    panel = await start_panel(core, ADA, NewPanel(**ASKED, channel="C1"))
    record = await run_panel(core, ADA, OnePanel(panel=panel.id))
    with pytest.raises(AttributeError):
        record.panel.state = "stopped"
    with pytest.raises(Refusal, match="no panel"):
        await adopt_verdict(core, BO, Adoption(panel=panel.id))
    adoption = Adoption(panel=panel.id, channel="C1")
    assert [(await adopt_verdict(core, BO, adoption)).is_new for _ in range(2)] == [True, False]
