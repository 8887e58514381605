"""A cheaper model for low effort and a stronger one for high, the provider's cache, and what was saved."""

import asyncio
import json
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from bot.cli.main import app
from tests.support.model_server import ModelServer, Reply
from tests.support.panel_models import TWO_SEATS, PanelModels
from tests.support.workspace import GENERAL

TIERS = {"low_model": "small", "high_model": "alpha/large"}
PRICES = {
    "small": {"input": 1, "output": 4},
    "usual": {"input": 2, "output": 8, "cached_input": 0.2},
    "large": {"input": 10, "output": 40, "cached_input": 1},
}
KEPT = "kept, as the cached conversation is worth more"


@pytest.fixture
async def model():
    async with ModelServer(lambda request: f"From {request.model}.") as server:
        yield server


@pytest.fixture
def start(start_bot, model, jev):
    async def start(effortless, **provider):
        return await start_bot(
            model="alpha/usual",
            providers={"alpha": model.provider(**provider), "tiny": model.provider(context_window=4096)},
            effortless={"judge_timeout_seconds": 30} | effortless,
        )

    return start


@pytest.fixture
def ask(ada, jev, model):
    """Gives the answer's text, when the judge says `effort` and the model reports `usage`."""

    async def ask(effort, text="Why is the okapi striped?", **usage):
        jev.effort, mark = effort, f"Reply {len(model.requests)}."
        model.script(Reply(mark, **usage))
        await ada.ask(text, containing="Effort:")
        return (await ada.wait_for_dm(mark)).text

    return ask


def sent(model):
    return [(request.model, request.body.get("reasoning_effort")) for request in model.requests]


async def test_by_default_one_model_answers_and_is_not_named(start, ask, model):
    await start({}, effort_carrier="reasoning_effort")
    assert "Answered by" not in await ask("low") + await ask("high")
    assert sent(model) == [("usual", "low"), ("usual", "high")]


async def test_think_harder_climbs_the_models_though_none_takes_an_effort(start, jev, model, ada):
    await start(TIERS)
    jev.effort = "low"
    answer = await ada.ask("Why is the okapi striped?", containing="Answered by alpha/small")
    for name in ("usual", "large"):
        await ada.tap(answer, "Think harder", wait=False)
        answer = await ada.wait_for_dm(f"Answered by alpha/{name}")
    assert "Think harder" not in json.dumps(answer.blocks)
    assert sent(model) == [("small", None), ("usual", None), ("large", None)]
    assert "That picks the model alpha/small" in (await ada.command("/think low")).text
    status = (await ada.command("/effortless status")).text
    assert "Low effort goes to alpha/small, medium to alpha/usual, and high to alpha/large." in status
    assert "changes nothing" not in status


async def test_a_panel_keeps_its_models(start, model, ada):
    PanelModels(model)
    await start(TIERS)
    await ada.command("/think low")
    await ada.command(f"/storm Should we ship on Friday? {TWO_SEATS}", channel=GENERAL, wait=False)
    await ada.wait_for_message("Recommendation", channel=GENERAL, timeout=60)
    assert {request.model for request in model.requests} == {"usual"}


async def test_a_conversation_that_outgrows_the_cheaper_model_loses_nothing(start, ask, model):
    await start({"low_model": "tiny/small"})
    assert "Answered by tiny/small" in await ask("low", "Remember the word quagga, would you?")
    await ask("medium", "Why " + "oh why " * 600 + "is the okapi striped?")
    answer = await ask("low")
    assert "Answered by alpha/usual" in answer and "too long for tiny/small" in answer
    assert "quagga" in model.requests[-1].text


LONG = {"input_tokens": 20_000, "cached_tokens": 19_000}


@pytest.mark.parametrize("prices", [PRICES, {}], ids=["priced", "unpriced"])
async def test_a_step_down_waits_until_its_saving_has_paid_for_the_cache(start, ask, model, prices):
    await start({}, effort_carrier="reasoning_effort", prices=prices)
    # Reading afresh costs as much as 4,500 tokens of output, and each step down would save 2,000.
    await ask("high", output_tokens=2000, **LONG)
    answers = [await ask("low", output_tokens=2000, **LONG) for _ in range(3)]
    assert [KEPT in answer for answer in answers] == [True, True, False]
    assert "effortless picked low" in answers[0]
    assert [effort for _, effort in sent(model)] == ["high", "high", "high", "low"]


