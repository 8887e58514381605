"""It is Monday 11 January 2027, 10:00, in UTC."""

from datetime import UTC, date, datetime, timedelta

import pytest
from pydantic import ValidationError

from cells.hyperactive.items import filing
from cells.hyperactive.language.away_status import says_away
from cells.hyperactive.people import preferences, time_off
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.timing.hours import NEVER
from cells.hyperactive.undo.taking_back import undo
from cells.hyperactive.when.public_holidays import is_holiday, read_region
from cells.hyperactive.when.spans.absences import read_half_day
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


@pytest.mark.parametrize(
    "take_back", [undo, lambda ctx: time_off.cancel_time_off(ctx, ctx.hours.days_off)], ids=["undo", "cancel"]
)
def test_time_off_can_be_taken_back(office, take_back):
    promise(office, "thursday")
    go_away(office, "thursday and friday")
    office.do(take_back)
    assert heard(office.run(days=3)) == ["Thu 14 09:00 due"]


def test_coming_back_early_keeps_later_time_off(office):
    go_away(office, "through wednesday")
    go_away(office, "jan 25")
    assert office.do(preferences.resume).days_off == [date(2027, 1, 25)]


@pytest.mark.parametrize("days_later", [0, 5])
@pytest.mark.parametrize("away", ["jan 18 to jan 22", "feb 8 to feb 19"])
def test_coming_back_cancels_no_time_off_that_has_not_begun(office, away, days_later):
    days = go_away(office, away).days_off
    office.now += timedelta(days=days_later)
    with pytest.raises(Refusal, match="has not begun, so I kept it"):
        office.do(preferences.resume)
    office.do(preferences.pause)
    assert office.do(preferences.resume).days_off == days


def test_coming_back_on_a_weekend_within_time_off_ends_it(office):
    for words in ("thursday and friday", "jan 18 to jan 19", "jan 21"):
        go_away(office, words)
    office.now += timedelta(days=5)
    assert office.do(preferences.resume).days_off == [date(2027, 1, 21)]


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
    assert (len(dm.came_up), dm.is_return) == (3, True)  # with the review


@pytest.mark.parametrize(
    ("text", "is_away"),
    [
        *((text, True) for text in ("Vacationing", "Out sick", "OOO until Friday", "PTO", "on leave")),
        *((text, False) for text in ("OOO next week", "Back from vacation", "sick of YAML", "Commuting", "")),
    ],
)
def test_which_statuses_say_away(text, is_away):
    assert says_away(text, "", date(2027, 1, 11)) is is_away


AWAY = (
    *("OOO - no access to Slack", "Back Monday", ":palm_tree: Back Thursday", "🌴 Hawaii"),
    *("On holiday, not checking Slack", "Out sick — back tomorrow", "Sick day"),
    *("Parental leave until March", "On vacation in Spain", "OOO Jan 11–15", "Taking the day off"),
    *("PTO (ask Sam)", "Vacation, back after the 20th", "Bank holiday", "Off today"),
    *("Out of office: need help? Ask #support", "OOO, not working", "Feeling unwell", "OOO 1/11-1/15"),
)
PRESENT = (
    *("Holiday campaign launch", "Vacation policy review", "Fixing the PTO"),
    *("Covering for Sam, who is OOO", "Back at 2pm", "Sam's vacation", "Happy holidays!"),
    *("Holiday party tonight", "Not sick", "OOO soon", "OOO Friday", "Back today"),
    *("🌴 Working from Bali", "🌴 OOO next week", ":palm_tree: Back from vacation"),
    *("3 days until vacation", "WFH, back Thursday", "Ill-advised refactor"),
    *("Back-to-back meetings today", "Back in the office today", "Back to work this week"),
)


@pytest.mark.parametrize(
    ("text", "is_away"),
    [*((text, True) for text in AWAY), *((text, False) for text in PRESENT)],
)
def test_a_status_is_judged_by_what_it_states(text, is_away):
    assert says_away(text, "", date(2027, 1, 11)) is is_away


