import pytest

from tests.support.model_server import ModelServer


@pytest.fixture
async def model():
    async with ModelServer() as server:
        yield server


@pytest.fixture
def chat_settings(model):
    provider = model.provider(effort_carrier="reasoning_effort")
    return {"model": "alpha/model-a", "providers": {"alpha": provider}}


@pytest.fixture
def start_chat(start_bot, chat_settings, model, monkeypatch):
    """Starts the bot with its provider pointed at `model`, and waits for the vendor's library to load."""

    async def start(**settings):
        settings = chat_settings | settings
        for variable, value in model.vendor_environment().items():
            if variable.startswith(settings["model"].partition("/")[0].upper()):
                monkeypatch.setenv(variable, value)
        bot = await start_bot(**settings)
        await bot.services.models.open()
        return bot

    return start


@pytest.fixture
async def bot(start_chat):
    return await start_chat()
