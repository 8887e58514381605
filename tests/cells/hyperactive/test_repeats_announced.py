"""A repeating promise, like any other, is announced when its own reminder would come too late."""

import pytest

from cells.hyperactive.items import filing, progress
from cells.hyperactive.people import time_off
from tests.support.office import heard


def promise(office, when):
    return office.do(filing.file_promise, "pay the rent", due=office.when(when))


def take_off(office, days):
    office.do(lambda ctx: time_off.take_time_off(ctx, time_off.read_time_off(ctx.when_reader, days)))


def test_an_occurrence_on_a_weekend_is_announced_on_the_work_day_before(office):
    receipt = promise(office, "monthly on the 14th")
    assert receipt.heads_up_at is None
    office.run(days=3)
    office.do(progress.done, 1)
    assert heard(office.run(days=31)) == ["Fri 12 09:00 heads_up", "Sun 14 09:00 due"]


def test_so_is_one_that_follows_an_unanswered_one_until_the_repeat_asks_to_stop(office):
    promise(office, "every sunday")
    said = [each for each in heard(office.run(days=28)) if "overdue" not in each]
    assert said == [
        *("Fri 15 09:00 heads_up", "Sun 17 09:00 due", "Fri 22 09:00 heads_up", "Sun 24 09:00 due"),
        *("Fri 29 09:00 heads_up", "Sun 31 09:00 due", "Sun 07 09:00 ask_to_stop"),
    ]


def test_done_on_the_heads_up_closes_that_occurrence_only(office):
    promise(office, "every sunday")
    office.run(days=4)
    office.do(progress.done, 1)
    assert heard(office.run(days=9)) == ["Fri 22 09:00 heads_up", "Sun 24 09:00 due"]


def test_a_note_does_not_bring_the_heads_up_again(office):
    promise(office, "every sunday")
    office.run(days=4)
    office.do(progress.add_note, 1, "the bank is slow")
    assert heard(office.run(days=2)) == ["Sun 17 09:00 due"]


def test_a_daily_promise_needs_none_before_a_weekend(office):
    promise(office, "every day")
    said = []
    for _ in range(7):
        said += heard(office.run(days=1))
        office.do(progress.done, 1)
    assert [each.split()[-1] for each in said] == ["due"] * 7


def test_one_in_quiet_hours_is_announced_before_they_begin(office):
    promise(office, "every day at 11:30pm")
    assert heard(office.run(days=2)) == [
        *("Mon 11 21:00 heads_up", "Tue 12 07:00 due", "Tue 12 21:00 heads_up", "Wed 13 07:00 due")
    ]


@pytest.mark.parametrize("when", ["every thursday", "every thursday at 3pm"])
def test_one_in_time_off_is_announced_on_the_last_work_day(office, when):
    promise(office, when)
    take_off(office, "wednesday to friday")
    assert heard(office.run(days=7)) == ["Tue 12 09:00 heads_up", "Mon 18 09:00 due"]
