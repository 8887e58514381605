"""One change that a message asks for. Steps are stored behind buttons: add fields, but never rename one."""

from datetime import date, datetime, timedelta
from inspect import unwrap
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from cells.actions import requests
from cells.actions.action import as_delegate
from cells.actions.declaration import Declaration
from cells.actions.inputs import OneItem
from cells.actions.items import changing, filing
from cells.actions.people import preferences, time_off
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.plain_words import StatedItem, StatedKind
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.undo.taking_back import Undone
from cells.hyperactive.vocabulary import Horizon
from cells.hyperactive.when import Period, When

Result: TypeAlias = Receipt | Preferences | Undone


def _within(ctx: PersonContext, action: Declaration[Any, Any], given: object) -> Result:
    result: Result = as_delegate(ctx, unwrap(action.run), given)
    return result


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True)


class File(Stored):
    do: Literal["file"] = "file"
    stated: StatedItem
    link: str | None = None

    def take(self, ctx: PersonContext) -> Result:
        stated, link = self.stated, self.link
        text, when, why = stated.text, stated.when, stated.why or ""
        match stated.kind:
            case StatedKind.PROMISE:
                promise = filing.NewPromise(text=text, due=when, to=stated.to or "", link=link)
                return _within(ctx, filing.file_promise, promise)
            case StatedKind.GOAL:
                horizon = Horizon(stated.horizon)
                goal = filing.NewGoal(title=text, horizon=horizon, follow_up=when, why=why, link=link)
                return _within(ctx, filing.file_goal, goal)
            case StatedKind.DECISION:
                decision = filing.NewDecision(text=text, revisit=when, why=why, link=link)
                return _within(ctx, filing.file_decision, decision)


class SendRequest(Stored):
    """Taken only by a tap on its offer."""

    do: Literal["request"] = "request"
    teammate: str
    text: str
    when: When | None = None

    def take(self, ctx: PersonContext) -> Result:
        request = requests.NewRequest(who=self.teammate, text=self.text, due=self.when)
        receipt: Receipt = unwrap(requests.file_request.run)(ctx, request)
        return receipt


class Wait(Stored):
    do: Literal["wait"] = "wait"
    text: str
    when: When | None = None

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, requests.file_wait, requests.NewWait(text=self.text, chase=self.when))


class OnItem(Stored):
    """With a revision in its pin, a late tap can't finish a repeat's next occurrence."""

    item: Pin


class Close(OnItem):
    do: Literal["done", "drop"]

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, changing.done if self.do == "done" else changing.drop, OneItem(item=self.item))


class Postpone(OnItem):
    do: Literal["reschedule", "snooze"]
    when: When | None = None
    by: timedelta | None = None

    def take(self, ctx: PersonContext) -> Result:
        if self.do == "snooze":
            return _within(ctx, changing.snooze, changing.Snooze(item=self.item, when=self.when))
        given = changing.Reschedule(item=self.item, when=self.when, by=self.by)
        return _within(ctx, changing.reschedule, given)


class AddNote(OnItem):
    do: Literal["note"] = "note"
    text: str

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, changing.note, changing.Note(item=self.item, text=self.text))


class Retitle(OnItem):
    do: Literal["rename"] = "rename"
    text: str

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, changing.edit, changing.Edit(item=self.item, text=self.text))


class Answer(OnItem):
    do: Literal["answer"] = "answer"
    option: str

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, changing.answer, changing.CardAnswer(item=self.item, option=self.option))


class Reopen(OnItem):
    """For an item whose last change was to finish it."""

    do: Literal["reopen"] = "reopen"

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, changing.undo, changing.LastChange(item=self.item))


class TakeBack(Stored):
    do: Literal["undo"] = "undo"
    item: Pin | None = None

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, changing.undo, changing.LastChange(item=self.item))


class PauseReminders(Stored):
    do: Literal["pause"] = "pause"
    until: When | None = None

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, preferences.pause, preferences.Pause(until=self.until))


class ResumeReminders(Stored):
    do: Literal["resume"] = "resume"

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, preferences.resume, preferences.Resume())


class TakeDaysOff(Stored):
    do: Literal["days_off"] = "days_off"
    first: date
    last: date
    skipped: frozenset[date] = frozenset()

    def take(self, ctx: PersonContext) -> Result:
        return _within(
            ctx, time_off.take_time_off, time_off.TimeOff(days=Period(self.first, self.last, self.skipped))
        )


class TakeHoursOff(Stored):
    do: Literal["hours_off"] = "hours_off"
    starts: datetime
    ends: datetime

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, time_off.take_time_off, time_off.TimeOff(days=(self.starts, self.ends)))


class CancelTimeOff(Stored):
    do: Literal["cancel_time_off"] = "cancel_time_off"
    days: frozenset[date]

    def take(self, ctx: PersonContext) -> Result:
        every = Period(min(self.days), max(self.days))
        days = Period(every.first, every.last, frozenset(every.days) - self.days)
        return _within(ctx, time_off.cancel_time_off, time_off.TimeOff(days=days))


class SetHours(Stored):
    do: Literal["hours"] = "hours"
    work_hours: str = ""
    work_days: str = ""
    quiet_hours: str = ""

    def take(self, ctx: PersonContext) -> Result:
        return _within(ctx, preferences.set_hours, preferences.OwnHours(**self.model_dump(exclude={"do"})))


OnHours: TypeAlias = PauseReminders | ResumeReminders | TakeDaysOff | TakeHoursOff | CancelTimeOff | SetHours
Step: TypeAlias = Annotated[
    File | SendRequest | Wait | Close | Postpone | AddNote | Retitle | Answer | Reopen | TakeBack | OnHours,
    Field(discriminator="do"),
]
