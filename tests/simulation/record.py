"""What happened in a simulation, as its people saw it. Nothing here comes from the rules' own code."""

from dataclasses import dataclass, field
from datetime import date, datetime
from zoneinfo import ZoneInfo


@dataclass
class Resident:
    """Hours are whole hours of the local day."""

    name: str
    tz: str
    work: tuple[int, int] = (9, 18)
    quiet: tuple[int, int] = (22, 7)
    days: tuple[int, ...] = (0, 1, 2, 3, 4)
    responds: float = 0.7
    """The chance of acting on an item. One who never does files only in the first week."""
    moves: list[tuple[datetime, str]] = field(default_factory=list)
    away: list[tuple[datetime, datetime]] = field(default_factory=list)

    def local(self, instant):
        tz = next((tz for since, tz in reversed(self.moves) if since <= instant), self.tz)
        return instant.astimezone(ZoneInfo(tz))


@dataclass
class Filed:
    owner: Resident
    kind: str
    goal: str
    due: datetime | None = None
    named_time: bool = False
    repeats_at: tuple[int, int] | None = None
    may_settle: bool = False
    touched: list[datetime] = field(default_factory=list)
    """When its owner acted on it or on its goal, or moved to another zone."""


@dataclass(frozen=True)
class Assurance:
    """A confirmation's "I'll remind you at T"."""

    item: int
    said_at: datetime
    at: datetime


@dataclass(frozen=True)
class Mention:
    item: int | None
    """None for the one line into which overdue promises are folded."""
    rule: str
    occurrence: datetime | None
    shown: str


@dataclass(frozen=True)
class Dm:
    to: Resident
    at: datetime
    asked_for: bool
    mentions: list[Mention]
    more: int
    named_as_overdue: list[int]
    """The folded promises that came up, and that their line names rather than only counts."""


@dataclass(frozen=True)
class Side:
    """A shared item, as one of its two people sees it."""

    words: str
    state: str
    day: date
    is_promised: bool


@dataclass
class LogRecord:
    seen: list[tuple[str, set[str]]] = field(default_factory=list)
    """For each post, edit and export: its channel, and the words in it that were not meant for it by then."""
    endings: list[tuple[set[str], set[str]]] = field(default_factory=list)
    """For each channel, the choices that its owners have shared there, beside those that it shows."""


@dataclass
class Record:
    start: datetime
    end: datetime
    residents: list[Resident]
    filed: dict[int, Filed] = field(default_factory=dict)
    assurances: list[Assurance] = field(default_factory=list)
    dms: list[Dm] = field(default_factory=list)
    downtimes: list[tuple[datetime, datetime]] = field(default_factory=list)
    settled: list[int] = field(default_factory=list)
    """By the database's account, whether or not anybody was told."""
    taps: int = 0
    logs: LogRecord = field(default_factory=LogRecord)
    sides: list[tuple[Side, Side]] = field(default_factory=list)
    """Both sides of a shared item, after each thing that was done to it."""
    seen: list[tuple[Resident, str]] = field(default_factory=list)
    """What people were shown of shared items, and their exports."""
