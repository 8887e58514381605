from cells.hyperactive.items import filing, progress
from cells.hyperactive.undo.taking_back import undo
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
