import pytest
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from bot.sandbox import Sandbox
from tests.bot.sandbox.toy import manifest
from tests.support.workspace import Workspace


@pytest.fixture
async def sandbox():
    sandbox = Sandbox(manifest(), rate_limits=False)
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
def slack(sandbox):
    return AsyncWebClient(sandbox.bot_token, base_url=sandbox.api_url, retry_handlers=[])


@pytest.fixture
async def app(sandbox, slack, workspace):
    """A connected bolt app with no listeners yet."""
    app = AsyncApp(client=slack, signing_secret=sandbox.signing_secret)
    handler = AsyncSocketModeHandler(app, sandbox.app_token, ping_interval=0.25)
    await handler.connect_async()
    await workspace.connected()
    yield app
    await handler.close_async()