def test_an_emoji_says_away_unless_the_words_say_otherwise():
    said = {text: says_away(text, ":palm_tree:", date(2027, 1, 11)) for text in ("", "Bali", "Holiday sale")}
    assert said == {"": True, "Bali": True, "Holiday sale": False}


@pytest.mark.parametrize(("typed", "region"), [("UK", "Scotland"), ("Australia", "AU-NSW"), ("ca", "CA-ON")])
def test_a_country_whose_regions_set_its_holidays_asks_which(typed, region):
    with pytest.raises(ValidationError, match=f"Holidays differ within.*{region}"):
        HyperactiveSettings(holidays=typed)


def test_easter_monday_is_a_holiday_where_it_is_kept_and_for_a_stored_united_kingdom():
    kept = {
        region: is_holiday(region, date(2027, 3, 29)) for region in ("Northern Ireland", "Scotland", "GB")
    }
    assert kept == {"Northern Ireland": True, "Scotland": False, "GB": True}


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
    [
        ("us", "US"),
        ("United States", "US"),
        ("england", "GB-ENG"),
        ("de-by", "DE-BY"),
        ("US, California", "US-CA"),
    ],
)
def test_a_region_is_read_as_people_write_it(typed, code):
    assert read_region(typed) == code


@pytest.mark.parametrize("typed", ["Narnia", "US-ZZ"])
def test_an_unknown_region_is_refused(typed):
    with pytest.raises(ValidationError, match="don't know"):
        HyperactiveSettings(holidays=typed)


@pytest.mark.parametrize(
    ("away", "when"),
    [
        *(("thursday and friday", when) for when in ("thursday", "thursday 3pm", "wednesday 11:30pm")),
        ("friday afternoon", "friday 3pm"),
    ],
)
def test_what_time_off_holds_is_confirmed_for_the_start_of_work_and_comes_then(office, away, when):
    if half := office.do(lambda ctx: read_half_day(ctx.when_reader, away)):
        office.do(time_off.take_hours_off, half)
    else:
        go_away(office, away)
    assert f"{promise(office, when).arrives_at:%a %d %H:%M}" == "Mon 18 09:00"
    assert heard(office.run(days=7))[-1] == "Mon 18 09:00 due"


@pytest.mark.parametrize("is_taken_first", [True, False])
def test_what_waits_behind_show_more_does_not_come_on_the_morning_after_time_off(office, is_taken_first):
    office.now = datetime(2027, 1, 13, 16, tzinfo=UTC)
    if is_taken_first:
        go_away(office, "thursday and friday")
    for _ in range(6):
        promise(office, "thursday 3pm" if is_taken_first else "wednesday 11:30pm")
    assert office.run(hours=5, minutes=30)[0].more == 1
    go_away(office, "thursday and friday")
    assert {f"{dm.at:%a %H:%M}" for dm in office.run(days=4, hours=12)} == {"Mon 09:00"}


def test_what_downtime_missed_before_time_off_waits_for_the_start_of_work(office):
    go_away(office, "thursday and friday")
    office.do(filing.file_follow_up, "look", office.when("wednesday 8pm"))
    office.now = datetime(2027, 1, 14, 10, tzinfo=UTC)
    assert heard(office.run(days=4)) == ["Mon 18 09:00 check_in"]


def test_a_daily_repeat_comes_again_on_the_first_day_that_is_not_off(office):
    go_away(office, "tuesday to friday")
    filed = office.do(filing.file_follow_up, "stretch", office.when("every day at 8am"))
    assert f"{filed.arrives_at:%a %d %H:%M}" == "Sat 16 08:00"
    assert heard(office.run(days=6)) == ["Sat 16 08:00 check_in", "Sun 17 08:00 check_in"]


@pytest.mark.parametrize(
    ("wanted", "allowed"),
    [((11, 20), "Mon 20:00"), ((11, 23), "Tue 07:00"), ((13, 23), "Mon 09:00"), ((16, 10), "Sat 10:00")],
)
def test_when_a_person_may_next_be_messaged(office, wanted, allowed):
    hours = go_away(office, "thursday and friday").hours
    assert f"{hours.next_message_at(datetime(2027, 1, *wanted, tzinfo=UTC)):%a %H:%M}" == allowed
