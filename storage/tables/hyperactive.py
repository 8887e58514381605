"""hyperactive's items, the log of their changes, the DMs that named them, and each person's schedule."""

from collections.abc import Collection, Sequence
from copy import copy
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ColumnElement, Index, UniqueConstraint, bindparam, case, event, select
from sqlalchemy.orm import ColumnProperty, column_property, declared_attr, object_session
from sqlalchemy.orm.attributes import flag_modified, instance_state, set_committed_value
from sqlmodel import Field, Session, col
from sqlmodel.sql.expression import SelectOfScalar

from storage.row import Frozen, Row
from storage.tables.item_kinds import CardData, CheckInData, DecisionData, GoalData, PromiseData, ReviewData

SHARED_WORDS = (
    "text",
    "options",
    "recommended",
    "stakes",
    "answer",
    "answered_how",
    "answered_by",
    "answered_at",
)
"""A side of a shared item stores none of these. Loading it, or any query, gives those of its `SharedItem`."""


class ItemData(GoalData, PromiseData, CheckInData, DecisionData, CardData, ReviewData):
    """An item of any kind. Code that handles one kind takes that kind's class."""


class _WordsInQueries(ColumnProperty.Comparator[Any]):
    """Makes `Item.text` in a query mean the shared item's text wherever there is one, and so on."""

    def __clause_element__(self) -> ColumnElement[Any]:  # type: ignore[override]
        name, own, shared_id = self.prop.key, self.expressions[0], self._parententity.entity.shared_id
        shared = select(getattr(SharedItem, name)).where(col(SharedItem.id) == shared_id)
        words = shared.correlate_except(SharedItem).scalar_subquery()
        return case((shared_id.is_(None), own), else_=words).label(name)


class Item(ItemData, table=True):
    """The stored item, which only a transaction may hold."""

    __tablename__ = "ha_item"
    __table_args__ = (
        UniqueConstraint("team_id", "owner_id", "number"),
        Index(None, "team_id", "owner_id", "timing", "next_at"),
        Index(None, "team_id", "owner_id", "last_call_at"),
        Index(None, "expires_at", "status"),
        Index(None, "team_id", "owner_id", "status", "kind", "due_at"),
        {"sqlite_autoincrement": True},
    )

    @declared_attr.directive
    def __mapper_args__(cls: Any) -> dict[str, Any]:
        words = (cls.__table__.c[name] for name in SHARED_WORDS)
        return {"properties": {c.name: column_property(c, comparator_factory=_WordsInQueries) for c in words}}

    def frozen(self) -> "FrozenItem":
        return FrozenItem.of(self)


class FrozenItem(Frozen, ItemData):
    pass


class SharedData(Row):
    """A card, request or promise between two people. Each has an `Item` beside it, for their reminders."""

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    """Who shared it: the asker or, for a promise that was told, its maker."""
    asker_id: str
    asked_id: str
    state: str
    closed_by: str | None = None
    is_accepted: bool = False

    text: str
    options: list[str] = Field(default=[], sa_type=JSON)
    recommended: str | None = None
    stakes: str | None = None
    answer: str | None = None
    answered_how: str | None = None
    answered_by: str | None = None
    answered_at: datetime | None = None

    due_at: datetime | None = None
    due_timing: str | None = None
    tz: str
    """The zone in which the deadline was named."""
    late_at: datetime | None = None
    earlier_due_at: datetime | None = None
    """If the last news is of a moved deadline: the one that its reader knew, in their zone."""
    earlier_due_timing: str | None = None
    extra_days: int = 0
    """How much later it is due for a person who could not be asked until after its day."""

    nudged_at: datetime | None = None
    """When the last nudge was asked for or, once it is no longer owed, when it arrived."""
    is_nudge_owed: bool = False
    handed_from: str | None = None
    """Who had it before, if it was handed over."""
    handed_by: str | None = None
    handed_to: str | None = None
    """Set if it ended by being handed over."""


class SharedItem(SharedData, table=True):
    __tablename__ = "ha_shared"
    __table_args__ = (Index(None, "team_id", "owner_id"), {"sqlite_autoincrement": True})

    def take_words_of(self, side: Item) -> None:
        for name in SHARED_WORDS:
            setattr(self, name, copy(getattr(side, name)))

    def lend_words_to(self, side: Item, names: Collection[str] = SHARED_WORDS) -> None:
        for name in names:
            set_committed_value(side, name, copy(getattr(self, name)))

    def attach(self, side: Item) -> None:
        """Makes a stored item a side of this one, and erases its own words."""
        side.sqlmodel_update(dict.fromkeys(SHARED_WORDS) | {"text": "", "options": [], "shared_id": self.id})
        if session := object_session(side):
            session.flush()
        instance_state(side).info[SharedItem] = self
        self.lend_words_to(side)

    def detach(self, side: Item) -> None:
        """Makes a side a private item again, with its own copy of the words."""
        del instance_state(side).info[SharedItem]
        side.shared_id = None
        for name in SHARED_WORDS:
            flag_modified(side, name)


