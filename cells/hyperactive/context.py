"""One person's rows, hours and present time within a transaction. This cell's functions take it first."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, ScalarResult, bindparam, exists, insert
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.daily_dm import UNANSWERED_FOR_ONE_A_DAY, can_wait, daily_dm_at
from cells.hyperactive.timing.due_times import carry_timer, follow_zone
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.timing.next_reminder import replan
from cells.hyperactive.vocabulary import ChangeKind, Kind, Status, Timing
from cells.hyperactive.when import When, WhenReader
from cells.hyperactive.when.locales import is_day_first
from cells.hyperactive.when.repeat_building import USUAL_HOURS
from cells.hyperactive.when.weekly_hours import DAY
from storage.people import PersonKey
from storage.tables.hyperactive import Change, Item, Profile, Pulse, SharedItem, load_many, shared_of
from storage.tables.people import Person

T = TypeVar("T")

RULES_VERSION = 3
"""Raise it when the rules plan stored items differently: the next start then plans them all again."""

IS_OWN = (col(Item.team_id) == bindparam("team")) & (col(Item.owner_id) == bindparam("owner"))
"""For a statement that is built once, since most commands run it. `run` says whose items it means."""
IS_OWN_AND_OPEN = IS_OWN & (col(Item.status) == Status.OPEN)
_BY_NUMBER = select(Item).where(IS_OWN, Item.number == bindparam("number"))
_PLANNED_AROUND_A_HOLD = (col(Item.kind) == Kind.CARD) | exists().where(
    col(SharedItem.id) == Item.shared_id, col(SharedItem.is_nudge_owed)
)
_LOG = insert(Change).returning(col(Change.id))


def settings_mark(settings: HyperactiveSettings) -> str:
    """Changes whenever the settings or the rules do, and with them what was planned."""
    return f"{RULES_VERSION} {settings.model_dump_json(exclude_unset=True)}"


@dataclass(slots=True)
class PersonContext:
    session: Session
    person: Person
    profile: Profile
    settings: HyperactiveSettings
    now: datetime
    hours: Hours = field(init=False)

    def __post_init__(self) -> None:
        self.hours = Hours.of(self.profile, self.settings)

    @property
    def key(self) -> PersonKey:
        return self.person.team_id, self.person.user_id

    @property
    def owner(self) -> dict[str, Any]:
        """The columns that make a new row this person's."""
        return {"team_id": self.person.team_id, "owner_id": self.person.user_id}

    @property
    def shared_today(self) -> int:
        """How many DMs have counted towards today's cap."""
        last = self.profile.shared_at
        return self.profile.shared_count if last and self.now < self.hours.end_of_day(last) else 0

    @property
    def has_one_dm_a_day(self) -> bool:
        return self.profile.one_dm_a_day or self.profile.unanswered_dms >= UNANSWERED_FOR_ONE_A_DAY

    def daily_dm_after(self, instant: datetime) -> datetime:
        return daily_dm_at(instant + timedelta.resolution, self.hours)

    def owns(self, table: type[Item | Change | Pulse]) -> ColumnElement[bool]:
        return (col(table.team_id) == self.person.team_id) & (col(table.owner_id) == self.person.user_id)

    def open_items(self, *kinds: Kind) -> SelectOfScalar[Item]:
        query = select(Item).where(self.owns(Item), Item.status == Status.OPEN)
        return query.where(col(Item.kind).in_(kinds)) if kinds else query

    def run(self, statement: SelectOfScalar[T], **values: object) -> ScalarResult[T]:
        return self.session.exec(statement, params=self.params(**values))

    def params(self, **values: object) -> dict[str, object]:
        return {"team": self.person.team_id, "owner": self.person.user_id, **values}

    def numbered(self, number: int) -> Item | None:
        return self.run(_BY_NUMBER, number=number).first()

    def item(self, item_id: int | None) -> Item | None:
        """The item with that id, if it is this person's."""
        item = self.session.get(Item, item_id) if item_id else None
        return item if item and (item.team_id, item.owner_id) == self.key else None

    def log(self, item_id: int | None, action: ChangeKind, **columns: object) -> int:
        """Adds a row to the log of changes, and gives its id."""
        row = self.owner | {"item_id": item_id, "action": action, "at": self.now, "tz": self.profile.tz}
        return self.session.connection().execute(_LOG, row | columns).scalar_one()

    @property
    def when_reader(self) -> WhenReader:
        # The profile takes in a new zone only with the next change.
        person = self.person
        day_first = is_day_first(person.locale, person.tz)
        return WhenReader(
            self.now, person.zone, self.hours.work_days, day_first, self.hours.work or USUAL_HOURS
        )

    def read_when(self, text: str) -> When:
        return self.when_reader.read(text)

    def replan(self, item: Item) -> None:
        follow_zone(item, self.profile.tz)
        shared = shared_of(item)
        is_muted = bool(shared and shared.owner_id in self.profile.muted)
        replan(item, self.hours, self.settings, self.now, is_muted=is_muted)
        if can_wait(item, self.hours, has_one_a_day=self.has_one_dm_a_day):
            item.timing = Timing.DAILY

    def may_send_at(self, wanted: datetime, timing: str) -> datetime:
        """The first moment at which hours and caps let out an item that wants to come up at `wanted`."""
        start, profile = max(wanted, self.now), self.profile
        if timing == Timing.NAMED_TIME:
            return self.hours.next_awake(start)
        if timing == Timing.DAILY:
            start = max(start, daily_dm_at(wanted, self.hours))
        if profile.shared_at:
            if timing == Timing.DAILY:
                start = max(start, self.daily_dm_after(profile.shared_at))
            start = max(start, profile.shared_at + timedelta(minutes=self.settings.pulse_minutes))
            if profile.shared_count >= self.settings.max_nudges_per_day:
                start = max(start, self.hours.end_of_day(profile.shared_at))
        if timing == Timing.HELD and profile.held_until:
            start = max(start, profile.held_until)
        return self.hours.next_working(
            start, self.hours.day_of(wanted) if timing == Timing.NAMED_DAY else None
        )

    def follow_person(self) -> None:
        """Takes in a change of zone, Do Not Disturb, Slack status or the team's settings."""
        person, profile, mark = self.person, self.profile, settings_mark(self.settings)
        moved = (profile.tz, profile.settings_mark) != (person.tz, mark)
        moved |= profile.status_away_until != person.status_away_until
        dnd_changed = (profile.dnd_start, profile.dnd_end) != (person.dnd_start, person.dnd_end)
        if not (moved or dnd_changed):
            return
        profile.tz, profile.settings_mark = person.tz, mark
        profile.dnd_start, profile.dnd_end = person.dnd_start, person.dnd_end
        profile.status_away_until = person.status_away_until
        # We may hear of Do Not Disturb only after it has begun.
        since = min(self.now, person.dnd_start) if dnd_changed and person.dnd_start else self.now
        self.adopt_hours(since, is_only_a_hold=not moved)

    def adopt_hours(self, since: datetime, *, is_only_a_hold: bool = False) -> None:
        """Plans the open items again, after a change to the profile that their hours come from.

        A hold is a pause or Do Not Disturb. It delays most reminders only at sending, and so plans few.
        """
        old, self.hours = self.hours, Hours.of(self.profile, self.settings)
        # A hold can last until time off begins, or until it has ended, which then holds a reminder longer.
        yesterday = self.hours.day_of(self.now) - DAY
        has_time_off = bool(self.hours.hours_off) or any(day >= yesterday for day in self.hours.days_off)
        query = self.open_items()
        if is_only_a_hold and not has_time_off:
            query = query.where(_PLANNED_AROUND_A_HOLD | (col(Item.next_at) <= self.now))
        for item in load_many(self.session, query):
            carry_timer(item, old, self.hours, since)
            self.replan(item)
