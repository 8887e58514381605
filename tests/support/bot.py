"""The real bot against the sandbox: in this process, or as `cellbot run` in one that a test can kill."""

import asyncio
import json
import os
import signal
import sys
from functools import partial
from pathlib import Path

from bot.settings import Settings
from bot.slack.api import Credentials
from cells.hyperactive.reminders.pulse import people_due
from storage.outbox import count_open
from tests.support.waiting import eventually

CELLBOT = str(Path(sys.executable).with_name("cellbot"))
exec_cellbot = partial(asyncio.create_subprocess_exec, CELLBOT)
"""The installed command. `fork_cellbot` is quicker, where its start is not what is tested."""

# Without pacing the tests are quick; those about rates turn it on. A short deadline makes a short lease.
TEST_SETTINGS = {"embedded": {"enabled": False}, "slack": {"pace": False, "timeout_seconds": 5}}


def merged(base, overrides):
    return base | {
        key: base.get(key, {}) | value if isinstance(value, dict) else value
        for key, value in overrides.items()
    }


def settings_for_tests(**overrides):
    return Settings.model_validate(merged(TEST_SETTINGS, overrides))


def credentials_of(sandbox):
    return Credentials(sandbox.bot_token, sandbox.app_token, sandbox.signing_secret, sandbox.api_url)


def environment_for(sandbox, **overrides):
    """The variables that point a `cellbot` process at the sandbox, with these settings."""
    settings = merged(TEST_SETTINGS, overrides)
    return {
        **os.environ,
        **{
            f"CELLBOT_{key.upper()}": v if isinstance(v, str) else json.dumps(v)
            for key, v in settings.items()
        },
        "SLACK_BOT_TOKEN": sandbox.bot_token,
        "SLACK_APP_TOKEN": sandbox.app_token,
        "SLACK_SIGNING_SECRET": sandbox.signing_secret,
        "SLACK_API_URL": sandbox.api_url,
    }


class BotProcess:
    """It runs on real time: the sandbox's clock control doesn't reach it."""

    def __init__(self, process, log_file):
        self.process = process
        self._log_file = log_file

    @classmethod
    async def launch(cls, sandbox, folder, *flags, start=exec_cellbot, **settings):
        log_file = folder / f"bot-{len(list(folder.glob('bot-*.log')))}.log"
        with log_file.open("wb") as log:
            process = await start(
                "run", *flags, env=environment_for(sandbox, **settings), cwd=folder, stdout=log, stderr=log
            )
        return cls(process, log_file)

    @property
    def log(self):
        return self._log_file.read_text()

    async def running(self):
        async with asyncio.timeout(120):
            while "Cellbot is running" not in self.log:
                assert self.process.returncode is None, self.log
                await asyncio.sleep(0.05)
        return self

    async def kill(self, number=signal.SIGKILL):
        if self.process.returncode is None:
            self.process.send_signal(number)
        return await self.process.wait()


async def all_sent(bot):
    """Waits for the DMs that are due, which a test might otherwise take for the answer to its tap."""
    services = bot.services

    def is_done(session):
        return not (people_due(session, services.clock(), 1) or count_open(session))

    await eventually(lambda: services.database.read(is_done))
