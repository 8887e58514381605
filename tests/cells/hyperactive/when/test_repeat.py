from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from cells.hyperactive.when import Repeat, read_when
from tests.support.when import CHICAGO, NOW, shown, table

REPEATS = table("""
    daily; every day; everyday; every morning; each day at 9 | every day at 09:00 | 02-11 02-12 02-13
    at 9 daily | every day at 09:00 | 02-11 02-12 02-13
    every night; nightly; every evening at 8; 8pm every day | every day at 20:00 | 02-10 02-11 02-12
    every day at midnight | every day at 00:00 | 02-11 02-12 02-13
    every other day; every 2 days; every second day | every other day at 09:00 | 02-12 02-14 02-16
    weekdays at 9; every weekday; on weekdays; every mon-fri | every weekday at 09:00 | 02-11 02-12 02-15
    every work day | every weekday at 09:00 | 02-11 02-12 02-15
    every monday through friday; every weekday morning | every weekday at 09:00 | 02-11 02-12 02-15
    mon-fri at 9 | every weekday at 09:00 | 02-11 02-12 02-15
    mondays; on Mondays; every mon; weekly on monday | every Monday at 09:00 | 02-15 02-22 03-01
    every week on monday | every Monday at 09:00 | 02-15 02-22 03-01
    weekly; every week; once a week | every Wednesday at 09:00 | 02-17 02-24 03-03
    every mon, wed and fri at 4 | every Monday, Wednesday and Friday at 16:00 | 02-10 02-12 02-15
    every mon/wed/fri 4pm | every Monday, Wednesday and Friday at 16:00 | 02-10 02-12 02-15
    tuesdays and thursdays; every tue & thu | every Tuesday and Thursday at 09:00 | 02-11 02-16 02-18
    every tuesday and every thursday | every Tuesday and Thursday at 09:00 | 02-11 02-16 02-18
    every other friday; every 2 weeks on friday | every other Friday at 09:00 | 02-12 02-26 03-12
    fortnightly on fri | every other Friday at 09:00 | 02-12 02-26 03-12
    every other monday | every other Monday at 09:00 | 02-15 03-01 03-15
    every other friday starting feb 19 | every other Friday at 09:00 | 02-19 03-05 03-19
    every other friday from feb 19 | every other Friday at 09:00 | 02-19 03-05 03-19
    every 2 weeks starting next friday | every other Friday at 09:00 | 02-19 03-05 03-19
    every 2 weeks; every other week; every two weeks | every other Wednesday at 09:00 | 02-24 03-10 03-24
    every 3 weeks on tuesday | every 3 weeks on Tuesday at 09:00 | 02-16 03-09 03-30
    every friday at midnight | every Friday at 23:59 | 02-12 02-19 02-26
    monthly; every month | every month on the 10th at 09:00 | 03-10 04-10 05-10
    on the 15th of every month; every 15th | every month on the 15th at 09:00 | 02-15 03-15 04-15
    every 15th of the month; monthly on the 15th | every month on the 15th at 09:00 | 02-15 03-15 04-15
    monthly on the first; the first of every month | every month on the 1st at 09:00 | 03-01 04-01 05-01
    1st of each month | every month on the 1st at 09:00 | 03-01 04-01 05-01
    monthly on the 31st | every month on the 31st at 09:00 | 02-28 03-31 04-30
    end of every month; monthly on the last day | every month on the 31st at 17:00 | 02-28 03-31 04-30
    every eom; every end of the month | every month on the 31st at 17:00 | 02-28 03-31 04-30
    every eow; every end of week | every Friday at 17:00 | 02-12 02-19 02-26
    every eod | every day at 17:00 | 02-10 02-11 02-12
    every noon | every day at 12:00 | 02-10 02-11 02-12
    last day of each month | every month on the 31st at 17:00 | 02-28 03-31 04-30
    first monday of every month | every month on the 1st Monday at 09:00 | 03-01 04-05 05-03
    every first monday of the month | every month on the 1st Monday at 09:00 | 03-01 04-05 05-03
    monthly on the 1st monday | every month on the 1st Monday at 09:00 | 03-01 04-05 05-03
    last friday of every month at 4 | every month on the last Friday at 16:00 | 02-26 03-26 04-30
    quarterly; every 3 months | every 3 months on the 10th at 09:00 | 05-10 08-10 11-10
    every march 3; yearly on 3 march | every year on March 3 at 09:00 | 03-03 2028-03-03 2029-03-03
    every 2 years | every 2 years on February 10 at 09:00 | 2029-02-10 2031-02-10 2033-02-10
    every year on feb 29 | every year on February 29 at 09:00 | 02-28 2028-02-29 2029-02-28
    every friday at 3pm ET | every Friday at 15:00 America/New_York | 02-12 02-19 02-26
    daily at 22:00 UTC+2 | every day at 22:00 UTC+02:00 | 02-10 02-11 02-12
""")


