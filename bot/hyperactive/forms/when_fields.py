"""A day, a time and a repeat as three inputs. What is picked is read by the same rules as a typed WHEN."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

from bot.hyperactive.forms.inputs import date_picker, menu, time_picker
from bot.slack.blocks import Block, form_field
from bot.slack.requests import FieldRefusal, Request, under
from cells.hyperactive.vocabulary import Timing
from cells.hyperactive.when import Repeat, When, WhenReader
from cells.hyperactive.when.zones import zone_for
from storage.tables.item_kinds import DatedData

DAY, TIME, REPEAT = "day", "time", "repeat"
ONCE = "once"
REPEATS = {
    ONCE: "Doesn't repeat",
    "every day": "Every day",
    "every weekday": "Every weekday",
    "every week": "Every week",
    "every other week": "Every other week",
    "every month": "Every month",
    "every quarter": "Every quarter",
    "every year": "Every year",
}
USUAL_TIME = time(9)


@dataclass(frozen=True, slots=True)
class Picked:
    """As the inputs hold them, in the person's zone. Empty is not picked."""

    day: str = ""
    time: str = ""
    repeat: str = ONCE
    """One of `REPEATS`, or the stored form of a repeat that was typed."""

    @classmethod
    def of_when(cls, when: When | None, zone: ZoneInfo) -> "Picked":
        if when is None:
            return cls()
        return cls._at(
            when.at.astimezone(zone), when.has_time, when.repeat.to_text() if when.repeat else None
        )

    @classmethod
    def of_item(cls, item: DatedData, zone: ZoneInfo) -> "Picked":
        if item.due_at is None:
            return cls()
        return cls._at(item.due_at.astimezone(zone), item.due_timing == Timing.NAMED_TIME, item.repeat)

    @classmethod
    def of_form(cls, form: Request) -> "Picked":
        return cls(form.field(DAY) or "", form.field(TIME) or "", form.field(REPEAT) or ONCE)

    @classmethod
    def _at(cls, local: datetime, has_time: bool, repeat: str | None) -> "Picked":
        return cls(local.date().isoformat(), f"{local:%H:%M}" if has_time else "", repeat or ONCE)

    def read(self, reader: WhenReader) -> When | None:
        """None if nothing is picked."""
        if self.repeat not in REPEATS:
            return self._moved_repeat(reader)
        if self.repeat == ONCE:
            phrase = f"{self.day} {self.time}".strip()
        else:
            phrase = self.repeat + (self.time and f" at {self.time}") + (self.day and f" starting {self.day}")
        is_today = self.day == reader.today.isoformat()
        with under(TIME if is_today else DAY):
            return reader.read(phrase) if phrase else None

    def read_required(self, reader: WhenReader) -> When:
        if when := self.read(reader):
            return when
        raise FieldRefusal(DAY, "Pick a day, a time, or both.")

    def _moved_repeat(self, reader: WhenReader) -> When:
        """The typed rule, with its own zone if it names one, moved to the picked day and time."""
        repeat, zone = Repeat.from_text(self.repeat), reader.zone
        day = date.fromisoformat(self.day) if self.day else reader.today
        start = datetime.combine(day, time.fromisoformat(self.time) if self.time else USUAL_TIME, zone)
        if repeat.zone:
            start = start.astimezone(zone_for(repeat.zone))
        if not repeat.later_times:
            repeat = replace(repeat, at=start.time(), has_time=bool(self.time))
        elif start.time() not in (repeat.at, *repeat.later_times):
            raise FieldRefusal(
                TIME, "This repeat has several times a day. Pick one of them, or another repeat."
            )
        repeat = replace(repeat, anchor=start.date(), skipped=repeat.skipped - {start.date()})
        if self.day and next(repeat.days_from(repeat.anchor)) != repeat.anchor:
            if len(repeat.weekdays) > 1 or repeat.further:
                raise FieldRefusal(
                    DAY, f"That is a {day:%A}, which this repeat leaves out. Pick another day or repeat."
                )
            repeat = repeat.moved_to(repeat.anchor)
        first = repeat.next_before_end(reader.now, zone)
        if first is None:
            raise FieldRefusal(DAY, "This repeat ends before then. Pick another day or repeat.")
        return When(first, repeat.has_time, True, bool(repeat.zone), repeat)


def when_fields(label: str, picked: Picked, zone: ZoneInfo, *, repeats: bool = True) -> list[Block]:
    blocks = [
        form_field(DAY, label, date_picker(picked.day), optional=True),
        form_field(TIME, "Time", time_picker(picked.time, zone), optional=True),
    ]
    if repeats:
        typed = {} if picked.repeat in REPEATS else {picked.repeat: _days_of(picked.repeat)}
        hint = "If you pick another day, the repeat moves to it." if typed else None
        blocks.append(form_field(REPEAT, "Repeat", menu(typed | REPEATS, picked.repeat), hint=hint))
    return blocks


def _days_of(stored_repeat: str) -> str:
    repeat = Repeat.from_text(stored_repeat)
    days = repeat.describe() if repeat.later_times else repeat.describe_days() + repeat.describe_end()
    return days[0].upper() + days[1:]
