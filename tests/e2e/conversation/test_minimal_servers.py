"""Servers that speak only a little of Chat Completions."""

import json

import pytest

from tests.support.model_server import Reply

PROMISE = {"name": "ha_promise", "arguments": json.dumps({"text": "Send the deck", "due": "friday"})}
OVERFLOW = "request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it"


def whole(**message):
    return Reply(body={"choices": [{"message": message}]})


async def test_a_server_that_cannot_stream_is_asked_once_a_round(bot, model, ada):
    calls = [{"id": name, "function": call} for name, call in [("a", PROMISE), ("b", {"name": "ha_list"})]]
    model.script(whole(tool_calls=calls), whole(content="<think>Hm.</think>All set."))
    answer = await ada.ask("Note that down", containing="Effort:")
    assert answer.text.startswith("All set.")
    assert ada.dms("Promise #")
    _, second = model.requests
    assert [each["tool_call_id"] for each in second.messages if each["role"] == "tool"] == ["a", "b"]


async def test_usage_is_neither_asked_for_nor_needed(bot, model, ada):
    model.respond = lambda request: (
        Reply(status=400) if "stream_options" in request.body else Reply("Plain enough", sends_usage=False)
    )
    await ada.ask("Hello", containing="Plain enough")


@pytest.mark.parametrize(
    "refusal",
    [
        Reply("registry.ollama.ai/library/gemma3:latest does not support tools", status=400),
        Reply('"auto" tool choice requires --enable-auto-tool-choice', status=400),
        Reply(body={"detail": [{"loc": ["body", "tools"], "msg": "Extra inputs"}]}, status=422),
    ],
)
async def test_a_model_that_refuses_tools_answers_without_them(start_chat, model, ada, refusal):
    await start_chat(daily_model_calls=1)
    model.respond = lambda request: refusal if "tools" in request.body else "Good luck with it."
    answer = await ada.ask("I owe Sam the deck Friday", containing="Good luck")
    await ada.wait_for_dm("No tools")
    assert "deck" in (await ada.wait_for_dm(after=answer)).text
    assert "ha_" not in model.requests[-1].text


async def test_another_rejection_is_named_and_keeps_the_tools(bot, model, ada):
    model.script(Reply(body={"detail": "Unknown field reasoning_effort"}, status=400))
    await ada.ask("Hello", containing="Unknown field reasoning_effort")
    assert len(model.requests) == 1


@pytest.mark.parametrize(
    "words", [f"```json\n{json.dumps(PROMISE)}\n```", f"Sure, I'll call {json.dumps(PROMISE)} for you."]
)
async def test_a_call_written_as_text_is_named_and_one_tap_still_files(bot, model, ada, words):
    model.script(words)
    answer = await ada.ask("I owe Sam the deck Friday", containing="wrote a tool call as text")
    assert (await ada.wait_for_dm("deck", after=answer)).buttons
    assert not ada.dms("Promise #")


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        (Reply("<think>Let me ponder"), "still thinking"),
        (Reply("<think>Let me ponder", finish_reason="length"), "length limit"),
        (whole(content="<think>Let me ponder"), "still thinking"),
        (Reply("Let me ponder.\n</think>\n\nWednesday."), "Wednesday."),
        (Reply("Qwen ends with `</think>`, and\n```\n</think>\n```"), "Qwen ends with"),
    ],
)
async def test_thinking_never_passes_for_the_answer(bot, model, ada, reply, shown):
    model.script(reply, "Better now")
    answer = await ada.ask("Question", containing=shown)
    await ada.ask("Again", containing="Better now")
    assert "ponder" not in answer.text + model.requests[1].text


async def test_an_overflow_in_llama_cpps_words_shortens_the_history(bot, model, ada):
    await ada.ask("The word is walrus", containing="Hello from")
    model.respond = lambda request: Reply(OVERFLOW, status=400) if "walrus" in request.text else "It fits now"
    await ada.ask("Next", containing="It fits now")
