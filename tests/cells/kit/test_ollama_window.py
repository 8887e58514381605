import pytest
from pydantic_ai import ModelRequest
from pydantic_ai.direct import model_request

from cells.kit.chat_models import ChatModels, ModelSettings, ollama
from tests.support.ollama_server import OllamaServer


@pytest.fixture
async def server(monkeypatch):
    async with OllamaServer() as server:
        monkeypatch.setenv("OLLAMA_BASE_URL", server.url)
        yield server


@pytest.fixture
async def open_model(server):
    catalogs = []

    async def open_model(name="ollama/llama3.2", **table):
        catalogs.append(ChatModels(ModelSettings(model=name, providers={"ollama": table})))
        return await (await catalogs[-1].open()).sized()

    yield open_model
    for catalog in catalogs:
        await catalog.aclose()


@pytest.mark.parametrize(
    ("served", "configured", "window"),
    [
        (4096, None, 4096),
        (32768, None, 32768),
        (4096, 128_000, 4096),
        (32768, 8192, 8192),
        (None, None, 4096),
        (None, 16384, 16384),
    ],
)
async def test_the_window_is_the_lesser_of_served_and_set(server, open_model, served, configured, window):
    server.window = served
    assert (await open_model(context_window=configured)).context_window == window


async def test_ollama_is_known_under_a_base_url_too(server, open_model):
    server.window = 2048
    assert (await open_model("ollama/qwen3:8b", base_url=server.url)).context_window == 2048


async def test_a_cloud_model_is_not_held_to_the_local_default(server, open_model):
    assert (await open_model("ollama/gpt-oss:120b-cloud")).served_window is None


async def test_a_restart_with_another_window_is_noticed(server, open_model, monkeypatch):
    monkeypatch.setattr(ollama, "FRESH_SECONDS", 0)
    chat = await open_model()
    server.window, server.loaded = 16384, set()
    assert (await chat.sized()).context_window == 16384


@pytest.mark.parametrize("text", ["word " * 4000, "長い文章です。" * 800])
async def test_a_prompt_that_would_be_cut_is_not_sent(server, open_model, text):
    chat = await open_model()
    with pytest.raises(ollama.PromptTooLong) as raised:
        await model_request(chat.model, [ModelRequest.user_text_prompt(text)])
    error, hint = chat.describe(raised.value)
    assert "4,096" in error and "OLLAMA_CONTEXT_LENGTH" in hint
    assert chat.is_too_long(raised.value) and server.requests == []


async def test_the_answer_may_not_push_the_prompt_out(server, open_model):
    chat = await open_model()
    await model_request(chat.model, [ModelRequest.user_text_prompt("word " * 2000)])
    assert 256 <= server.requests[0].body["max_tokens"] <= 4096 - 2000
