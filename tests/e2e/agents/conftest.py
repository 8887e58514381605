import pytest

from tests.support.agents import ALWAYS_AWAKE, Agent


@pytest.fixture
async def bot(start_bot):
    return await start_bot(agents={"port": 0}, hyperactive=ALWAYS_AWAKE)


@pytest.fixture
async def agent(bot, ada):
    return await Agent.of(ada)
