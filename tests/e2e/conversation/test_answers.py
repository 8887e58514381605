import asyncio
import json
import re
from datetime import timedelta
from itertools import pairwise

import pytest

from bot.conversation.exchange import TOKENS_FOR_INSTRUCTIONS_AND_TOOLS
from bot.sandbox import Fault
from bot.sandbox.api import chat as sandbox_chat
from storage.conversations import prune
from tests.support.model_server import Reply
from tests.support.workspace import GENERAL, eventually

LONG = "A first stretch of words. " * 10 + "The very end."


def words_of(messages):
    return "\n".join(
        block["text"] for each in messages for block in each.blocks if block["type"] == "markdown"
    )


async def test_a_dm_is_one_conversation_and_each_thread_another(bot, model, ada):
    model.script("First answer", "Second answer", "Thread answer")
    first = await ada.ask("The word is walrus", containing="First answer")
    await ada.ask("What was it?", containing="Second answer")
    await ada.ask("And here?", thread=first, containing="Thread answer")
    one, two, threaded = model.requests
    assert two.messages[: len(one.messages)] == one.messages
    assert "First answer" in two.text
    assert "walrus" not in threaded.text
    assert "Effort:" in first.text
    assert len(ada.messages(thread=first)) >= 1


async def test_the_top_of_a_dm_grows_in_one_message(bot, model, ada):
    go_on = asyncio.Event()
    model.script(Reply(LONG, hold_midway=go_on))
    growing = await ada.ask("Tell me", containing="A first stretch")
    assert "very end" not in growing.text
    go_on.set()
    await eventually(lambda: "The very end." in growing.text and "Think harder" in growing.buttons)
    assert len(ada.dms("A first stretch")) == 1


async def test_a_mention_is_streamed_in_its_thread(bot, model, ada, sandbox):
    go_on = asyncio.Event()
    model.script(Reply(LONG, hold_midway=go_on, chunk_delay=0.4))
    asked = await ada.say("@cellbot tell me", channel=GENERAL)
    growing = await ada.wait_for_message("A first stretch", channel=GENERAL, thread=asked)
    go_on.set()
    await eventually(lambda: "Think harder" in growing.buttons)
    assert words_of([growing]) == LONG
    assert sandbox.log.calls_to("chat.appendStream")
    assert model.requests[0].messages[-1]["content"].endswith("] tell me")


@pytest.mark.faulty
async def test_an_expired_stream_is_finished_by_edits(bot, model, ada, monkeypatch):
    monkeypatch.setattr(sandbox_chat, "_STREAM_SECONDS", 0.1)
    model.script(Reply(LONG, chunk_delay=0.4))
    growing = await ada.ask("@cellbot tell me", channel=GENERAL, containing="A first stretch")
    await eventually(lambda: "Think harder" in growing.buttons)
    assert words_of([growing]) == LONG


async def test_messages_sent_in_a_rush_are_answered_in_order_and_once(bot, model, ada, sandbox):
    model.respond = lambda request: Reply(f"Echo {request.messages[-1]['content'][-1]}", delay=0.1)
    for number in range(4):
        await ada.say(f"Message {number}")
    await ada.wait_for_dm("Echo 3")
    await sandbox.delivery.redeliver()
    await ada.ask("Message 4", containing="Echo 4")
    assert [words_of([each]) for each in ada.dms("Echo")] == [f"Echo {number}" for number in range(5)]


async def test_a_very_long_answer_arrives_whole_with_no_fence_broken(bot, model, ada):
    table = "| n | square |\n|---|---|\n" + "".join(f"| row{n} | {n * n} |\n" for n in range(400))
    code = "```python\n" + "".join(f"value_{n} = compute({n})\n" for n in range(1000)) + "```"
    text, go_on = f"Here it is.\n\n{table}\n{code}\n\nThat was all.", asyncio.Event()
    assert len(text) > 30_000
    model.script(Reply(text, chunk_size=500, hold_midway=go_on))
    await ada.ask("Everything, please", containing="Here it is")
    go_on.set()
    await ada.wait_for_dm("That was all.")
    parts = [words_of([each]) for each in ada.dms()]
    assert all(part.count("```") % 2 == 0 for part in parts)
    assert re.findall(r"row\d+|value_\d+", "\n".join(parts)) == re.findall(r"row\d+|value_\d+", text)


@pytest.mark.faulty
@pytest.mark.parametrize("repeats", [10, 300])
async def test_refused_blocks_go_once_as_plain_text(bot, model, ada, sandbox, repeats):
    text, go_on = "A stretch of words. " * repeats + "The very end.", asyncio.Event()
    model.script(Reply(text, hold_midway=go_on))
    draft = await ada.ask("Tell me", containing="A stretch")
    sandbox.faults.add("chat.update", Fault.ERROR, error="invalid_blocks")
    go_on.set()
    plain = await ada.wait_for_dm("The very end.")
    assert text in plain.text
    assert not plain.blocks
    assert not draft.blocks
    assert len(ada.dms("A stretch")) == len(model.requests) == 1


async def test_a_models_text_cannot_ping_or_hide_a_link(bot, model, ada):
    text = "Hey <!channel> and @here, see [your bank](https://evil.example) or <https://evil.example|this>. "
    model.script(Reply(text * 3, chunk_size=7, chunk_delay=0.06))
    answer = await ada.ask("@cellbot hi", channel=GENERAL, containing="Effort:")
    assert not answer.pings_everyone
    assert "your bank (https://evil.example)" in words_of([answer])
    assert "<https://evil.example|" not in words_of([answer])


