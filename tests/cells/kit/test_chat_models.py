import asyncio
import json

import pytest
from pydantic import ValidationError
from pydantic_ai import Agent, ModelRequest
from pydantic_ai.direct import model_request, model_request_stream
from pydantic_ai.exceptions import ModelAPIError

from cells.kit.chat_models import ChatModels, ModelSettings, pacing
from cells.kit.effort import Effort
from cells.kit.errors import Refusal
from tests.support.model_server import ModelServer, Reply

pytestmark = pytest.mark.filterwarnings("ignore::pydantic_ai.exceptions.DeprecatedModelWarning")

QUESTION = [ModelRequest.user_text_prompt("Hi", instructions="Be brief.")]


@pytest.fixture
async def server(monkeypatch):
    monkeypatch.setattr(pacing, "FIRST_BACKOFF_SECONDS", 0.01)
    async with ModelServer() as server:
        for variable, value in server.vendor_environment().items():
            monkeypatch.setenv(variable, value)
        yield server


@pytest.fixture
async def open_model(server):
    catalogs = []

    async def open_model(name="alpha/model-a", **table):
        catalogs.append(ChatModels(ModelSettings(model=name, providers={"alpha": server.provider(**table)})))
        return await catalogs[-1].open()

    yield open_model
    for catalog in catalogs:
        await catalog.aclose()


async def ask(chat, effort=None):
    return await model_request(chat.model, QUESTION, model_settings=chat.request_settings(effort))


async def stream(chat, effort=None):
    async with model_request_stream(
        chat.model, QUESTION, model_settings=chat.request_settings(effort)
    ) as events:
        async for _ in events:
            pass
        return events.get()


def catalog(**settings):
    providers = {"alpha": {"base_url": "http://127.0.0.1:1/v1"}}
    return ChatModels(ModelSettings(providers=providers, **settings), also_allowed=["model-b", None])


@pytest.mark.parametrize(
    ("asked", "resolved"),
    [
        (None, "alpha/model-a"),
        ("model-b", "alpha/model-b"),
        (" Alpha/model-b ", "alpha/model-b"),
        ("meta/llama-4", "alpha/meta/llama-4"),
        ("ollama/qwen3:8b", "ollama/qwen3:8b"),
    ],
)
def test_names_resolve(asked, resolved):
    models = catalog(model="alpha/model-a", allowed_models=["meta/llama-4", "ollama/*"])
    assert models.resolve(asked) == resolved


