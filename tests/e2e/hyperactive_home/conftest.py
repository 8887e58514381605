from datetime import UTC, datetime

import pytest
from sqlmodel import col, select

from cells.hyperactive.service import Hyperactive
from cells.hyperactive.vocabulary import Kind
from storage.tables.hyperactive import Item
from tests.support.waiting import eventually


class Records:
    """What the running bot has stored."""

    def __init__(self, services):
        self.services = services
        self.cell = Hyperactive(services.database, services.settings.hyperactive, services.clock)

    async def items(self, user):
        query = (
            select(Item).where(Item.owner_id == user.id, Item.kind != Kind.REVIEW).order_by(col(Item.number))
        )
        return await self.services.database.read(lambda session: session.exec(query).all())

    async def change(self, user, work):
        return await self.cell.change(await self.services.directory.actor(user.id), work)


@pytest.fixture
async def records(start_bot, workspace):
    """The bot, running on Monday 11 January 2027 at 10:00 in Ada's New York."""
    workspace.clock.move_to(datetime(2027, 1, 11, 15, tzinfo=UTC))
    return Records((await start_bot()).services)


@pytest.fixture
def see():
    async def wait(shown, words):
        await eventually(lambda: words in shown.text, explain=lambda: f"{words!r} is not in {shown!r}")

    return wait