async def test_the_cache_keeps_the_model_only_where_it_is_worth_more(start, ask, model):
    await start(TIERS, prices=PRICES)
    await ask("medium", **LONG)
    assert KEPT in await ask("low", **LONG)
    await ask("high", **LONG)
    await ask("low")  # The large model's cache costs as much to read as the small model's input.
    assert [name for name, _ in sent(model)] == ["usual", "usual", "large", "small"]


async def test_nothing_waits_for_a_cache_that_is_absent_or_cold_or_overruled(start, ask, model, sandbox, ada):
    await start({}, effort_carrier="reasoning_effort")
    await ask("high", input_tokens=20_000)
    await ask("low", **LONG)
    await ask("high", **LONG)
    await ask("high", "effort: low. Why is it striped?", **LONG)
    await ask("high", **LONG)
    sandbox.clock.advance(timedelta(minutes=6))
    await ask("low", **LONG)
    await ada.command("/think high")
    await ask("low", **LONG)
    await ada.command("/think auto")
    await ask("low")
    assert [effort for _, effort in sent(model)] == ["high", "low"] * 4


async def test_slack_and_the_terminal_show_the_cost_of_each_level_and_the_saving(
    start, ask, model, ada, database_url, monkeypatch
):
    await start(TIERS, effort_carrier="reasoning_effort", prices=PRICES)
    await ask("high", input_tokens=1000, output_tokens=1100, reasoning_tokens=1000)
    await ask("low", input_tokens=1000, output_tokens=150, reasoning_tokens=50)
    assert model.requests[0].body["stream_options"] == {"include_usage": True}
    text = (await ada.command("/effortless")).text
    # At high, the second would have cost what the first did: 1,000 × $10 + 1,100 × $40, a million.
    assert "50 an answer · $0.0016" in text and "1,000 an answer · $0.0540" in text
    assert "saved about $0.0524 and took about 950 fewer reasoning tokens" in text
    assert "priced as if alpha/large had read and written it" in text

    model.script(Reply("Again.", input_tokens=1000, output_tokens=1100, reasoning_tokens=1000))
    await ada.tap(await ada.wait_for_dm("Reply 1."), "Think harder", wait=False)
    await ada.wait_for_dm("Effort: medium")
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    environment = {
        "CELLBOT_DATABASE_URL": database_url,
        "CELLBOT_MODEL": "alpha/usual",
        "CELLBOT_EFFORTLESS": json.dumps(TIERS),
        "CELLBOT_PROVIDERS__ALPHA__BASE_URL": model.url,
        "CELLBOT_PROVIDERS__ALPHA__PRICES": json.dumps(PRICES),
    }

    async def usage(*flags):
        return (await asyncio.to_thread(CliRunner().invoke, app, ["usage", *flags], env=environment)).stdout

    rows = [line.split() for line in (await usage()).splitlines()]
    assert ["low", "1", "1", "1,000", "150", "50", "$0.0016"] in rows
    saving = json.loads(await usage("--by-effort", "--json"))["saving"]
    assert saving["dollars"] == pytest.approx(0.054 - 0.0108 - 0.0016)


async def test_published_prices_serve_without_a_table(start_bot, ask, model, ada, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    monkeypatch.setenv("OPENAI_API_KEY", "test-key")
    await start_bot(
        model="openai/gpt-4o", effortless={"low_model": "gpt-4o-mini", "judge_timeout_seconds": 30}
    )
    await ask("low", input_tokens=1000, output_tokens=1000)
    assert f"saved about ${(2.5 + 10 - 0.15 - 0.6) / 1000:.4f}." in (await ada.command("/effortless")).text


async def test_no_saving_is_claimed_without_prices_or_reasoning_tokens(start, ask, ada):
    await start(TIERS)
    await ask("low")
    text = (await ada.command("/effortless")).text
    assert "No saving can be estimated yet" in text and "$" not in text


async def test_a_stronger_model_with_no_key_is_named_only_when_it_is_needed(start, ask, jev, ada):
    await start({"high_model": "anthropic/claude-sonnet-4-5"})
    assert "Answered by alpha/usual" in await ask("low")
    jev.effort = "high"
    await ada.ask("Why is the okapi striped, really?", containing="“anthropic” has no key")
    assert "Your verdicts" in (await ada.command("/effortless")).text
