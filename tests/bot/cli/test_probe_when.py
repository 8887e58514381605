from datetime import UTC, datetime

import pytest

from bot.cli.probe_when import probe_when
from cells.kit.errors import Refusal

CASE = {"text": "call Sam at 3", "now": "2027-03-26T11:00:00Z", "tz": "Europe/Berlin", "other": 1}


def test_a_time_is_given_in_the_zone_of_the_line():
    assert probe_when(CASE) == {"at": "2027-03-26T15:00:00+01:00", "rest": "call Sam"}


def test_a_warning_and_a_teammates_time_are_shown():
    case = CASE | {"text": "call Sam monday at 10 her time, warn me 2 days before", "their_tz": "Asia/Tokyo"}
    assert probe_when(case) == {
        "at": "2027-03-29T03:00:00+02:00",
        "rest": "call Sam",
        "warning": "2027-03-27T03:00:00+01:00",
    }


def test_a_repeat_gives_the_next_three():
    answer = probe_when(CASE | {"text": "daily at 3"})
    assert answer["then"] == [
        "2027-03-27T15:00:00+01:00",
        "2027-03-28T15:00:00+02:00",
        "2027-03-29T15:00:00+02:00",
    ]


@pytest.mark.parametrize(("text", "cause"), [("by 3/4", "ambiguous"), ("hello", "no time"), ("", "no time")])
def test_no_trusted_time_gives_null_and_the_cause(text, cause):
    answer = probe_when(CASE | {"text": text})
    assert answer["at"] is None
    assert cause in answer["error"]


def test_the_present_and_the_machines_zone_are_the_defaults():
    before = datetime.now(UTC).replace(microsecond=0)
    assert before <= datetime.fromisoformat(probe_when({"text": "now"})["at"]) <= datetime.now(UTC)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("text", None),
        ("text", 3),
        ("tz", "Mars/Base"),
        ("tz", "Europe"),
        ("tz", ""),
        ("now", "2027-03-26T11:00"),
        ("now", []),
    ],
)
def test_a_bad_line_is_refused_by_its_field(field, value):
    with pytest.raises(Refusal, match=field):
        probe_when(CASE | {field: value})
