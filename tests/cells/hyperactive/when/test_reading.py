from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cells.hyperactive.when import UnreadableWhen, find_when, read_when, split_leading_when
from tests.support.when import CHICAGO, NOW, shown, table

READINGS = table("""
    now; right now; NOW!; immediately | 02-10 11:20
    today; later today; by eod; COB; end of day; by the end of the day; close of business | 02-10 17:00
    eod today | 02-10 17:00
    end of today; today by 5; at 5; 5pm; 5 PM.; 5p; 17:00; 17h00; 5 o’clock; five pm; @5 | 02-10 17:00
    at 1700 | 02-10 17:00
    noon; midday; 12 noon; at 12; 12:00; today at noon; in 40 min; 40m; in forty minutes | 02-10 12:00
    afternoon; this afternoon; in the afternoon; 2 in the afternoon; at two; 2 this afternoon | 02-10 14:00
    half past 3; half past three; 3:30; 3.30pm; 330pm; at three thirty; 3:30 p.m.; at 3.30 | 02-10 15:30
    quarter to 4; a quarter to four; 15:45 | 02-10 15:45
    quarter to 1; 12:45 | 02-10 12:45
    tonight; tonite; 8pm; 8 tonight; at 8 in the evening; 8 at night; tonight at 8 | 02-10 20:00
    tonight at 9; 9 o'clock tonight; this evening at 9 | 02-10 21:00
    midnight; 12am; tonight at midnight; midnight tonight; tonight at 12; 00:00; 24:00 | 02-11 00:00
    tonight at 1am; 01:00 | 02-11 01:00
    tomorrow; tmr; TMRW; tommorow; “tomorrow”; *tomorrow*; morning; in the morning; thurs; Thu. | 02-11 09:00
    tomorrow 9; 9 tomorrow; tomorrow am; first thing tomorrow; tomorrow\u00a09\u202fAM; 1d | 02-11 09:00
    next business day; next weekday; in a day; until tomorrow; tomorrow morning at 9; 9am sharp | 02-11 09:00
    tomorrow night; tomorrow evening at 8; tomorrow, 8pm; tomorrow @ 8pm; 8pm tomorrow | 02-11 20:00
    tomorrow at 6 in the morning; 6am; 06:00; tomorrow morning at 6 | 02-11 06:00
    day after tomorrow; the day after tomorrow; in a couple of days; in a couple days; 2 days | 02-12 09:00
    friday; this friday; this coming Friday; on Fri; no later than friday; friday this week | 02-12 09:00
    fri 12th; friday the 12th; Fri, Feb 12; Fri. Feb. 12th, 2027; 12 feb; 12-Feb-2027 | 02-12 09:00
    the twelfth | 02-12 09:00
    friday 3; fri at 3; friday by 3pm; 3 o'clock on friday; Friday (3pm); friday - 3pm; fri 3ish | 02-12 15:00
    eow; end of the week; this week; end of this week; friday eod; end of friday; by cob fri | 02-12 17:00
    friday at midnight; saturday 12am | 02-13 00:00
    this weekend; over the weekend; sat; 3 days from now; in three days; in 3 days' time; 2/13 | 02-13 09:00
    next week; next wk; early next week; start of next week; mon; in 3 business days; 15th | 02-15 09:00
    next week tuesday; tuesday next week; tues; next tue; tuesday of next week; 16/2/27 | 02-16 09:00
    wed; in 1 wk; a week from today; a week today; in a week's time; 1w; next wednesday | 02-17 09:00
    for a week | 02-17 09:00
    friday next week; next week on friday; a week from friday; next friday feb 19 | 02-19 09:00
    a week on friday | 02-19 09:00
    end of next week; eod next friday | 02-19 17:00
    next weekend; in 1 week and 3 days | 02-20 09:00
    a week on monday; the week after next; monday in 2 weeks; in two weeks on monday | 02-22 09:00
    in a fortnight; in 2 wks; 2 weeks from now; in 10 working days | 02-24 09:00
    last friday of the month; the last friday in february | 02-26 09:00
    end of the month; month end; this month; end of feb; last day of the month | 02-28 17:00
    next month; first monday of the month; the first of march; 2 days before march 3; the 1st | 03-01 09:00
    the 15th of next month; next month on the 15th; March 15th; 15th of March; march the 15th | 03-15 09:00
    the 30th; 2027/03/30; 30.3.2027; march thirtieth | 03-30 09:00
    end of next month; end of quarter; eoq; end of Q1; end of March | 03-31 17:00
    next quarter; start of q2 | 04-01 09:00
    may 5; 5 may; 5/5; 5th May 2027 | 05-05 09:00
    end of next quarter | 06-30 17:00
    eoy; end of the year | 12-31 17:00
    next year; jan 1 | 2028-01-01 09:00
    feb 29; 29/2; February 29, 2028 | 2028-02-29 09:00
    march 3 next year; march 3 2028; 3 Mar '28 | 2028-03-03 09:00
    in a year and a half; in 18 months | 2028-08-10 09:00
    feb 10; 2027-02-10 | 02-10 17:00
    in 90 minutes; 90m; 1h30; in 1.5 hrs; in an hour and a half; in 1 hour and 30 minutes | 02-10 12:50
    in one and a half hours; 1h 30m; 90 minutes from now; +90m | 02-10 12:50
    in a couple of hours; in about 2 hours; within two hours; 2hrs | 02-10 13:20
    in 24 hours; in 1 day 0 hours | 02-11 11:20
    3pm ET; 3pm est; 3 pm Eastern Time; 3pm (ET); noon PST; 21:00 CET; 20:00 UTC; 8pm GMT | 02-10 14:00
    22:00 UTC+2; 8pm London time; 9pm Europe/Paris; 3pm america/new_york; 3pm New York time | 02-10 14:00
    2027-02-10T20:00:00Z; 2027-02-10T15:00-05:00; 2027-02-11 01:30:00+0530; 2pm my time | 02-10 14:00
    2027-02-10T20:00:00.000Z; 2027-02-10 2pm; 2027-02-10 02:00 pm; 3pm ET today | 02-10 14:00
    3pm E.T.; 3pmET; 12:00pmPST; 3pm east coast; 3pm NYC time; 9pm in Berlin time | 02-10 14:00
    3pm in Eastern time | 02-10 14:00
    10 minutes to 5pm; ten minutes before 5pm | 02-10 16:50
    march 14 at 2:30am | 03-14 03:30
""")

