import pytest

from bot.settings import Settings
from cells.kit.actor import Actor
from cells.kit.chat_models import ChatModels
from cells.kit.clock import system_clock
from cells.kit.embedded import Embedded, EmbeddedSettings
from cells.storm.panels.lifecycle import Panels
from cells.storm.panels.request import Attachment, PanelRequest, Seat
from cells.storm.results.result import result_object
from cells.storm.running.gathering import Gatherer
from cells.storm.running.runner import Runner
from cells.storm.sources.given import Upload
from cells.storm.sources.reader import SourceReader
from tests.support.model_server import ModelServer
from tests.support.panel_models import PanelModels

ADA = Actor("T1", "U0ADA")


class Room:
    """The cell without Slack."""

    def __init__(self, database, settings):
        self.database = database
        self.panels = Panels(settings.storm, ChatModels(settings), system_clock)
        self.files, self.opened = {}, []
        embedded = Embedded(EmbeddedSettings(enabled=False))
        self._gatherer = Gatherer(database, SourceReader(settings.storm), embedded, self._open)

    async def create(self, question="Ship on Friday?", seats=("operations", "support"), **more):
        files = tuple(Attachment(name, name) for name in self.files)
        request = PanelRequest(question, tuple(map(Seat.parse, seats)), attachments=files, **more)
        self.panel = await self.database.write(self.panels.create, ADA, request, "C1")

    def runner(self):
        """As in another process."""
        return Runner(self.database, self.panels, self._gatherer)

    async def run(self):
        await self.runner().run(self.panel.id)
        self.record = await self.database.read(self.panels.own, ADA, self.panel.id)
        self.panel = self.record.panel
        return result_object(self.record)

    async def ask(self, *args, **kwargs):
        await self.create(*args, **kwargs)
        return await self.run()

    async def go_on(self, act, *args):
        await self.database.write(act, ADA, self.panel.id, self.panel.revision, *args)
        return await self.run()

    async def _open(self, attachment):
        self.opened.append(attachment.name)
        return Upload(attachment.name, self.files[attachment.name].encode())


@pytest.fixture
async def models():
    async with ModelServer() as server:
        yield PanelModels(server)


@pytest.fixture
async def room_with(database, models):
    rooms = []

    def room_with(provider=None, daily_model_calls=500, **storm):
        settings = Settings(**models.settings(provider, **storm), daily_model_calls=daily_model_calls)
        rooms.append(Room(database, settings))
        return rooms[-1]

    yield room_with
    for room in rooms:
        await room.panels.models.aclose()


@pytest.fixture
def room(room_with):
    return room_with()