class FrozenShared(Frozen, SharedData):
    pass


def shared_of(item: Item) -> SharedItem | None:
    return instance_state(item).info.get(SharedItem) if item.shared_id else None


def load_many(session: Session, query: SelectOfScalar[Item]) -> Sequence[Item]:
    """In two statements, where each shared item would otherwise take one of its own."""
    ids = query.with_only_columns(col(Item.shared_id)).order_by(None)
    _held_in_the_session = session.scalars(select(SharedItem).where(col(SharedItem.id).in_(ids))).all()
    return session.exec(query).all()


_SHARED_ID = select(col(Item.shared_id)).where(col(Item.id) == bindparam("id"))


@event.listens_for(Item, "load")
@event.listens_for(Item, "refresh")
def _load_shared_words(item: Item, _query: object, refreshed: Collection[str] | None = None) -> None:
    is_private = vars(item).get("shared_id", "not loaded") is None
    if not is_private and (session := object_session(item)):
        with session.no_autoflush:
            shared_id = vars(item).get("shared_id") or session.scalar(_SHARED_ID, {"id": item.id})
            shared = session.get(SharedItem, shared_id) if shared_id else None
        if shared:
            instance_state(item).info[SharedItem] = shared
            shared.lend_words_to(item, [name for name in SHARED_WORDS if not refreshed or name in refreshed])


@event.listens_for(Item, "before_update")
def _store_no_shared_words(_mapper: object, _connection: object, item: Item) -> None:
    if shared_of(item):
        for name in SHARED_WORDS:
            set_committed_value(item, name, getattr(item, name))


class Change(Row, table=True):
    """One thing that happened, with what is needed to take it back."""

    __tablename__ = "ha_change"
    __table_args__ = (Index(None, "team_id", "owner_id", "id"), {"sqlite_autoincrement": True})

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    item_id: int | None = Field(default=None, index=True)
    """None for a change to the person's preferences."""
    action: str
    detail: str = ""
    at: datetime
    tz: str
    fields: dict[str, Any] = Field(default={}, sa_type=JSON)
    """{item id or "profile": {column: [before, after]}}"""
    undoable: bool = True
    undone: bool = False


class Pulse(Row, table=True):
    """A DM that was delivered: what `why` explains, and what a tap draws again."""

    __tablename__ = "ha_pulse"
    __table_args__ = (Index(None, "team_id", "owner_id", "ts"), {"sqlite_autoincrement": True})

    id: int = Field(default=None, primary_key=True)
    team_id: str
    owner_id: str
    at: datetime
    ts: str
    lines: list[dict[str, Any]] = Field(sa_type=JSON)
    on_demand: str | None = Field(default=None, sa_column_kwargs={"name": "request"})
    more: int = 0
    glance: dict[str, int] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    """The counts with which the first DM of a day opened."""


class Profile(Row, table=True):
    """A person's preferences, and when the pulse next has to look at them."""

    __tablename__ = "ha_profile"

    team_id: str = Field(primary_key=True)
    owner_id: str = Field(primary_key=True)
    last_number: int = 0

    work_hours: str | None = None
    """None follows the team's setting, here and in the next three columns."""
    work_days: str | None = None
    quiet_hours: str | None = None
    holidays: str | None = None
    hours_by_day: str = ""
    """Work hours that differ on some days, as in `fri 09:00-13:00`."""
    one_dm_a_day: bool = False
    paused_until: datetime | None = None
    days_off: str | None = None
    """ISO dates, with spaces between."""
    days_off_set_at: datetime | None = None
    muted: list[str] = Field(default=[], sa_type=JSON)
    met_at: dict[str, str] = Field(default={}, sa_type=JSON)
    """By teammate, the ISO time of the last 1:1."""

    tz: str
    """With the next four columns, what the person's items were last planned for."""
    dnd_start: datetime | None = None
    dnd_end: datetime | None = None
    status_away_until: datetime | None = None
    settings_mark: str

    next_pulse_at: datetime | None = Field(default=None, index=True)
    pulse_is_owed: bool = False
    on_demand: str | None = Field(default=None, sa_column_kwargs={"name": "request"})
    shared_at: datetime | None = None
    """The last DM that counted towards the caps, and how many did on that day."""
    shared_count: int = 0
    held_until: datetime | None = None
    unanswered_dms: int = 0
    """The DMs since the person last responded to an item."""
