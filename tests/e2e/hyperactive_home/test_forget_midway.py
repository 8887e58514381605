"""`forget` while a model or a judge is still at work for the person."""

import asyncio
import json

import pytest

from cells.actions.language import acting
from cells.actions.people import account, forgetting
from cells.kit.actor import Actor
from storage.forget import owned_tables, rows_of
from tests.support.judging import write_skill
from tests.support.model_server import ModelServer, Reply
from tests.support.panel_models import TWO_SEATS, PanelModels
from tests.support.workspace import GENERAL, eventually


@pytest.fixture
async def server():
    async with ModelServer() as server:
        yield server


async def tables_left(bot, person):
    """Stops the bot first, so that all it had under way has ended."""
    key = (bot.services.slack.identity.team_id, person.id)
    await bot.stop()
    with bot.services.database.transaction() as session:
        return {table.name for table in owned_tables() if rows_of(session, table, *key)}


async def test_a_running_panel_stores_nothing_more_and_its_calls_still_count(start_bot, server, ada, ben):
    models, later = PanelModels(server), asyncio.Event()
    models.report = Reply("A view.", hold=later)
    bot = await start_bot(**models.settings(), daily_model_calls=4)
    await ada.command(f"/storm Ship it? {TWO_SEATS}", channel=GENERAL, wait=False)
    await ben.wait_for_message("Ship it?", channel=GENERAL)
    await eventually(lambda: server.in_flight == 2)
    await ada.forget()
    later.set()
    await eventually(lambda: server.in_flight == 0)

    await ada.wait_for_message("This panel was withdrawn.", channel=GENERAL)
    assert "you have 1 left" in (await ada.command(f"/storm Again? {TWO_SEATS}")).text
    assert await tables_left(bot, ada) == {"allowance"}
    assert models.asked("verdict") == []


async def test_a_running_turn_files_and_stores_nothing_more(start_bot, server, ada):
    later = asyncio.Event()
    server.script(Reply(tool_calls=[("ha_promise", {"text": "send the deck"})], hold=later))
    bot = await start_bot(model="alpha/model-a", providers={"alpha": server.provider()})
    await ada.say("I owe Sam the deck")
    await eventually(lambda: server.in_flight == 1)
    await ada.forget()
    later.set()
    await eventually(lambda: server.in_flight == 0)

    assert await tables_left(bot, ada) == {"allowance"}
    assert len(server.requests) == 1


def with_model(server):
    return {"model": "alpha/model-a", "providers": {"alpha": server.provider()}}


@pytest.mark.parametrize("by_command", [True, False])
async def test_notes_that_are_being_read_are_not_kept(start_bot, server, ada, by_command):
    notes, later = "I'll call the clinic tomorrow", asyncio.Event()
    found = {
        "actions": [{"quote": notes, "task": "call the clinic", "owner": "", "due": ""}],
        "decisions": [],
    }
    server.script(Reply(json.dumps(found), hold=later))
    bot = await start_bot(**with_model(server))
    if by_command:
        await ada.command(f"/hyperactive notes - {notes}", wait=False)
    else:
        await ada.shortcut("Action items", await ada.say(f"- {notes}", channel=GENERAL), wait=False)
    await eventually(lambda: server.in_flight == 1)
    await ada.forget()
    later.set()
    await ada.wait_for_message("I kept none of it")
    assert await tables_left(bot, ada) == {"allowance"}


@pytest.mark.parametrize("by_an_admin", [False, True])
@pytest.mark.parametrize("is_adaptive", [False, True])
async def test_a_message_whose_effort_is_being_judged_is_not_kept_and_reaches_no_model(
    start_bot, server, jev, ada, by_an_admin, is_adaptive
):
    patient = {"fallback_backend": "none", "judge_timeout_seconds": 30}
    adaptive = {"timeout_seconds": 30, "mode": "always" if is_adaptive else "off"}
    bot = await start_bot(**with_model(server), effortless=patient, adaptive=adaptive)
    jev.hang()
    await ada.say("Explain how the clinic could treat my illness")
    await jev.wait_for_requests(1 + is_adaptive)
    if by_an_admin:
        await account.forget_leaver(bot.services.core, Actor(bot.services.slack.identity.team_id, ada.id))
    else:
        await ada.forget()
    jev.hold.set()
    assert (await tables_left(bot, ada), server.requests) == (set(), [])


@pytest.mark.parametrize("command", ["/switchyard", "/adaptive choose"])
async def test_a_task_that_is_being_judged_is_not_kept(start_bot, jev, ada, tmp_path, command):
    write_skill(tmp_path, "release", "Cut a release.")
    write_skill(tmp_path, "falcon", "Our tool.")
    skills = {"skills_dir": tmp_path, "switchyard": {"shipped_skills": False}}
    bot = await start_bot(**skills, adaptive={"timeout_seconds": 30})
    jev.hang()
    await ada.command(f"{command} write to the clinic", wait=False)
    await jev.wait_for_requests(1)
    await ada.forget()
    jev.hold.set()
    await ada.wait_for_message("I kept none of it")
    assert await tables_left(bot, ada) == set()


async def test_an_answer_that_is_streaming_is_ended(start_bot, server, ada):
    later = asyncio.Event()
    server.script(Reply("The okapi is a fine animal. " * 20, hold_midway=later))
    await start_bot(**with_model(server))
    await ada.say("@cellbot tell me about animals", channel=GENERAL)
    draft = await ada.wait_for_message("okapi")
    await ada.forget()
    assert draft.source.is_streaming
    later.set()
    await eventually(lambda: not draft.source.is_streaming)


async def test_undo_between_the_steps_of_a_deletion_finds_nothing(start_bot, ada, monkeypatch):
    monkeypatch.setattr(forgetting, "ROWS_A_STEP", 4)
    bot, pauses, go_on = await start_bot(), [], asyncio.Event()
    for number in range(6):
        await ada.command(f"/hyperactive promise call supplier {number}")

    async def give_way():
        pauses.append(None)
        if len(pauses) == 2:
            await go_on.wait()

    monkeypatch.setattr(bot.services.database, "give_way", give_way)
    await ada.tap(await ada.command("/hyperactive forget"), "Delete everything", wait=False)
    await eventually(lambda: len(pauses) == 2)
    answer = await ada.command("/hyperactive undo")
    go_on.set()
    assert "nothing to undo" in answer.text


async def test_a_sentence_in_a_command_that_is_being_read_is_not_kept(start_bot, ada, monkeypatch):
    bot, reading, later, plan_for = await start_bot(), asyncio.Event(), asyncio.Event(), acting.plan_for

    async def slowly(wishes):
        reading.set()
        await later.wait()
        return await plan_for(wishes)

    monkeypatch.setattr(acting, "plan_for", slowly)
    await ada.command("/hyperactive move the clinic visit to friday", wait=False)
    await reading.wait()
    await ada.forget()
    later.set()
    await ada.wait_for_message("I kept none of it")
    assert await tables_left(bot, ada) == set()
