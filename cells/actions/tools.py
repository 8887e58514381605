"""The actions that a model may call, under the names and with the arguments that it is shown."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import ValidationError

from cells.actions import routing
from cells.actions import tool_results as data
from cells.actions.action import Action, Out
from cells.actions.core import Core
from cells.actions.decisions.logs import DecisionQuery, find_decisions
from cells.actions.inputs import Input, Nothing, OneItem
from cells.actions.items import changing, filing
from cells.actions.lists import finding, looking
from cells.actions.people import account, preferences
from cells.actions.requests import NewRequest, file_request
from cells.actions.storm import panels
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

In = TypeVar("In", bound=Input)


class BadArguments(Refusal):
    """They do not fit the tool's schema. The message holds nothing of a person's items."""


@dataclass(frozen=True)
class Tool(Generic[In, Out]):
    name: str
    action: Action[In, Out]
    input: type[In]
    data_of: Callable[[Out], data.Data | str]
    """What the model reads of the result."""
    requires: tuple[str, ...] = ()
    """Fields that a model must give, though a button need not."""

    @property
    def description(self) -> str:
        return self.action.__doc__ or ""

    @cached_property
    def parameters(self) -> dict[str, Any]:
        """A flat, spare JSON schema: every request carries it, and small models get lost in references."""
        schema = self.input.model_json_schema()

        def flattened(field: dict[str, Any]) -> dict[str, Any]:
            field = field | field.get("anyOf", [{}])[0]
            field = schema.get("$defs", {}).get(field.get("$ref", "").rpartition("/")[2], {}) | field
            return {key: field[key] for key in ("type", "enum", "items", "description") if key in field}

        properties = {name: flattened(field) for name, field in schema["properties"].items()}
        required = [*schema.get("required", []), *self.requires]
        return {"type": "object", "properties": properties, "required": required}

    async def read(self, core: Core, actor: Actor, arguments: Mapping[str, Any]) -> In:
        """The action's input, with times read in the actor's zone. A null or empty argument is left out."""
        given = {name: value for name, value in arguments.items() if value not in (None, "")}
        known, required = self.parameters["properties"], self.parameters["required"]
        faults = [f"{name}: There is no such argument" for name in given if name not in known]
        faults += [f"{name}: Field required" for name in required if name not in given]
        if not faults:
            with suppress(ValidationError):  # Only a time needs the person's row and a parser's thread.
                return self.input.model_validate(given)
            try:
                return await core.hyperactive.parse(
                    actor, lambda reader: self.input.model_validate(given, context=reader)
                )
            except ValidationError as error:
                faults = [f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()]
        raise BadArguments("; ".join(faults))


_TOOLS: tuple[Tool[Any, Any], ...] = (
    Tool("ha_promise", filing.file_promise, filing.NewPromise, data.receipt),
    Tool("ha_goal", filing.file_goal, filing.NewGoal, data.receipt),
    Tool("ha_followup", filing.file_follow_up, filing.NewFollowUp, data.receipt),
    Tool("ha_decide", filing.file_decision, filing.NewDecision, data.receipt),
    Tool("ha_ask", filing.file_card, filing.NewCard, data.receipt),
    Tool("ha_request", file_request, NewRequest, data.receipt),
    Tool("ha_list", looking.list_items, looking.Listing, data.listing),
    Tool("ha_filter", finding.list_some, finding.Filter, data.selection),
    Tool("ha_search", finding.search, finding.Search, data.selection),
    Tool("ha_decisions", find_decisions, DecisionQuery, data.decisions),
    Tool("ha_show", looking.show, OneItem, data.receipt),
    Tool("ha_why", looking.why, Nothing, data.explanation),
    Tool("ha_due", looking.send_due, Nothing, lambda count: {"newly_due_items_sent": count}),
    Tool("ha_done", changing.done, OneItem, data.receipt),
    Tool("ha_answer", changing.answer, changing.CardAnswer, data.receipt, requires=("option",)),
    Tool("ha_decision", changing.revisit_decision, changing.Revisit, data.receipt, requires=("action",)),
    Tool("ha_snooze", changing.snooze, changing.Snooze, data.receipt),
    Tool("ha_reschedule", changing.reschedule, changing.Reschedule, data.receipt, requires=("when",)),
    Tool("ha_note", changing.note, changing.Note, data.receipt),
    Tool("ha_edit", changing.edit, changing.Edit, data.receipt),
    Tool("ha_drop", changing.drop, OneItem, data.receipt),
    Tool("ha_undo", changing.undo, changing.Undo, data.undone),
    Tool("ha_pause", preferences.pause, preferences.Pause, data.pause),
    Tool("ha_resume", preferences.resume, preferences.Resume, data.pause),
    Tool("ha_settings", preferences.set_hours, preferences.OwnHours, data.settings),
    Tool("ha_review", looking.review_week, Nothing, data.week),
    Tool("ha_export", account.export, Nothing, lambda files: {"files": [file.name for file in files]}),
    Tool("ha_forget", account.ask_to_forget, Nothing, lambda _: data.AWAITS_A_TAP),
    Tool("storm_panel", panels.start_panel, panels.NewPanel, lambda _: data.PANEL_STARTED),
    Tool("switchyard_route", routing.route, routing.RouteTask, data.advice),
    Tool("load_skill", routing.load_skill, routing.SkillName, str),
)
TOOLS = {tool.name: tool for tool in _TOOLS}
