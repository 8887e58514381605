"""It is Monday 11 January 2027, 10:00, in UTC."""

import re
from datetime import timedelta

import pytest

from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.reminders.pulse_view import pulse_message
from cells.hyperactive.items import editing, filing
from cells.hyperactive.shared import requests
from cells.hyperactive.undo.taking_back import undo
from tests.support.office import heard


def request(office, when):
    return office.do(requests.file_request, "ben", "call the bank", due=office.when(when))


def to(office, user):
    return [dm for owner, dm in office.sent if owner == user]


def last_words(office, user):
    office.run(hours=1)
    return str(pulse_message(to(office, user)[-1]).blocks)


@pytest.mark.parametrize("accepts", [False, True])
@pytest.mark.parametrize(
    ("zone", "late"), [("Pacific/Auckland", "Tue 12 11:00 late"), ("Asia/Kolkata", "Wed 13 09:00 late")]
)
def test_a_request_for_today_is_not_late_before_the_day_on_which_it_is_asked_ends(
    office, zone, late, accepts
):
    office.change_person("ben", tz=zone)
    office.now += timedelta(hours=4)
    assert not request(office, "today").entry.is_late
    office.run(hours=15)
    if accepts:
        office.do(requests.accept, 1, user="ben")
    office.run(days=2)
    assert [each for each in heard(to(office, "ada")) if "late" in each] == [late]


def test_a_moved_date_gives_the_one_that_its_reader_knew(office):
    request(office, "wednesday")
    office.do(requests.accept, 1, office.when("thursday 3pm"), user="ben")
    assert "|Wed 13 Jan 2027, 09:00 UTC>)" in last_words(office, "ada")
    for when in ("friday", "jan 20"):
        office.do(editing.edit, 1, when=office.when(when), user="ben")
    office.run(days=1)
    assert "|Thu 14 Jan 2027, 15:00 UTC>)" in last_words(office, "ada")


def test_a_request_that_is_asked_afresh_gives_its_old_date_only_if_that_changed(office):
    request(office, "wednesday")
    office.run(minutes=10)
    office.do(editing.edit, 1, when=office.when("friday"))
    assert "|Wed 13 Jan 2027, 09:00 UTC>)" in last_words(office, "ben")
    office.do(editing.edit, 1, text="call the other bank")
    office.run(days=1)
    assert "it was due" not in last_words(office, "ben")


def test_a_time_is_given_on_the_clock_of_the_teammate_by_name(office):
    office.change_person("ben", tz="America/New_York")
    assert "For <@ben>, that is Monday 12:00." in str(confirmation(request(office, "5pm")).blocks)


def test_whoever_moves_a_date_is_shown_the_old_one(office):
    request(office, "wednesday")
    moved = office.do(editing.edit, 1, when=office.when("friday"))
    assert re.search(r"Moved from <[^>]*Wed 13 Jan", str(confirmation(moved).blocks))
    assert "Moved from" not in str(confirmation(office.do(editing.edit, 1, text="call")).blocks)


def test_nothing_is_promised_for_the_old_date(office):
    office.do(filing.file_promise, "call the bank", due=office.when("wednesday"))
    moved = office.do(editing.edit, 1, when=office.when("friday"))
    shown = str(confirmation(moved).blocks)
    assert shown.index("I'll") < shown.index("Moved from")


def test_a_late_request_that_is_moved_and_moved_back_is_late_still_and_not_told_again(office):
    request(office, "today")
    office.run(days=1)
    office.do(editing.edit, 1, when=office.when("friday"))
    assert office.do(undo).receipt.entry.is_late
    office.run(days=2)
    assert heard(to(office, "ada")) == ["Tue 12 09:00 late"]
