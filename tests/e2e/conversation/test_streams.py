"""Streams that end badly, from the model and to Slack."""

import asyncio

import pytest

from bot.conversation import replies
from bot.sandbox import Fault
from tests.support.model_server import Reply
from tests.support.workspace import GENERAL, eventually

LONG = "A first stretch of words. " * 10 + "The very end."
PROMISE = [("ha_promise", {"text": "Send the deck", "due": "in 3 days"})]


@pytest.mark.filterwarnings("ignore::pydantic_ai.exceptions.DeprecatedModelWarning")
@pytest.mark.parametrize(
    "name",
    [
        "alpha/model-a",
        "openai/gpt-5",
        "openrouter/openai/gpt-5",
        "anthropic/claude-opus-4-6",
        "google/gemini-3-flash-preview",
    ],
)
async def test_only_a_stream_with_no_finish_reason_is_marked(start_chat, model, ada, name):
    await start_chat(model=name)
    model.script(Reply(LONG, ends_after=4), LONG)
    cut = await ada.ask("Tell me", containing="Effort")
    assert "A first stretch" in cut.text
    assert ":warning:" in cut.text
    whole = await ada.ask("go on", containing="Effort")
    assert "The very end." in whole.text
    assert ":warning:" not in whole.text


async def test_half_a_call_is_not_made_but_a_whole_one_is(bot, model, ada):
    model.script(Reply(tool_calls=PROMISE, ends_after=2), Reply(tool_calls=PROMISE, ends_after=3), "Filed.")
    await ada.ask("Note that", containing="broke off before it had answered")
    assert not ada.dms("Promise #")
    await ada.ask("Again", containing="Filed.")
    assert ada.dms("Promise #")


@pytest.mark.parametrize(
    ("opening", "limit"), [("Words. ", "LONGEST_ANSWER"), ("<think>", "LONGEST_RESPONSE")]
)
async def test_an_endless_stream_is_stopped(bot, model, ada, monkeypatch, opening, limit):
    monkeypatch.setattr(replies, limit, 12_000)
    model.script(Reply(opening + "again and " * 100, chunk_size=200, endless=True), "Better now")
    await ada.ask("Tell me", containing="over 12,000 characters and was still going")
    await eventually(lambda: model.in_flight == 0)
    await ada.ask("Again", containing="Better now")


async def test_somebody_of_another_organisation_gets_a_stream_and_one_whole_answer(
    start_chat, model, workspace, sandbox
):
    await start_chat(outsiders_may_spend=True)
    cy, go_on = workspace.add_user("cy", team_id="T0OTHER"), asyncio.Event()
    model.script(Reply(LONG, hold_midway=go_on))
    await cy.ask("@cellbot tell me", channel=GENERAL, containing="A first stretch")
    (start,) = sandbox.log.calls_to("chat.startStream")
    assert start.arguments["recipient_team_id"] == "T0OTHER"
    go_on.set()
    await cy.wait_for_message("The very end.", channel=GENERAL)
    assert sum("A first stretch" in each.text for each in cy.messages(GENERAL)) == len(model.requests) == 1


@pytest.mark.faulty
@pytest.mark.parametrize(
    "methods", [["chat.stopStream"], ["chat.stopStream", "chat.delete"], ["chat.startStream"]]
)
async def test_the_answer_arrives_whichever_call_slack_refuses(bot, model, ada, sandbox, methods):
    for method in methods:
        sandbox.faults.add(method, Fault.ERROR, times=None, error="restricted_action")
    go_on = asyncio.Event()
    model.script(Reply(LONG, hold_midway=go_on))
    await ada.ask("@cellbot tell me", channel=GENERAL, containing="A first stretch")
    go_on.set()
    assert LONG in (await ada.wait_for_message("Effort", channel=GENERAL)).text
