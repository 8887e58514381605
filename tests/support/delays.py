"""`--delays SEED` holds up the bot's database work and its messages at random, as a busy machine does."""

import asyncio
import random

import pytest

from bot.slack.api import Slack
from bot.slack.delivery.poster import Poster
from storage.threads import SharedThreads

DELAYED = ((SharedThreads, "run"), (Slack, "respond"), (Poster, "carry"))
LONGEST_SECONDS, WEIGHTS = (0, 0.06, 0.5), (70, 27.5, 2.5)


def pytest_addoption(parser):
    parser.addoption("--delays", metavar="SEED", help="delay the bot's work at random, to bring out races")


@pytest.fixture(autouse=True)
def _delays(request, monkeypatch):
    if (seed := request.config.getoption("delays")) is None:
        return
    chance = random.Random(f"{seed} {request.node.nodeid}")

    async def delay():
        await asyncio.sleep(chance.uniform(0, *chance.choices(LONGEST_SECONDS, WEIGHTS)))

    def delayed(method):
        async def call(*args, **kwargs):
            await delay()
            result = await method(*args, **kwargs)
            await delay()
            return result

        return call

    for owner, name in DELAYED:
        monkeypatch.setattr(owner, name, delayed(getattr(owner, name)))