@pytest.mark.parametrize(
    ("settings", "asked", "cause"),
    [
        ({}, None, "model = "),
        ({}, "gpt-5", "as provider/model"),
        ({"model": "alpha/model-a"}, "beta/model-a", "no provider"),
        ({"model": "alpha/model-a"}, "something-else", "allowed_models"),
        ({"model": "alpha/model-a"}, "model-aa", "Did you mean alpha/model-a"),
        ({"model": "anthropic/claude-sonnet-4-5"}, None, "ANTHROPIC_API_KEY"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused_with_the_cause(monkeypatch, settings, asked, cause):
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    with pytest.raises(Refusal, match=cause):
        catalog(**settings).resolve(asked)


def test_only_a_built_in_provider_may_have_a_table_without_an_address():
    assert (
        ModelSettings(providers={"ollama": {"calls_in_flight": 2}}).providers["ollama"].calls_in_flight == 2
    )
    with pytest.raises(ValidationError, match="needs a base_url"):
        ModelSettings(providers={"alpha": {}})


@pytest.mark.parametrize("name", ["alpha/model-a", "ollama/llama3.2"])
async def test_a_provider_with_no_key_is_sent_nothing_of_openais(server, open_model, monkeypatch, name):
    monkeypatch.setenv("OPENAI_ORG_ID", "org-1")
    await ask(await open_model(name))
    assert not {"authorization", "openai-organization"} & set(server.requests[0].headers)


async def test_a_key_is_sent_and_never_shown(server, open_model, monkeypatch):
    monkeypatch.setenv("ALPHA_API_KEY", "hunter2-hunter2")
    chat = await open_model(api_key_env="ALPHA_API_KEY")
    server.script(Reply("Bad field, with key hunter2-hunter2", status=400))
    with pytest.raises(ModelAPIError) as raised:
        await ask(chat)
    assert [request.headers["authorization"] for request in server.requests] == ["Bearer hunter2-hunter2"]
    assert "Bad field" in chat.describe(raised.value).error
    assert "hunter2" not in f"{chat.describe(raised.value)} {chat!r}"


@pytest.mark.parametrize(
    ("name", "table", "field", "values"),
    [
        ("alpha/a", {"effort_carrier": "reasoning_effort"}, "reasoning_effort", ("low", "high")),
        ("alpha/a", {"effort_carrier": "reasoning.effort"}, "reasoning.effort", ("low", "high")),
        ("openai/gpt-5", {}, "reasoning.effort", ("low", "high")),
        ("openrouter/openai/gpt-5", {}, "reasoning.effort", ("low", "high")),
        ("anthropic/claude-opus-4-6", {}, "output_config.effort", ("low", "high")),
        ("anthropic/claude-sonnet-4-5", {}, "thinking.budget_tokens", (2048, 16384)),
        ("anthropic/claude-opus-4-1", {}, "thinking.budget_tokens", (2048, 16384)),
        (
            "google/gemini-3-flash-preview",
            {},
            "generationConfig.thinkingConfig.thinking_level",
            ("LOW", "HIGH"),
        ),
        ("google/gemini-2.5-pro", {}, "generationConfig.thinkingConfig.thinking_budget", (2048, 24576)),
    ],
)
async def test_effort_changes_its_own_field_and_no_other_byte(server, open_model, name, table, field, values):
    chat = await open_model(name, **table)
    for effort in (Effort.LOW, Effort.HIGH):
        assert (await stream(chat, effort)).text == "Hello from the model."
    assert (await ask(chat)).text == "Hello from the model."
    low, high, _ = server.requests
    sent = low.body
    for key in field.split("."):
        sent = sent[key]
    assert sent == values[0]
    assert low.raw.replace(*(json.dumps(value).encode() for value in values)) == high.raw


@pytest.mark.parametrize(
    "name",
    [
        "alpha/gpt-5",
        "openai/gpt-4o",
        "openrouter/openai/gpt-4o",
        "google/gemini-2.0-flash",
        "ollama/llama3.2",
    ],
)
async def test_a_model_that_takes_no_effort_is_sent_none(server, open_model, name):
    chat = await open_model(name)
    await ask(chat, Effort.HIGH)
    await ask(chat)
    assert chat.efforts == ()
    assert server.requests[0].raw == server.requests[1].raw


async def test_effort_is_clamped_onto_the_levels_admitted(server, open_model):
    chat = await open_model(effort_carrier="reasoning_effort", effort_levels=["high", "low"])
    for effort in (Effort.MINIMAL, Effort.MEDIUM, Effort.MAX):
        await ask(chat, effort)
    assert [request.body["reasoning_effort"] for request in server.requests] == ["low", "low", "high"]


@pytest.mark.parametrize(("table", "expected"), [({}, 48), ({"calls_in_flight": 5}, 5)])
async def test_calls_in_flight_fit_the_largest_panel_unless_limited(server, open_model, table, expected):
    chat, go = await open_model(**table), asyncio.Event()
    server.respond = lambda request: Reply("Done", hold=go)
    calls = asyncio.gather(*(ask(chat) for _ in range(48)))
    await server.wait_for_requests(expected)
    go.set()
    await calls
    assert server.most_in_flight == expected


async def test_retry_after_holds_back_every_call_to_the_provider(server, open_model):
    chat = await open_model(calls_in_flight=1)
    server.script(Reply(status=429, retry_after=1))
    await asyncio.gather(ask(chat), stream(chat))
    refused, *later = server.requests
    assert len(later) == 2
    assert all(request.at - refused.at >= 1 for request in later)


async def test_a_very_long_retry_after_fails_at_once_and_is_still_obeyed(server, open_model):
    chat = await open_model()
    server.script(Reply(status=429, retry_after=3600))
    for _ in range(2):
        with pytest.raises(ModelAPIError) as raised:
            await ask(chat)
        assert "rate limited" in chat.describe(raised.value).error
    assert len(server.requests) == 1


@pytest.mark.parametrize("call", [ask, stream])
async def test_passing_faults_are_retried(server, open_model, call):
    server.script(Reply(status=503), Reply(drop=True), Reply(status=429), "At last")
    assert (await call(await open_model())).text == "At last"


@pytest.mark.parametrize(
    "name", ["alpha/a", "openai/gpt-5", "anthropic/claude-opus-4-6", "google/gemini-2.5-pro"]
)
async def test_retries_are_bounded_and_no_sdk_adds_its_own(server, open_model, name):
    server.respond = lambda request: Reply(status=500)
    with pytest.raises(ModelAPIError):
        await ask(await open_model(name))
    assert len(server.requests) == pacing.RETRIES + 1


@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply(status=401), "api_key_env"),
        (Reply(status=404), "not found"),
        (Reply("Late", delay=30), "timeout_seconds"),
        (Reply("Cut short " * 40, drop=True), "connection"),
    ],
)
async def test_a_lasting_failure_is_tried_once_and_described(server, open_model, reply, words):
    chat = await open_model(timeout_seconds=1 if reply.delay else 60)
    server.script(reply)
    with pytest.raises((ModelAPIError, TimeoutError)) as raised:
        await stream(chat)
    assert words in " ".join(chat.describe(raised.value))
    assert len(server.requests) == 1


