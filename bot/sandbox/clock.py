"""The clock that the demo's control moves."""

from datetime import UTC, datetime, timedelta

from bot.sandbox.archive import Archive
from bot.sandbox.changes import Changes


class MovableClock:
    """Call it for the present instant in UTC: the real time plus an offset. It keeps running once moved."""

    def __init__(self, archive: Archive, changes: Changes) -> None:
        self._archive = archive
        self._changes = changes
        self.offset = timedelta(seconds=sum(archive.load("clock")))

    def __call__(self) -> datetime:
        return datetime.now(UTC) + self.offset

    def advance(self, by: timedelta) -> None:
        self.offset += by
        self._archive.save("clock", "offset", self.offset.total_seconds())
        self._changes.bump()

    def move_to(self, moment: datetime) -> None:
        self.advance(moment - self())
