from datetime import date, datetime
from zoneinfo import ZoneInfo

import pytest

from cells.hyperactive.when import UnreadableWhen, WhenReader

ZONE = ZoneInfo("America/New_York")
WEDNESDAY = WhenReader(datetime(2027, 1, 13, 10, 30, tzinfo=ZONE), ZONE, frozenset(range(5)))


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("today", "01-13", "01-13"),
        ("wednesday", "01-13", "01-13"),
        ("yesterday", "01-12", "01-12"),
        ("last friday", "01-08", "01-08"),
        ("this week", "01-11", "01-17"),
        ("next week", "01-18", "01-24"),
        ("all next week", "01-18", "01-24"),
        ("last week", "01-04", "01-10"),
        ("this weekend", "01-16", "01-17"),
        ("over the weekend", "01-16", "01-17"),
        ("next month", "02-01", "02-28"),
        ("in march", "03-01", "03-31"),
        ("this quarter", "01-01", "03-31"),
        ("thursday and friday", "01-14", "01-15"),
        ("today and tomorrow", "01-13", "01-14"),
        ("mon-wed", "01-18", "01-20"),
        ("mon-fri", "01-18", "01-22"),
        ("friday to tuesday", "01-15", "01-19"),
        ("monday to wednesday next week", "01-18", "01-20"),
        ("next week thursday and friday", "01-21", "01-22"),
        ("next thursday and friday", "01-21", "01-22"),
        ("jan 20 to jan 22", "01-20", "01-22"),
        ("Jan 20 - Jan 22", "01-20", "01-22"),
        ("jan 20-22", "01-20", "01-22"),
        ("1/20-1/22", "01-20", "01-22"),
        ("20-22 jan", "01-20", "01-22"),
        ("jan 11 to jan 15", "01-11", "01-15"),
        ("from the 20th to the 22nd", "01-20", "01-22"),
        ("jan 28 to feb 2", "01-28", "02-02"),
        ("between jan 20 and jan 22", "01-20", "01-22"),
        ("through tuesday", "01-13", "01-19"),
        ("by friday", "01-13", "01-15"),
        ("until monday", "01-13", "01-17"),
        ("until wednesday", "01-13", "01-19"),
        ("until next week", "01-13", "01-17"),
        ("until the end of the month", "01-13", "01-31"),
        ("rest of the week", "01-13", "01-17"),
        ("for the day", "01-13", "01-13"),
        ("for 2 weeks", "01-13", "01-26"),
        ("for 3 days starting monday", "01-18", "01-20"),
        ("from monday for a week", "01-18", "01-24"),
        ("the next 3 days", "01-13", "01-16"),
        ("the past week", "01-06", "01-13"),
        ("since monday", "01-11", "01-13"),
        ("the week of feb 3", "02-01", "02-07"),
    ],
)
def test_a_period_is_read_alone_and_inside_a_sentence(text, first, last):
    for sentence, rest in ((text, ""), (f"I am out {text}, sorry", "I am out, sorry")):
        period, left = WEDNESDAY.period(sentence)
        assert (f"{period.first}", f"{period.last}", left) == (f"2027-{first}", f"2027-{last}", rest)
        assert not period.skipped


def test_days_that_stand_apart_leave_out_what_lies_between():
    period, _ = WEDNESDAY.period("ooo monday and wednesday")
    assert period.days == [date(2027, 1, 18), date(2027, 1, 20)]
    assert date(2027, 1, 19) not in period


@pytest.mark.parametrize("text", ["what do i owe sam", "may i see my list", "done 5 6", "at 3pm", ""])
def test_a_text_with_no_days_has_no_period(text):
    assert WEDNESDAY.period(text) is None


@pytest.mark.parametrize("text", ["jan 22-20", "feb 30", "for 9999 years", "next friday to tomorrow"])
def test_impossible_days_are_refused(text):
    with pytest.raises(UnreadableWhen):
        WEDNESDAY.period(text)
