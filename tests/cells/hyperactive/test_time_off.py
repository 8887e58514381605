"""It is Monday 11 January 2027, 10:00, in UTC."""

from datetime import UTC, date, datetime

import pytest
from pydantic import ValidationError

from cells.hyperactive.items import filing
from cells.hyperactive.language.away_status import says_away
from cells.hyperactive.people import preferences, time_off
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.undo.taking_back import undo
from cells.hyperactive.when.public_holidays import read_region
from cells.kit.errors import Refusal
from tests.support.office import Office, heard


def go_away(office, words):
    return office.do(lambda ctx: time_off.take_time_off(ctx, time_off.read_time_off(ctx.when_reader, words)))


def promise(office, when):
    return office.do(filing.file_promise, f"send it {when}", due=office.when(when))


def test_promises_are_announced_before_time_off_and_come_in_one_dm_after_it(office):
    for when in ("thursday", "friday 3pm", "every day at 8pm starting thursday until friday"):
        promise(office, when)
    assert [item.number for item in go_away(office, "ooo thursday and friday").due_while_off] == [1, 3, 2]
    dms = office.run(days=7, hours=4)
    assert heard(dms, 1) == heard(dms, 2) == ["Wed 13 09:00 heads_up", "Mon 18 09:00 due"]
    assert heard(dms, 3)[0] == "Wed 13 09:00 heads_up"
    assert [(len(each.lines), each.is_return) for each in dms] == [
        (3, False),
        (4, True),
    ]  # with the review


def test_a_day_off_taken_that_morning_brings_one_dm_the_next(office):
    promise(office, "wednesday 3pm")
    promise(office, "wednesday")
    office.now = datetime(2027, 1, 13, 6, tzinfo=UTC)
    go_away(office, "sick today")
    (dm,) = office.run(days=1, hours=8)
    assert (f"{dm.at:%a %H:%M}", len(dm.lines), dm.is_return) == ("Thu 09:00", 2, True)


def test_a_time_named_outside_the_days_off_is_kept(office):
    go_away(office, "tuesday and friday")
    promise(office, "wednesday 8am")
    promise(office, "saturday 10am")
    dms = office.run(days=5, hours=1)
    assert "Wed 13 08:00 due" in heard(dms, 1)
    assert "Sat 16 10:00 due" in heard(dms, 2)


@pytest.mark.parametrize("take_back", [undo, preferences.resume])
def test_time_off_can_be_taken_back(office, take_back):
    promise(office, "thursday")
    go_away(office, "thursday and friday")
    office.do(take_back)
    assert heard(office.run(days=3)) == ["Thu 14 09:00 due"]


def test_coming_back_early_keeps_later_time_off(office):
    go_away(office, "through wednesday")
    go_away(office, "jan 25")
    assert office.do(preferences.resume).days_off == [date(2027, 1, 25)]


@pytest.mark.parametrize(
    "words",
    ["", "last week", "from thursday", "for 2 years", "next week except tuesday", "jan 20 and also feb 3"],
)
def test_unclear_days_are_refused(office, words):
    with pytest.raises(Refusal):
        go_away(office, words)


def test_a_status_holds_only_what_the_bot_times_itself(office):
    promise(office, "tuesday")
    promise(office, "wednesday 11am")
    office.change_person(status_away_until=NEVER)
    dms = office.run(days=10)
    assert heard(dms, 1) == ["Tue 12 09:00 due"]
    assert heard(dms, 2)[-1] == "Wed 13 11:00 due"
    office.change_person(status_away_until=office.now)
    (dm,) = office.run(hours=6)
    assert (len(dm.lines), dm.is_return) == (3, True)  # with the review


@pytest.mark.parametrize(
    ("text", "is_away"),
    [
        *((text, True) for text in ("Vacationing", "Out sick", "OOO until Friday", "PTO", "on leave")),
        *((text, False) for text in ("OOO next week", "Back from vacation", "sick of YAML", "Commuting", "")),
    ],
)
def test_which_statuses_say_away(text, is_away):
    assert says_away(text, "", date(2027, 1, 11)) is is_away


def test_a_public_holiday_is_no_work_day_unless_the_person_opts_out(database):
    office = Office(database, holidays="US")
    for user in ("ada", "bob"):
        office.do(filing.file_promise, "send it", due=office.when("friday"), user=user)
    office.do(preferences.set_preferences, holidays="", user="bob")
    office.run(days=8)
    days = {user: [dm.at.day for owner, dm in office.sent if owner == user] for user in ("ada", "bob")}
    assert 18 in days["bob"]
    assert set(days["ada"]) == {15, 19}
    assert office.do(time_off.is_away_on, date(2027, 1, 18))
    assert not office.do(time_off.is_away_on, date(2027, 1, 18), user="bob")


@pytest.mark.parametrize(
    ("typed", "code"),
    [("us", "US"), ("United States", "US"), ("uk", "GB"), ("de-by", "DE-BY"), ("US, California", "US-CA")],
)
def test_a_region_is_read_as_people_write_it(typed, code):
    assert read_region(typed) == code


@pytest.mark.parametrize("typed", ["Narnia", "US-ZZ"])
def test_an_unknown_region_is_refused(typed):
    with pytest.raises(ValidationError, match="don't know"):
        HyperactiveSettings(holidays=typed)
