"""Each way in which schema 0019 stored a proposal becomes a call that today's catalogue can read."""

from importlib import import_module

import pytest

from cells.actions.catalogue import catalogue

converted = import_module("storage.migrations.versions.0026_proposals_as_calls")._converted
PIN = {"id": 3, "revision": 2}
WHEN = {"at": "2036-01-16T09:00:00Z", "has_time": True, "has_day": True, "fixed": False, "repeat": None}
STATED = {"text": "Ship", "when": WHEN, "to": None, "horizon": "month", "why": "Sales", "when_problem": None}


def read(stored):
    ((call,),) = stored["choices"]
    given = catalogue()[call["action"]].input.model_validate(call["input"])
    return call["action"], given.model_dump(mode="json", exclude_defaults=True)


@pytest.mark.parametrize(
    ("step", "action", "field", "value"),
    [
        ({"do": "file", "stated": STATED | {"kind": "goal"}, "link": None}, "goal", "horizon", "month"),
        ({"do": "file", "stated": STATED | {"kind": "decision"}, "link": "l"}, "decide", "why", "Sales"),
        ({"do": "request", "teammate": "U1", "text": "Ship", "when": None}, "request", "who", "U1"),
        ({"do": "wait", "text": "Legal", "when": WHEN}, "wait", "text", "Legal"),
        ({"do": "drop", "item": PIN}, "drop", "item", PIN),
        ({"do": "snooze", "item": PIN, "when": None, "by": None}, "snooze", "item", PIN),
        ({"do": "reschedule", "item": PIN, "when": None, "by": "P2D"}, "reschedule", "by", "P2D"),
        ({"do": "note", "item": PIN, "text": "Half"}, "note", "text", "Half"),
        ({"do": "rename", "item": PIN, "text": "New"}, "edit", "text", "New"),
        ({"do": "answer", "item": PIN, "option": "Red"}, "answer", "option", "Red"),
        ({"do": "reopen", "item": PIN}, "reopen", "item", PIN),
        (
            {"do": "hours", "work_hours": "08:00-16:00", "work_days": ""},
            "settings",
            "work_hours",
            "08:00-16:00",
        ),
        (
            {"do": "hours_off", "starts": "2036-01-16T09:00:00Z", "ends": "2036-01-16T12:00:00Z"},
            *("away", "days", ["2036-01-16T09:00:00Z", "2036-01-16T12:00:00Z"]),
        ),
        (
            {"do": "days_off", "first": "2036-01-16", "last": "2036-01-17", "skipped": []},
            *("away", "days", {"first": "2036-01-16", "last": "2036-01-17", "skipped": []}),
        ),
        (
            {"do": "cancel_time_off", "days": ["2036-01-18", "2036-01-16"]},
            *(
                "cancel_away",
                "days",
                {"first": "2036-01-16", "last": "2036-01-18", "skipped": ["2036-01-17"]},
            ),
        ),
    ],
)
def test_a_step_of_an_offer(step, action, field, value):
    name, given = read(converted("choices", {"choices": [{"steps": [step]}]}, None))
    assert (name, given[field]) == (action, value)


def test_a_models_call_loses_only_its_empty_arguments():
    arguments = {"question": "Lunch?", "options": [], "recommend": "", "who": "<@U1>", "action": None}
    assert read(converted("ha_ask", arguments, None)) == ("ask", {"question": "Lunch?", "who": "<@U1>"})
