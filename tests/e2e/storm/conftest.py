import pytest

from tests.support.model_server import ModelServer
from tests.support.panel_models import TWO_SEATS, PanelModels
from tests.support.workspace import GENERAL, eventually


@pytest.fixture
async def models():
    async with ModelServer() as server:
        yield PanelModels(server)


@pytest.fixture
def ask(ada):
    """Starts a panel as Ada, and gives its first message once that holds the words `until`."""

    async def ask(flags=TWO_SEATS, until="Recommendation", channel=GENERAL):
        await ada.command(f"/storm Should we ship on Friday? {flags}", channel=channel, wait=False)
        panel = await ada.wait_for_message("asked by", channel=channel)
        await eventually(lambda: until in panel.text, timeout=60, explain=lambda: repr(panel))
        return panel

    return ask
