"""What joins another DM, and that each stated time is still the true one."""

from datetime import timedelta

import pytest

from cells.hyperactive.cards import asking
from cells.hyperactive.items import editing, filing, progress, stars
from cells.hyperactive.items.arrival import next_dm_at
from cells.hyperactive.people.preferences import preferences, set_preferences
from cells.hyperactive.shared import requests
from cells.hyperactive.vocabulary import Horizon
from tests.support.office import heard


def promise(office, due, text="an errand"):
    return office.do(filing.file_promise, text, due=office.when(due))


def accepted_request(office, due):
    office.do(requests.file_request, "ben", "send the figures", due=office.when(due))
    office.pulse()
    office.do(requests.accept, 1, user="ben")


def to_ada(office, **span):
    before = len(office.sent)
    office.run(**span)
    return [dm for user, dm in office.sent[before:] if user == "ada"]


def test_news_that_can_wait_comes_the_next_morning(office):
    accepted_request(office, "friday")
    assert office.do(next_dm_at) == office.now + timedelta(hours=23)
    assert heard(to_ada(office, days=1)) == ["Tue 12 09:00 accepted"]


def test_news_that_can_wait_joins_any_dm_in_work_hours(office):
    accepted_request(office, "friday")
    promise(office, "11:30")
    [dm] = to_ada(office, hours=8)
    assert heard([dm]) + heard([dm], 2) == ["Mon 11 11:30 accepted", "Mon 11 11:30 due"]


def test_news_of_a_deadline_that_is_or_was_near_does_not_wait(office):
    accepted_request(office, "tomorrow")
    assert heard(to_ada(office, hours=1)) == ["Mon 11 10:00 accepted"]
    office.do(editing.edit, 1, when=office.when("next week"), user="ben")
    assert heard(to_ada(office, hours=1)) == ["Mon 11 11:00 rescheduled"]


def test_one_dm_a_day_holds_all_but_named_times_and_says_when(office):
    office.do(set_preferences, one_dm_a_day=True)
    card = office.do(asking.file_card, "Pay the invoice?")
    goal = office.do(filing.file_goal, "Ship", Horizon.WEEK)
    promise(office, "wednesday 8pm")
    asked = office.do(asking.file_card, "Which room?", teammate="ada", user="ben")
    dms = to_ada(office, days=4, hours=8)
    times = ["Tue 09:00", "Wed 09:00", "Wed 19:00", "Wed 20:00", "Thu 09:00", "Fri 09:00"]
    assert [f"{dm.at:%a %H:%M}" for dm in dms] == times
    assert card.arrives_at == asked.arrives_at == dms[0].at
    assert (goal.arrives_at, heard(dms, 2)) == (dms[-1].at, ["Fri 15 09:00 stale"])


def test_one_dm_a_day_holds_no_request_past_its_deadline(office):
    office.do(set_preferences, one_dm_a_day=True)
    office.do(requests.file_request, "ada", "sign it", due=office.when("4pm"), user="ben")
    assert heard(to_ada(office, hours=8)) == ["Mon 11 10:00 ask"]


def test_with_one_dm_a_day_a_finished_request_waits_but_a_dropped_one_does_not(office):
    office.do(set_preferences, one_dm_a_day=True)
    for number, ending in ((1, progress.done), (2, progress.drop)):
        office.do(requests.file_request, "ben", "send the figures", due=office.when("4pm"))
        office.do(requests.accept, number, user="ben")
        office.do(ending, number, user="ben")
        assert heard(to_ada(office, hours=1), number) == ["Mon 11 11:00 reply"] * (number - 1)


def test_with_one_dm_a_day_what_did_not_fit_waits_for_tomorrows(office):
    office.do(set_preferences, one_dm_a_day=True)
    for _ in range(14):
        promise(office, "tomorrow")
    assert [f"{dm.at:%a %H:%M}" for dm in office.run(days=2, hours=8)] == ["Tue 09:00", "Wed 09:00"]


def test_ten_unanswered_dms_lead_to_one_a_day_until_a_response(office):
    for _ in range(10):
        promise(office, "in 10 minutes")
        office.run(minutes=10)
    assert office.do(preferences).is_unanswering
    assert f"{office.do(asking.file_card, 'Pay the invoice?').arrives_at:%a %H:%M}" == "Tue 09:00"
    office.do(progress.done, 1)
    assert office.do(asking.file_card, "Pay the rent?").arrives_at == office.now + timedelta(minutes=5)


@pytest.mark.parametrize(
    ("hours", "first"), [("07:00-15:00", "09:00"), ("10:30-19:00", "10:30"), ("05:00-08:30", "05:00")]
)
def test_the_one_dm_keeps_to_any_work_hours(office, hours, first):
    office.do(set_preferences, one_dm_a_day=True, work_hours=hours, quiet_hours="")
    office.run(hours=4)
    card = office.do(asking.file_card, "Pay the invoice?")
    assert heard(office.run(days=1)) == [f"Tue 12 {first} ask"] == [f"{card.arrives_at:%a %d %H:%M} ask"]


def test_a_star_comes_first_but_takes_no_named_times_place(office):
    for _ in range(6):
        promise(office, "tomorrow")
    office.do(stars.set_star, 6, starred=True)
    for _ in range(5):
        office.do(filing.file_follow_up, "a call", office.when("wednesday 9am"))
    office.do(stars.set_star, promise(office, "wednesday").item.number, starred=True)
    tuesday, *later = office.run(days=2)
    assert [line.entry.item.number for line in tuesday.lines] == [6, 1, 2, 3, 4]
    wednesday = next(dm for dm in later if dm.at.day == 13)
    assert [line.entry.item.number for line in wednesday.lines] == [7, 8, 9, 10, 11]
