import pytest

from tests.support.ollama_server import OllamaServer

# No tokenizer gives English and JSON fewer tokens than this allows.
CHARACTERS_IN_4K = 4096 * 4


@pytest.fixture
async def model():
    async with OllamaServer() as server:
        yield server


@pytest.fixture
def chat_settings():
    return {"model": "ollama/llama3.2"}


async def test_history_is_fitted_to_the_window_and_the_answer_says_so(bot, model, ada):
    model.respond = lambda request: f"Answer {len(model.requests)}."
    await ada.ask("Message 1 " + "word " * 600, containing="Answer 1.")
    await ada.ask("Message 2 " + "word " * 600, containing="Earlier messages left out")
    assert all(len(request.raw) < CHARACTERS_IN_4K for request in model.requests)


async def test_a_larger_window_is_used(bot, model, ada):
    model.window = 32768
    model.respond = lambda request: f"Answer {len(model.requests)}."
    await ada.ask("The word is walrus. " + "word " * 2000, containing="Answer 1.")
    await ada.ask("Which word?", containing="Answer 2.")
    assert "walrus" in model.requests[-1].text


async def test_a_message_too_long_for_the_window_is_refused_and_costs_no_history(bot, model, ada):
    model.respond = lambda request: f"Answer {len(model.requests)}."
    await ada.ask("The word is walrus", containing="Answer 1.")
    await ada.ask("word " * 2000, containing="Send less.")
    assert len(model.requests) == 1
    await ada.ask("Which word?", containing="Answer 2.")
    assert "walrus" in model.requests[-1].text


@pytest.mark.parametrize(("window", "has_all"), [(4096, False), (16384, True)])
async def test_a_small_window_is_offered_the_main_tools_and_the_answer_says_so(
    bot, model, ada, window, has_all
):
    model.window = window
    model.respond = lambda _: "Paris."
    answer = await ada.ask("What is the capital of France?", containing="effort")
    offered = {tool["function"]["name"]: tool["function"] for tool in model.requests[0].body["tools"]}
    assert ("goal" in offered["ha_promise"]["parameters"]["properties"]) == has_all
    assert ("ha_export" in offered) == has_all
    assert ("Main tools only" in answer.text) != has_all
