"""What one DM holds, and reading a delivered one back: for a tap, and for `why`."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import col, select

from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Entry, entries_for
from cells.hyperactive.lookup import goals_above
from cells.hyperactive.pulse import request_pulse
from cells.hyperactive.vocabulary import Request, Rule
from storage.tables.hyperactive import Item, Pulse


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    rule: Rule
    revision: int
    """The item's revision when the DM went out."""

    @property
    def has_changed(self) -> bool:
        return self.entry.item.revision != self.revision


@dataclass(frozen=True, slots=True)
class Digest:
    lines: list[Line]
    more: int
    """How many items wait behind Show more."""
    request: Request | None
    at: datetime


@dataclass(frozen=True, slots=True)
class Explanation:
    digest: Digest
    goals: dict[int, list[Item]]
    """By item id: its goal, and those above that to the top."""


def delivered_digest(desk: Desk, ts: str) -> Digest | None:
    """The DM with that timestamp, with its items as they stand now."""
    pulse = _pulse_at(desk, ts)
    return _digest(desk, pulse) if pulse else None


def show_more(desk: Desk, ts: str) -> int | None:
    """Asks for the items held back from that DM, and returns their number. None for a second tap."""
    pulse = _pulse_at(desk, ts)
    if pulse:
        if not pulse.more:
            return None
        pulse.more = 0
    return request_pulse(desk, Request.MORE)


def why(desk: Desk) -> Explanation | None:
    """The last DM, if there has been one."""
    query = select(Pulse).where(desk.owns(Pulse)).order_by(col(Pulse.id).desc())
    pulse = desk.session.exec(query.limit(1)).first()
    if pulse is None:
        return None
    digest = _digest(desk, pulse)
    items = [line.entry.item for line in digest.lines]
    return Explanation(digest, {item.id: goals_above(desk, item) for item in items})


def _pulse_at(desk: Desk, ts: str) -> Pulse | None:
    return desk.session.exec(select(Pulse).where(desk.owns(Pulse), Pulse.ts == ts)).first()


def _digest(desk: Desk, pulse: Pulse) -> Digest:
    query = select(Item).where(col(Item.id).in_([line["id"] for line in pulse.lines]))
    items = [item for item in desk.session.exec(query) if (item.team_id, item.owner_id) == desk.key]
    entries = {entry.item.id: entry for entry in entries_for(desk, items)}
    lines = [
        Line(entries[line["id"]], Rule(line["rule"]), line["revision"])
        for line in pulse.lines
        if line["id"] in entries
    ]
    return Digest(lines, pulse.more, Request(pulse.request) if pulse.request else None, pulse.at)
