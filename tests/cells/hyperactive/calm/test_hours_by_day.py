import pytest

from cells.actions.people.preferences import OwnHours, set_hours
from cells.hyperactive.cards import asking
from cells.hyperactive.items import filing
from cells.hyperactive.people.preferences import preferences
from cells.hyperactive.undo.taking_back import undo
from cells.hyperactive.when.weekly_hours import read_hours_by_day, write_hours_by_day
from cells.kit.errors import Refusal
from tests.support.office import heard


def set_by_day(office, text):
    return office.do(set_hours.work, OwnHours(hours_by_day=text))


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("fri 09:00-13:00", "fri 09:00-13:00"),
        ("Fridays 9-1", "fri 09:00-13:00"),
        ("on friday from 9am to 1:30pm", "fri 09:00-13:30"),
        ("fri: 8–12; mon and wed 10-16", "mon 10:00-16:00, wed 10:00-16:00, fri 08:00-12:00"),
        ("mon-tue 22-6", "mon 22:00-06:00, tue 22:00-06:00"),
        ("sat 16:00-24:00", "sat 16:00-24:00"),
        ("sat 11:00-02:00", "sat 11:00-02:00"),
    ],
)
def test_hours_by_day_are_read_as_people_write_them(typed, stored):
    assert write_hours_by_day(read_hours_by_day(typed)) == stored
    assert read_hours_by_day(stored) == read_hours_by_day(typed)


@pytest.mark.parametrize("typed", ["9-5", "friday", "fri 9", "fry 9-1", "fri 9-9", "fri 9-1 or so"])
def test_what_is_not_days_with_hours_is_refused(typed):
    with pytest.raises(Refusal, match="can't read"):
        read_hours_by_day(typed)


def test_a_day_has_its_own_start_and_end(office):
    set_by_day(office, "mon 8-10")
    set_by_day(office, "tue 13-17")
    card = office.do(asking.file_card, "Pay the invoice?")
    promise = office.do(filing.file_promise, "an errand", due=office.when("tuesday"))
    dms = office.run(days=1, hours=3)
    assert heard(dms) + heard(dms, 2) == ["Tue 12 13:00 ask", "Tue 12 13:00 due"]
    assert card.arrives_at == promise.arrives_at == dms[0].at


def test_a_day_with_hours_becomes_a_work_day_until_that_is_undone(office):
    assert set_by_day(office, "sat 10-14").work_days == "mon,tue,wed,thu,fri,sat"
    office.do(undo)
    assert (office.do(preferences).hours_by_day, office.do(preferences).work_days) == ("", "mon-fri")
    set_by_day(office, "fri 9-1")
    assert set_by_day(office, "off").hours_by_day == ""
