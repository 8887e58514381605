"""Fixtures for the tests of judges and of the cells that use them."""

from contextlib import AsyncExitStack, aclosing

import pytest

from cells.kit.embedded import Embedded, EmbeddedSettings
from cells.kit.judges import Judges
from tests.support.judge_server import JudgeServer
from tests.support.model_server import ModelServer


@pytest.fixture
async def judge_server():
    async with JudgeServer() as server:
        yield server


@pytest.fixture
async def chat_judge():
    async with ModelServer(lambda request: '{"effort": "medium", "confidence": 0.7}') as server:
        yield server


@pytest.fixture
async def make_judges():
    """`make_judges(environment)`; the embedded model is off unless one is passed."""
    async with AsyncExitStack() as stack:

        def make(environment=None, embedded=None):
            judges = Judges(environment or {}, embedded or Embedded(EmbeddedSettings(enabled=False)))
            stack.push_async_exit(aclosing(judges))
            return judges

        yield make


@pytest.fixture
def jev(judge_server, monkeypatch):
    """A loopback judge that the process's environment names as TypeSafe."""
    for variable, value in judge_server.environment().items():
        monkeypatch.setenv(variable, value)
    return judge_server


def write_skill(folder, name, description="Does a thing.", prose="Do it well."):
    path = folder / name / "SKILL.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"---\nname: {name}\ndescription: {description}\n---\n{prose}\n", encoding="utf-8")
    return path
