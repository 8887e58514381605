"""What each tool gives an agent, as types from which its output schema is drawn."""

from datetime import datetime
from functools import cache
from typing import Any, Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import GenerateJsonSchema

from cells.actions import tool_results
from cells.actions.declaration import Declaration
from cells.adaptive.scorer import Score
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.lists.overview import Overview, Page
from cells.hyperactive.lists.review import Review
from cells.hyperactive.lists.selection import Selection
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.reminders.pulse_dm import Explanation
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.undo.taking_back import Undone
from cells.hyperactive.vocabulary import AnsweredHow, ChangeKind, Status
from cells.storm.panels.record import PanelRecord
from cells.storm.results.result import result_object
from storage.tables.hyperactive import ItemData
from storage.tables.storm import FrozenPanel, PanelState

Data = tool_results.Data


class Result(BaseModel):
    """A result may hold further fields. One that has no value is left out."""

    outcome: Literal["done", "awaits_tap"] = Field(
        description="With awaits_tap nothing has changed, and the person has been sent the buttons"
    )
    message: str = ""


class ListedItem(BaseModel):
    item: str = Field(default="", description='Its kind and number, such as "Promise #12"')
    text: str = ""
    status: str = ""
    due: str = Field(default="", description="On the person's own clock")
    is_overdue: bool = False
    goal: str = ""


class ItemResult(Result, ListedItem):
    number: int = 0
    last_change: str = ""
    next_reminder: str = ""


class ListedItems(BaseModel):
    total: int = 0
    items: list[ListedItem] = []
    not_shown: int = 0


class ListResult(Result, ListedItems):
    """One kind's page or, in the overview, a page under each kind's name."""

    open_items: int = 0


class SettingsResult(Result):
    work_hours: str = ""
    work_days: str = ""
    quiet_hours: str = ""
    time_zone: str = ""
    weekly_review: bool = False


class PauseResult(ItemResult, SettingsResult):
    pass


class WhyResult(Result):
    last_reminder: str = ""
    items: list[ListedItem] = []


class WeekResult(Result):
    kept: list[str] = []
    late: list[str] = []
    dropped: list[str] = []
    still_overdue: list[str] = []
    goals_moved: list[str] = []
    goals_not_moved: list[str] = []


class CardResult(Result):
    card: int = Field(default=0, description="Its number, for wait_for")
    status: str = Field(default="", description="waiting, answered, declined, withdrawn or expired")
    question: str = ""
    detail: str = ""
    options: list[str] = []
    stakes: str = ""
    answer: str = Field(default="", description="The option that was tapped, or that settling took")
    words: str = Field(default="", description="What was typed instead. It approves nothing")
    how: str = Field(default="", description="tapped, typed or settled")
    answered_by: str = Field(default="", description="A Slack user id. Nobody gave a settled answer")
    answered_at: str = ""
    goes_out_at: str = Field(default="", description="Set while quiet hours or Do Not Disturb hold the card")
    expires_at: str = ""


class PanelResult(Result):
    panel: int = Field(default=0, description="Its number, for wait_for")
    status: str = Field(default="", description="For a panel: waiting, done, failed or stopped")
    verdict: dict[str, Any] = Field(default={}, description="As `cellbot storm --json` prints it")


class WaitResult(CardResult, PanelResult):
    status: str = Field(
        default="",
        description="waiting; for a card answered, declined, withdrawn or expired; for a panel done, "
        "failed or stopped",
    )


class EffortResult(Result):
    effort: str = ""
    judge: str = ""
    confidence: float = 0


def card(shown: Receipt) -> Data:
    item, arrives_at = shown.item, shown.arrives_at
    is_option = item.answered_how in (AnsweredHow.TAPPED, AnsweredHow.SETTLED)
    is_held = item.asked_by and not item.shown_at and arrives_at and shown.entry.now < arrives_at
    answered = {
        "answer" if is_option else "words": item.answer,
        "how": item.answered_how,
        "answered_by": None if item.answered_how == AnsweredHow.SETTLED else item.answered_by,
        "answered_at": _instant(item.answered_at),
    }
    return {
        "card": item.number,
        "status": _status_of(item),
        "question": item.text,
        "detail": item.detail or None,
        "options": item.options,
        "stakes": item.known_stakes,
        **(answered if item.status == Status.DONE else {}),
        "goes_out_at": _instant(arrives_at) if is_held else None,
        "expires_at": _instant(item.expires_at),
    }


def panel(record: PanelRecord) -> Data:
    state = PanelState(record.panel.state)
    if state in (PanelState.DONE, PanelState.FAILED, PanelState.STOPPED):
        return {"panel": record.panel.id, "status": state, "verdict": result_object(record)}
    message = None if state == PanelState.RUNNING else "It waits for the person's own tap in Slack."
    return {"panel": record.panel.id, "status": "waiting", "message": message}


def card_or_panel(shown: Receipt | PanelRecord) -> Data:
    return card(shown) if isinstance(shown, Receipt) else panel(shown)


_TYPES: dict[object, type[Result]] = {
    Receipt: ItemResult,
    Undone: ItemResult,
    Overview | Page: ListResult,
    Selection: ListResult,
    Preferences: SettingsResult,
    Receipt | Preferences: PauseResult,
    Explanation | None: WhyResult,
    Review: WeekResult,
    Score: EffortResult,
    FrozenPanel: PanelResult,
    Receipt | PanelRecord: WaitResult,
}


def type_of(action: Declaration[Any, Any]) -> type[Result]:
    if action.agent_only and action.result is Receipt:
        return CardResult
    return _TYPES.get(action.result, Result)


class _Spare(GenerateJsonSchema):
    """An agent's context carries every schema, so titles and the placeholders above stay out."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])


@cache
def schema_of(result: type[Result]) -> dict[str, Any]:
    return result.model_json_schema(schema_generator=_Spare)


def _status_of(item: ItemData) -> str:
    if item.status == Status.WITHDRAWN:
        return "expired" if item.last_action == ChangeKind.EXPIRED else "withdrawn"
    return {Status.OPEN: "waiting", Status.DONE: "answered"}.get(Status(item.status), "declined")


def _instant(at: datetime | None) -> str | None:
    return at.isoformat(timespec="seconds") if at and at < NEVER else None
