"""A test can act on a message sooner than a person could: before the bot has noted that it arrived."""

from contextlib import contextmanager

from sqlmodel import col, select

from bot.slack.delivery.poster import marker_of
from storage.tables.outbox import Letter
from tests.support.waiting import eventually

_DATABASES = []


@contextmanager
def following_deliveries(database):
    _DATABASES.append(database)
    try:
        yield
    finally:
        _DATABASES.remove(database)


async def delivery_recorded(message):
    """Waits until the attempt that posted it has been recorded, if its bot runs in this process."""
    if _DATABASES and (marker := marker_of({"metadata": message.metadata})):
        leased = select(Letter.id).where(Letter.marker == marker, col(Letter.lease_token).is_not(None))

        async def is_recorded():
            return not _DATABASES or await _DATABASES[-1].read(lambda s: s.exec(leased).first()) is None

        await eventually(is_recorded)
    return message