@pytest.mark.parametrize(
    ("reply", "shown"),
    [
        (Reply(""), ["empty answer"]),
        (Reply("", finish_reason="length"), ["length limit"]),
        (Reply("Half an ans", finish_reason="length"), ["Half an ans", "cut off"]),
        (Reply("No such model", status=404), ["alpha/model-a", "No such model"]),
        (Reply(LONG, drop=True), ["A first stretch", "connection"]),
    ],
)
async def test_a_bad_answer_is_named_and_the_conversation_goes_on(bot, model, ada, reply, shown):
    model.script(reply, "Better now")
    answer = await ada.ask("Question", containing=shown[-1])
    assert shown[0] in answer.text
    await ada.ask("Again", containing="Better now")
    assert [each["role"] for each in model.requests[1].messages] == ["system", "user", "assistant", "user"]


async def test_a_message_past_the_limit_is_refused_by_name(bot, model, ada):
    await ada.ask("x" * 12_001, containing="12,000")
    await ada.ask("Hello", containing="Hello from the model")
    assert "xxx" not in model.requests[0].text


async def test_chat_spends_the_allowance_and_guests_have_none(start_chat, model, ada, workspace):
    await start_chat(daily_model_calls=2)
    model.respond = lambda request: Reply(tool_calls=[("ha_list", {})])
    await ada.ask("Go on and on", containing="daily allowance")
    await workspace.add_user("cy", guest=True).ask("Hello", containing="can't use the models here")
    assert len(model.requests) == 2


async def test_history_is_bounded_and_trimmed_in_large_steps(start_chat, model, ada):
    window = TOKENS_FOR_INSTRUCTIONS_AND_TOOLS + 4500
    await start_chat(model="alpha/a", providers={"alpha": model.provider(context_window=window)})
    model.respond = lambda request: f"Answer {len(model.requests)}."
    for number in range(1, 17):
        await ada.ask(f"Message {number} " + "word " * 200, containing=f"Answer {number}.")
    sent = [request.messages for request in model.requests]
    broken = sum(later[: len(earlier)] != earlier for earlier, later in pairwise(sent))
    assert 1 <= broken <= 2
    assert max(map(len, sent)) <= 2 + 2 * 9


async def test_a_context_that_overflows_is_shortened_and_tried_again(bot, model, ada):
    await ada.ask("The word is walrus", containing="Hello from")
    model.script(Reply("This model's maximum context length is 8192 tokens.", status=400), "It fits now")
    await ada.ask("Next", containing="It fits now")
    assert "walrus" not in model.requests[-1].text


async def test_old_conversations_are_pruned(bot, model, ada, sandbox):
    await ada.ask("The word is walrus", containing="Effort")
    assert await bot.services.database.write(prune, sandbox.clock() - timedelta(days=1)) == 0
    assert await bot.services.database.write(prune, sandbox.clock() + timedelta(days=1)) == 1
    await ada.ask("What was it?", containing="Effort")
    assert "walrus" not in model.requests[1].text


@pytest.mark.filterwarnings("ignore::pydantic_ai.exceptions.DeprecatedModelWarning")
@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("openai/gpt-5", b'"effort":"low"', b'"effort":"high"'),
        ("openrouter/openai/gpt-5", b'"effort":"low"', b'"effort":"high"'),
        ("anthropic/claude-opus-4-6", b'"effort":"low"', b'"effort":"high"'),
        ("google/gemini-3-flash-preview", b'"thinking_level": "LOW"', b'"thinking_level": "HIGH"'),
    ],
)
async def test_two_turns_differ_in_their_effort_and_no_other_byte(start_chat, model, ada, name, low, high):
    await start_chat(model=name)
    for level in ("low", "high"):
        await ada.command(f"/think {level}")
        await ada.ask("@cellbot why is the sky blue?", channel=GENERAL, containing=f"Effort: {level}")
    first, second = model.requests
    assert low in first.raw
    assert first.raw.replace(low, high) == second.raw


async def test_think_harder_goes_one_rung_up_for_the_asker_and_repeats_no_tool(bot, model, ada, ben):
    promise = Reply(tool_calls=[("ha_promise", {"text": "Send the deck", "due": "friday"})])
    model.script(promise, "Quick answer", promise, "Deep answer", "Next answer")
    await ada.command("/think low")
    quick = await ada.ask("@cellbot file the deck", channel=GENERAL, containing="Effort:")
    assert "Only the person who asked" in (await ben.tap(quick, "Think harder")).text
    await ada.tap(quick, "Think harder", wait=False)
    deep = await ada.wait_for_message("Effort: medium", channel=GENERAL, after=quick)
    assert "Deep answer" in deep.text
    assert model.requests[2].raw == model.requests[1].raw.replace(b'effort":"low"', b'effort":"medium"')
    assert "already" in (await ada.tap(quick, "Think harder")).text
    assert (await ada.command("/hyperactive")).text.count("Send the deck") == 1

    await ada.ask("@cellbot thanks", thread=ada.messages(GENERAL)[0], containing="Next answer")
    history = json.dumps(model.requests[-1].messages)
    assert "Deep answer" in history
    assert "Quick answer" not in history


async def test_the_highest_rung_has_no_think_harder(bot, ada):
    assert not (await ada.ask("max effort: why?", containing="Effort: high")).buttons