def run(text, now, zone, count):
    when = read_when(text, now, zone)
    times = [when.at]
    while len(times) < count:
        times.append(when.repeat.next_after(times[-1], zone))
    return [shown(time, zone) for time in times]


@pytest.mark.parametrize(("text", "description", "days"), REPEATS)
def test_a_repeat_is_read_described_and_stored(text, description, days):
    repeat = read_when(text, NOW, CHICAGO).repeat
    assert [time.split()[0] for time in run(text, NOW, CHICAGO, 3)] == days.split()
    assert repeat.describe() == description
    assert read_when(description, NOW, CHICAGO).repeat.describe() == description
    assert Repeat.from_text(repeat.to_text()) == repeat


@pytest.mark.parametrize(
    ("text", "day", "zone", "times"),
    table("""
        every day at 8am | 2027-03-26 | Europe/Berlin | 03-27 08:00, 03-28 08:00, 03-29 08:00
        daily at 02:30 | 2027-03-26 | Europe/Berlin | 03-27 02:30, 03-28 03:30, 03-29 02:30
        daily at 01:30 | 2027-11-05 | America/New_York | 11-06 01:30, 11-07 01:30, 11-08 01:30
        every monday at 10 | 2027-01-01 | Asia/Tokyo | 01-04 10:00, 01-11 10:00, 01-18 10:00
        monthly on the 31st | 2027-01-05 | UTC | 01-31 09:00, 02-28 09:00, 03-31 09:00
        daily at 3pm ET | 2027-03-12 | Europe/London | 03-12 20:00, 03-13 20:00, 03-14 19:00
    """),
)
def test_a_repeat_keeps_its_wall_clock_time(text, day, zone, times):
    zone = ZoneInfo(zone)
    assert run(text, datetime.fromisoformat(day).replace(hour=12, tzinfo=zone), zone, 3) == times.split(", ")


def test_a_repeat_follows_the_person_to_another_zone():
    sydney = ZoneInfo("Australia/Sydney")
    repeat = read_when("every friday at 10", NOW, CHICAGO).repeat
    assert shown(repeat.next_after(NOW, sydney), sydney) == "02-12 10:00"


def test_every_other_week_keeps_its_beat_through_long_downtime():
    when = read_when("every other friday", NOW, CHICAGO)
    later = when.repeat.next_after(datetime(2127, 1, 1, tzinfo=UTC), CHICAGO)
    assert later.year == 2127
    assert (later.date() - when.at.date()).days % 14 == 0


def test_the_stored_form_is_stable():
    stored = "every=2 unit=week from=2027-02-12 at=16:00:00 timed=yes on=fri zone=America/New_York"
    assert read_when("every other friday at 4pm ET", NOW, CHICAGO).repeat.to_text() == stored


def test_a_broken_stored_form_is_named():
    with pytest.raises(ValueError, match="Not a stored repeat"):
        Repeat.from_text("every=2")