REFUSALS = table("""
    3/4; 1/2/2028; 04.05.2027; 3/4 at 5pm; friday 3/4 | ambiguous
    biweekly; bi-monthly; twice a week; every 2nd tuesday; 3pm IST | ambiguous
    yesterday; last friday; last week; 3 hours ago; today at 9am; 2026-12-01 | past
    feb 1 2027; monday this week; feb 10 at 8am; yesterday at 3pm | past
    feb 30; april 31; 2027-02-29; 31/31; 2027-13-01; the 32nd; feb 29 2027; march 0 | no such date
    friday at 25; 13am; 12:75; at 24:30; 0pm; 2027-03-03T25:00 | no such time
    monday feb 12; tomorrow friday; tue 15th; tomorrow morning at 8pm | disagree
    monday or tuesday; 3pm 4pm; today tomorrow; monday and friday; in 2 hours tomorrow | two different
    in 999999999999 days; in 99999999999999999999999 hours; in 500 years; 9999-01-01 | too far
    in 999999 business days | too far
    in a few days; in 2-3 weeks; in several hours | vague
    march; in june; june 2028 | no day
    the second tuesday; 5th friday of march | month
    every minute; every 10 minutes; every 30 seconds | every 15 minutes at most
    3pm Europe/Atlantis; 3pm UTC+30 | zone
    soon; asap; later; whenever; 3; 42; next; at; every; in; friday-ish; mid march; in -3 days | can’t read
    every 3rd blue moon; every day except payday; friday after next | can’t read
    3pm mars time; after the retro; friday 3-5pm | can’t read
    this time tomorrow; 3.4 | can’t read
    in 1.5 months; in 2.5 days | clear day
    every 0 days; every 2 business days; monthly on friday; every day tomorrow | repeat
""")


@pytest.mark.parametrize(("text", "expected"), READINGS)
def test_a_time_is_read_as_people_type_it(text, expected):
    when = read_when(text, NOW, CHICAGO)
    assert shown(when.at) == expected
    assert when.at.tzinfo is UTC
    assert find_when(text, NOW, CHICAGO) == (when, "")


@pytest.mark.parametrize(("text", "cause"), REFUSALS)
def test_what_cannot_be_trusted_is_refused_with_its_cause(text, cause):
    with pytest.raises(UnreadableWhen, match=cause):
        read_when(text, NOW, CHICAGO)


@pytest.mark.parametrize("text", [text for text, _ in REFUSALS])
def test_what_is_refused_alone_gives_no_time_in_a_sentence(text):
    try:
        found = find_when(f"send the deck {text}", NOW, CHICAGO)
    except UnreadableWhen:
        found = None
    assert found is None


