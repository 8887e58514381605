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
async def bot(start_bot, chat_settings):
    bot = await start_bot(**chat_settings)
    await bot.services.models.open()
    return bot
