"""What one DM holds, and reading a delivered one back: for a tap, and for `why`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Entry, entries_for
from cells.hyperactive.items.lookup import goals_above
from cells.hyperactive.lists.glance import Glance
from cells.hyperactive.reminders.overdue import OverdueLine, foldable_ids, overdue_line
from cells.hyperactive.reminders.pulse import pulse_on_demand
from cells.hyperactive.vocabulary import OnDemand, Rule, Timing
from storage.tables.hyperactive import Item, Pulse
from storage.tables.item_kinds import GoalData
from storage.tables.outbox import Letter

NEWS = (
    Rule.SETTLED,
    Rule.REPLY,
    Rule.ACCEPTED,
    Rule.SUGGESTED,
    Rule.LATE,
    Rule.PROMISED,
    Rule.RESCHEDULED,
    Rule.REWORDED,
    Rule.REOPENED,
    Rule.HANDED_OVER,
)


class DrawnLine(BaseModel):
    id: int
    revision: int
    rule: Rule
    is_folded: bool = Field(default=False, exclude_if=lambda is_folded: not is_folded)
    """It came up within the one line of overdue promises."""


class DrawnPulse(BaseModel):
    """What a DM was drawn with. Its letter's payload keeps this until the delivery is recorded."""

    model_config = ConfigDict(validate_by_name=True, serialize_by_alias=True)

    lines: list[DrawnLine]
    drawn_at: datetime
    timings: list[Timing]
    """What is left out of these waits behind Show more. Any other keeps the moment that it had."""
    more: int
    on_demand: OnDemand | None = Field(validation_alias="request", serialization_alias="request")
    """A letter's payload and the table both store it under that name."""
    is_shared: bool
    """Whether it counts towards the caps."""
    glance: Glance | None = None

    @classmethod
    def of(cls, letter: Letter) -> "DrawnPulse | None":
        return cls.model_validate(letter.payload) if "lines" in letter.payload else None


@dataclass(frozen=True, slots=True)
class Line:
    entry: Entry
    rule: Rule
    revision: int
    """The item's revision when the DM went out."""

    @property
    def has_changed(self) -> bool:
        return self.entry.item.revision != self.revision

    @property
    def is_a_reminder(self) -> bool:
        return self.rule not in NEWS


@dataclass(frozen=True, slots=True)
class PulseDM:
    lines: list[Line]
    more: int
    """How many items wait behind Show more."""
    on_demand: OnDemand | None
    at: datetime
    is_return: bool = False
    """It is the first DM after an absence."""
    glance: Glance | None = None
    """Set for the first DM of a day."""
    overdue: OverdueLine | None = None
    folded: Sequence[Line] = ()
    """The promises whose reminders brought that line up."""

    @property
    def came_up(self) -> list[Line]:
        return [*self.lines, *self.folded]


@dataclass(frozen=True, slots=True)
class Explanation:
    dm: PulseDM
    goals: dict[int, list[GoalData]]
    """By item id: its goal, and those above that to the top."""


def delivered_dm(ctx: PersonContext, ts: str) -> PulseDM | None:
    """The DM with that timestamp, with its items as they stand now."""
    pulse = _pulse_at(ctx, ts)
    return _stored_dm(ctx, pulse) if pulse else None


def ids_in_overdue_line(ctx: PersonContext, ts: str) -> list[int]:
    pulse = _pulse_at(ctx, ts)
    return _still_folded(ctx, pulse) if pulse else []


def show_more(ctx: PersonContext, ts: str) -> int | None:
    """Asks for the items held back from that DM, and returns their number. None for a second tap."""
    pulse = _pulse_at(ctx, ts)
    if pulse:
        if not pulse.more:
            return None
        pulse.more = 0
    follows_due = pulse is not None and pulse.on_demand == OnDemand.DUE
    return pulse_on_demand(ctx, OnDemand.DUE if follows_due else OnDemand.MORE)


def why(ctx: PersonContext) -> Explanation | None:
    """The last DM, if there has been one."""
    query = select(Pulse).where(ctx.owns(Pulse)).order_by(col(Pulse.id).desc())
    pulse = ctx.session.exec(query.limit(1)).first()
    if pulse is None:
        return None
    dm = _stored_dm(ctx, pulse)
    items = [line.entry.item for line in dm.lines]
    return Explanation(dm, {item.id: [goal.frozen() for goal in goals_above(ctx, item)] for item in items})


def _pulse_at(ctx: PersonContext, ts: str) -> Pulse | None:
    return ctx.session.exec(select(Pulse).where(ctx.owns(Pulse), Pulse.ts == ts)).first()


def _stored_dm(ctx: PersonContext, pulse: Pulse) -> PulseDM:
    drawn = [DrawnLine.model_validate(line) for line in pulse.lines]
    query = select(Item).where(col(Item.id).in_([line.id for line in drawn]))
    items = [item for item in ctx.session.exec(query) if (item.team_id, item.owner_id) == ctx.key]
    entries = {entry.item.id: entry for entry in entries_for(ctx, items)}
    lines, folded = list[Line](), list[Line]()
    for line in drawn:
        if line.id in entries:
            (folded if line.is_folded else lines).append(Line(entries[line.id], line.rule, line.revision))
    came_up = {line.entry.item.id for line in folded}
    on_demand = OnDemand(pulse.on_demand) if pulse.on_demand else None
    return PulseDM(
        lines,
        pulse.more,
        on_demand,
        pulse.at,
        glance=Glance(**pulse.glance) if pulse.glance else None,
        overdue=overdue_line(ctx, _still_folded(ctx, pulse), came_up) if folded else None,
        folded=folded,
    )


def _still_folded(ctx: PersonContext, pulse: Pulse) -> list[int]:
    rows = {line["id"] for line in pulse.lines if not line.get("is_folded")}
    return [each for each in foldable_ids(ctx, pulse.at) if each not in rows]