@pytest.mark.parametrize(
    ("text", "now", "zone", "expected"),
    table("""
        today | 2027-02-10 08:59 | Europe/Paris | 02-10 09:00
        today | 2027-02-10 09:00 | Europe/Paris | 02-10 17:00
        today | 2027-02-10 17:00 | Europe/Paris | 02-10 23:59
        today | 2027-02-10 23:59:30 | Europe/Paris | 02-10 23:59
        eod | 2027-02-10 18:00 | Europe/Paris | 02-11 17:00
        eow | 2027-02-13 10:00 | Europe/Paris | 02-19 17:00
        this weekend | 2027-02-14 10:00 | Europe/Paris | 02-14 17:00
        next friday | 2027-02-14 10:00 | Europe/Paris | 02-19 09:00
        tuesday | 2027-01-30 12:00 | UTC | 02-02 09:00
        12am | 2027-02-10 23:40 | UTC | 02-11 00:00
        wednesday at 9am | 2027-02-10 10:30 | UTC | 02-17 09:00
        at 3pm | 2027-02-10 12:00 | America/Los_Angeles | 02-10 15:00
        in a month | 2027-01-31 12:00 | UTC | 02-28 09:00
        the 31st | 2027-04-01 12:00 | UTC | 05-31 09:00
        in 2 hours | 2027-03-14 01:00 | America/New_York | 03-14 04:00
        in 2 hours | 2027-11-07 00:30 | America/New_York | 11-07 01:30
        3pm IST | 2027-02-10 12:00 | Asia/Kolkata | 02-10 15:00
        3pm IST | 2027-07-10 12:00 | Europe/Dublin | 07-10 15:00
        3pm EST | 2027-07-10 12:00 | America/New_York | 07-10 15:00
        5pm ET | 2027-02-15 07:00 | Pacific/Auckland | 02-15 11:00
    """),
)
def test_the_reading_follows_the_hour_and_the_zone(text, now, zone, expected):
    zone = ZoneInfo(zone)
    now = datetime.fromisoformat(now).replace(tzinfo=zone)
    assert shown(read_when(text, now.astimezone(UTC), zone).at, zone) == expected


def test_elapsed_time_keeps_the_seconds():
    now = NOW + timedelta(seconds=50)
    assert read_when("in 1 minute", now, CHICAGO).at == now + timedelta(minutes=1)


def test_business_days_are_the_persons_own():
    sunday_to_thursday = frozenset({6, 0, 1, 2, 3})
    assert (
        shown(read_when("in 2 business days", NOW, CHICAGO, work_days=sunday_to_thursday).at) == "02-14 09:00"
    )


@pytest.mark.parametrize(
    ("text", "flags"),
    table("""
        today; friday; in 3 days; next week; eom; daily | day
        at 3; noon; eod | time
        saturday 10am; tonight; every friday at 4 | time day
        now; in 2h; 3pm ET | time fixed
        friday 3pm ET; every day at 9 CET | time day fixed
    """),
)
def test_a_reading_says_what_the_person_named(text, flags):
    when = read_when(text, NOW, CHICAGO)
    assert (when.has_time, when.has_day, when.fixed) == ("time" in flags, "day" in flags, "fixed" in flags)


@pytest.mark.parametrize(
    ("text", "expected", "rest"),
    table("""
        friday at 3 check the draft; Friday 3pm: check the draft | 02-12 15:00 | check the draft
        fri 3pm - check the draft | 02-12 15:00 | check the draft
        tomorrow 3 reports are due | 02-11 09:00 | 3 reports are due
        tomorrow weekly review | 02-11 09:00 | weekly review
        tomorrow may be too late | 02-11 09:00 | may be too late
        tomorrow Friday's notes | 02-11 09:00 | Friday's notes
        tomorrow is it ready for Friday? | 02-11 09:00 | is it ready for Friday?
        tomorrow starting the draft | 02-11 09:00 | starting the draft
        tomorrow March report | 02-11 09:00 | March report
        tomorrow am I on track? | 02-11 09:00 | am I on track?
        tomorrow PT appointment | 02-11 09:00 | PT appointment
        tomorrow at 9 check time sheets | 02-11 09:00 | check time sheets
        tomorrow 9am any time left? | 02-11 09:00 | any time left?
        every weekday at 9 how is it going? | 02-11 09:00 | how is it going?
        daily standup | 02-11 09:00 | standup
        "next friday" ping Kim | 02-19 09:00 | ping Kim
        90m stretch | 02-10 12:50 | stretch
        now is it done? | 02-10 11:20 | is it done?
        in 5 minutes 2 things to check | 02-10 11:25 | 2 things to check
        friday | 02-12 09:00 |
    """),
)
def test_the_longest_leading_time_is_split_off(text, expected, rest):
    when, found_rest = split_leading_when(text, NOW, CHICAGO)
    assert (shown(when.at), found_rest) == (expected, rest)


@pytest.mark.parametrize(
    "text",
    ["check on friday", "3 things", "", "friday at 25 check", "3/4 check", "every day until March check"],
)
def test_a_text_that_starts_with_no_clear_time_is_refused(text):
    with pytest.raises(UnreadableWhen):
        split_leading_when(text, NOW, CHICAGO)


@pytest.mark.parametrize("read", [read_when, find_when, split_leading_when])
def test_a_text_past_the_limit_is_refused_by_name(read):
    with pytest.raises(UnreadableWhen, match="12,000"):
        read("friday " * 2000, NOW, CHICAGO)
