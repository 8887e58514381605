from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import select

from cells.hyperactive.channels.due import channels_due
from cells.hyperactive.people.held_letters import owners_due
from storage.outbox import count_open
from storage.tables.channels import ChannelCard
from tests.support.workspace import eventually

HOUR = timedelta(hours=1)


@pytest.fixture
async def move_to(start_bot, workspace, request):
    """Starts on a Monday at 00:00 UTC. Moves to so many hours after that, and waits for all that is due."""
    now = workspace.clock()
    monday = datetime(now.year + 1, 1, 15, tzinfo=UTC)
    monday -= timedelta(days=monday.weekday())
    workspace.clock.advance(monday - now)
    services = (await start_bot(**getattr(request, "param", {}))).services

    def is_idle():
        with services.database.transaction() as session:
            due = channels_due(session, services.slack.identity.team_id, workspace.clock())
            held = owners_due(session, services.slack.identity.team_id, workspace.clock())
            closing = session.exec(
                select(ChannelCard).where(ChannelCard.closes_at <= workspace.clock())
            ).all()
            return not (due or held or closing or count_open(session))

    async def move(hours):
        workspace.clock.advance(max(timedelta(), monday + hours * HOUR - workspace.clock()))
        await eventually(is_idle)

    move.database = services.database
    return move
