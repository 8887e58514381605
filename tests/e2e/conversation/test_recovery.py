import asyncio

import pytest

from bot import app
from bot.sandbox import Fault
from tests.support.model_server import Reply
from tests.support.workspace import GENERAL, eventually

ANSWER = "A first stretch of words. " * 10 + "The very end."
PROMISE = Reply(tool_calls=[("ha_promise", {"text": "Send the deck", "due": "in 3 days"})])


async def test_a_turn_survives_a_kill_with_no_tool_repeated_and_one_answer(
    spawn_bot, chat_settings, model, ada
):
    settings = chat_settings | {"slack": {"timeout_seconds": 2}}
    model.script(PROMISE, Reply(ANSWER, hold_midway=asyncio.Event()), ANSWER)
    bot = await spawn_bot(**settings)
    draft = await ada.ask("File the deck", containing="A first stretch", timeout=90)
    await bot.kill()
    await spawn_bot(**settings)
    await ada.wait_for_dm("The very end.", timeout=90)
    assert "The very end." in draft.text
    assert model.requests[2].raw == model.requests[1].raw
    assert len(ada.dms("A first stretch")) == len(ada.dms("Promise #")) == 1


async def test_a_stop_hands_a_streamed_turn_to_the_next_process(start_chat, model, ada, monkeypatch):
    monkeypatch.setattr(app, "GRACE_SECONDS", 0.1)
    model.script(Reply(ANSWER, hold_midway=asyncio.Event()), ANSWER)
    bot = await start_chat()
    draft = await ada.ask("@cellbot tell me", channel=GENERAL, containing="A first stretch")
    await bot.stop()
    await start_chat()
    await eventually(lambda: "The very end." in draft.text and "Effort" in draft.text)


@pytest.mark.faulty
@pytest.mark.parametrize(("method", "channel"), [("chat.postMessage", None), ("chat.startStream", GENERAL)])
async def test_a_draft_whose_reply_was_lost_is_found_again(bot, model, ada, sandbox, method, channel):
    go_on = asyncio.Event()
    model.script(Reply(ANSWER, hold_midway=go_on))
    sandbox.faults.add(method, Fault.LOST_REPLY)
    draft = await ada.ask("@cellbot tell me", channel=channel)
    go_on.set()
    await eventually(lambda: "The very end." in draft.text)
    assert len(sandbox.log.calls_to(method)) == 1


async def test_a_slow_turn_keeps_its_lease_against_a_second_process(start_chat, model, ada, workspace):
    settings = {"slack": {"timeout_seconds": 2}}
    await start_chat(**settings)
    await start_chat(**settings)
    await workspace.connected(2)
    model.script(Reply("Slow answer", delay=6), "Quick answer")
    await ada.say("One")
    await model.wait_for_requests(1)
    await ada.ask("Two", containing="Quick answer")
    assert len(model.requests) == 2
    assert "Slow answer" in model.requests[1].text
