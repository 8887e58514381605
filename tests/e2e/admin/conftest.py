import asyncio
import logging

import pytest
from typer.testing import CliRunner

from bot.cli.main import app


@pytest.fixture
def cellbot(database_url, monkeypatch):
    """Runs a command of the terminal on the bot's database."""
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)

    async def run(*arguments, typed=None, **environment):
        environment["CELLBOT_DATABASE_URL"] = database_url
        return await asyncio.to_thread(CliRunner().invoke, app, arguments, input=typed, env=environment)

    return run
