from datetime import UTC, timedelta

import pytest

from cells.hyperactive.items import filing, progress
from cells.hyperactive.timing.due_times import latest_occurrence
from cells.hyperactive.undo.taking_back import undo
from cells.hyperactive.when import Repeat
from tests.support.office import heard


def test_the_last_done_closes_it_and_undo_brings_the_repeat_back(office):
    office.do(filing.file_promise, "stretch", due=office.when("every day at 11 until tuesday"))
    office.run(hours=2)
    assert office.do(progress.done, 1).entry.is_open
    office.run(days=1)
    assert not office.do(progress.done, 1).entry.is_open
    assert heard(office.run(days=5)) == []
    assert "until=2027-01-12" in office.do(undo).receipt.item.repeat


def test_an_ignored_repeat_has_no_occurrence_past_its_end(office):
    office.do(filing.file_promise, "stretch", due=office.when("every day at 11 for 2 days"))
    due = [line for line in heard(office.run(days=20)) if not line.endswith("overdue")]
    assert due == ["Mon 11 11:00 due", "Tue 12 11:00 due"]


@pytest.mark.parametrize(
    "repeat",
    ["every day", "every weekday at 8am", "every other friday", "monthly on the 31st", "daily until march 3"],
)
def test_the_latest_occurrence_is_the_one_that_a_walk_through_all_of_them_ends_on(office, repeat):
    item = office.do(filing.file_promise, "stretch", due=office.when(repeat)).item
    rule, walked = Repeat.from_text(item.repeat), item.due_at
    for days in (*range(10), *range(10, 400, 13)):
        by = office.now + timedelta(days=days)
        while (following := rule.next_before_end(walked, UTC)) and following <= by:
            walked = following
        assert latest_occurrence(item, UTC, by) == walked