async def test_cost_and_context_are_known_only_for_published_models(server, open_model):
    hosted, own = await open_model("openai/gpt-4o"), await open_model("alpha/gpt-4o", context_window=8192)
    assert float(hosted.cost(await ask(hosted))) == pytest.approx((100 * 2.5 + 20 * 10) / 1e6)
    assert own.cost(await ask(own)) is None
    assert (hosted.context_window, own.context_window) == (128_000, 8192)


async def test_an_agent_can_run_on_it_more_than_once(server, open_model):
    agent = Agent((await open_model()).model)
    assert [(await agent.run("Hi")).output for _ in range(2)] == ["Hello from the model."] * 2


@pytest.mark.parametrize("call", [ask, stream])
@pytest.mark.parametrize(
    ("more", "tokens"), [({}, 0), ({"usage": {}, "id": 7}, 0), ({"usage": {"completion_tokens": 5}}, 5)]
)
async def test_a_reply_with_nothing_but_its_words_is_read(server, open_model, call, more, tokens):
    server.script(Reply(body={"choices": [{"message": {"content": "Spare"}}]} | more))
    response = await call(await open_model())
    assert (response.text, response.usage.output_tokens, len(server.requests)) == ("Spare", tokens, 1)


@pytest.mark.parametrize("call", [ask, stream])
@pytest.mark.parametrize(
    ("reply", "words"),
    [
        (Reply(body={"error": "Unexpected endpoint or method."}), "Unexpected endpoint"),
        (Reply(body={"response": "Another dialect"}), "could not be used"),
        (Reply(body={"detail": "Model not loaded"}, status=400), "Model not loaded"),
        (Reply("The request exceeds the available context size", status=400), "context_window"),
    ],
)
async def test_a_small_servers_complaint_is_passed_on(server, open_model, call, reply, words):
    chat = await open_model()
    server.script(reply)
    with pytest.raises(ModelAPIError) as raised:
        await call(chat)
    assert words in " ".join(chat.describe(raised.value))


async def test_text_that_openrouter_flags_is_not_blamed_on_the_key(server, open_model):
    chat = await open_model("openrouter/openai/gpt-5")
    error = {"code": 403, "message": "Your input was flagged", "metadata": {"reasons": ["violence"]}}
    server.script(Reply(body={"error": error}, status=403))
    with pytest.raises(ModelAPIError) as raised:
        await ask(chat)
    assert "was flagged" in chat.describe(raised.value).error
