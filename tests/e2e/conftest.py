import logging
from contextlib import AsyncExitStack

import pytest

from bot.app import running_bot
from bot.manifest import load_manifest
from bot.sandbox import Sandbox
from tests.support.bot import BotProcess, credentials_of, settings_for_tests
from tests.support.deliveries import following_deliveries
from tests.support.forking import fork_cellbot
from tests.support.hyperactive import MONDAY
from tests.support.workspace import Workspace


@pytest.fixture
async def sandbox(request):
    """It starts on a fixed Monday, or a test would pass by day and fail in somebody's quiet hours."""
    sandbox = Sandbox(load_manifest(), rate_limits=False)
    if not {"spawn_bot", "cellbot"} & {*request.fixturenames}:  # These two run on the real time.
        sandbox.clock.move_to(MONDAY)
    await sandbox.start()
    yield sandbox
    await sandbox.stop()


@pytest.fixture
def workspace(sandbox):
    return Workspace(sandbox)


@pytest.fixture
def ada(workspace):
    return workspace.user("ada")


@pytest.fixture
def ben(workspace):
    return workspace.user("ben")


class InProcess:
    def __init__(self, bot, stack):
        self.services = bot.services
        self.port = bot.port
        self.stop = stack.aclose


@pytest.fixture
async def start_bot(request, sandbox, workspace, database_url, caplog):
    """`await start_bot(storm={"judge": "a/b"})` runs the bot on the sandbox's clock.

    The test fails if the bot breaks a rule of Slack's or logs an error, unless it is marked `faulty`.
    """
    async with AsyncExitStack() as started:

        async def start(*, http=False, **settings):
            settings = settings_for_tests(database_url=database_url, **settings)
            stack = await started.enter_async_context(AsyncExitStack())
            bot = await stack.enter_async_context(
                running_bot(settings, credentials_of(sandbox), sandbox.clock, http=http)
            )
            stack.enter_context(following_deliveries(bot.services.database))
            if http:
                sandbox.deliver_over_http(f"http://127.0.0.1:{bot.port}/slack/events")
            else:
                await workspace.connected()
            return InProcess(bot, stack)

        yield start
    if not request.node.get_closest_marker("faulty"):
        workspace.assert_no_violations()
        ours = [
            record
            for record in caplog.get_records("call")
            if record.name.startswith(("bot", "cells", "slack"))
        ]
        assert [record.getMessage() for record in ours if record.levelno >= logging.ERROR] == []


@pytest.fixture
async def spawn_bot(sandbox, database_url, tmp_path):
    """`await spawn_bot(**settings)` runs `cellbot run` as a process, for `await bot.kill()`."""
    processes = []

    async def spawn(*flags, start=fork_cellbot, **settings):
        processes.append(
            await BotProcess.launch(
                sandbox, tmp_path, *flags, start=start, database_url=database_url, **settings
            )
        )
        return await processes[-1].running()

    yield spawn
    for process in processes:
        await process.kill()
