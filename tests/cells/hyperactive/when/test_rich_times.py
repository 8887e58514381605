"""Repeats on several days or hours, warnings, and hours that depend on the moment or on a teammate."""

from dataclasses import replace
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from cells.hyperactive.when import Repeat, UnreadableWhen, WhenReader
from cells.hyperactive.when.warning import split_warning
from cells.hyperactive.when.weekly_hours import read_window
from tests.support.when import CHICAGO, NOW, shown, table

READER = WhenReader(NOW, CHICAGO, frozenset(range(5)))  # Wednesday 10 February, 11:20

REPEATS = """
every first and third monday; the 1st and 3rd Mondays of each month | 02-15 09:00, 03-01 09:00, 03-15 09:00
first monday and third monday of the month | 02-15 09:00, 03-01 09:00, 03-15 09:00
monthly on the 1st & 3rd mon | 02-15 09:00, 03-01 09:00, 03-15 09:00
every 2nd and last friday at 3 | 02-12 15:00, 02-26 15:00, 03-12 15:00
every first tuesday | 03-02 09:00, 04-06 09:00, 05-04 09:00
every second to last friday of the month | 02-19 09:00, 03-19 09:00, 04-23 09:00
the penultimate friday of every month | 02-19 09:00, 03-19 09:00, 04-23 09:00
the second to last day of each month | 02-27 09:00, 03-30 09:00, 04-29 09:00
the last friday of each quarter; quarterly on the last friday | 03-26 09:00, 06-25 09:00, 09-24 09:00
every first monday of the quarter | 04-05 09:00, 07-05 09:00, 10-04 09:00
end of every quarter; last business day of each quarter | 03-31 17:00, 06-30 17:00, 09-30 17:00
every year on the first monday of march | 03-01 09:00, 2028-03-06 09:00, 2029-03-05 09:00
on the 1st and 15th; every 1st and 15th | 02-15 09:00, 03-01 09:00, 03-15 09:00
on the 15th and the 1st of each month | 02-15 09:00, 03-01 09:00, 03-15 09:00
on the 15th and last day of the month | 02-15 09:00, 02-28 09:00, 03-15 09:00
on the 30th and 31st of every month | 02-28 09:00, 03-30 09:00, 03-31 09:00
every 2 hours; every other hour | 02-10 13:00, 02-10 15:00, 02-10 17:00, 02-11 09:00
every two hours during work hours | 02-10 13:00, 02-10 15:00, 02-10 17:00, 02-11 09:00
every 90 minutes mon-fri, 8am-1pm | 02-10 12:30, 02-11 08:00, 02-11 09:30
every 3 hours on saturdays between 9 and 3 | 02-13 09:00, 02-13 12:00, 02-13 15:00, 02-20 09:00
every hour today from 2pm to 3pm | 02-10 14:00, 02-10 15:00, end
every other week on thursday nights | 02-11 20:00, 02-25 20:00
every 3 hours today; every 3 hours for the rest of the day | 02-10 12:00, 02-10 15:00, end
daily at 8am and 6pm; at 6pm and 8am every day; every day at 8 and 6 | 02-10 18:00, 02-11 08:00, 02-11 18:00
weekdays except friday; every weekday but fri | 02-11 09:00, 02-15 09:00, 02-16 09:00
daily except fri, sat and sun | 02-11 09:00, 02-15 09:00, 02-16 09:00
every day at 5pm, except weekends | 02-10 17:00, 02-11 17:00, 02-12 17:00, 02-15 17:00
every 10 days after I last did it; every 10 days from completion | 02-20 09:00, 03-02 09:00
every day this week at 3pm | 02-10 15:00, 02-11 15:00, 02-12 15:00, 02-13 15:00, 02-14 15:00, end
every friday in march | 03-05 09:00, 03-12 09:00, 03-19 09:00, 03-26 09:00, end
on wednesday evenings | 02-10 18:00, 02-17 18:00
"""


def occurrences(when, count):
    times = [when.at]
    while len(times) < count and times[-1]:
        times.append(when.repeat.next_before_end(times[-1], CHICAGO))
    return [shown(each) if each else "end" for each in times]


@pytest.mark.parametrize(("text", "times"), table(REPEATS))
def test_a_repeat_is_read_alone_and_in_a_sentence_and_is_stored_whole(text, times):
    when, times = READER.read(text), times.split(", ")
    assert occurrences(when, len(times)) == times
    assert READER.find(f"water the plants {text}") == (when, "water the plants")
    assert Repeat.from_text(when.repeat.to_text()) == when.repeat
    assert READER.read(when.repeat.describe()).repeat.describe() == when.repeat.describe()


def test_words_that_are_known_to_repeat_need_no_every():
    assert READER.read_repeat("monday to friday").repeat.describe() == "every weekday at 09:00"
    assert occurrences(READER.read_repeat("the second to last friday of the month"), 2)[1] == "03-19 09:00"
    with pytest.raises(UnreadableWhen, match="how that repeats"):
        READER.read_repeat("tomorrow")


def test_every_few_hours_keeps_to_a_night_shift():
    when = replace(READER, day_hours=read_window("22:00-06:00")).read("every 3 hours")
    assert occurrences(when, 4) == ["02-10 22:00", "02-11 01:00", "02-11 04:00", "02-11 22:00"]


ONCE = """
the second to last friday of the month | 11:20 | 02-19 09:00
the last friday of the quarter | 11:20 | 03-26 09:00
after lunch; right after lunch today | 11:20 | 02-10 13:00
after lunch | 13:20 | 02-10 14:00
tomorrow after work | 11:20 | 02-11 18:00
at 10:45; today at 10:45 | 22:35 | 02-10 22:45
at 10:45 | 20:00 | 02-11 10:45
at 10:45am; tomorrow at 10:45 | 22:35 | 02-11 10:45
at 6 | 05:00 | 02-10 06:00
at 12:30 | 23:00 | 02-11 00:30
today 7.00; today at 7 | 14:00 | 02-10 19:00
an hour before 2pm; 60 minutes before 2 pm today | 11:20 | 02-10 13:00
to thurdsay after 5pm; tomorrows 5 o'clock; tmorrow at5pm | 11:20 | 02-11 17:00
"""


@pytest.mark.parametrize(("text", "said_at", "meant"), table(ONCE))
def test_one_time(text, said_at, meant):
    now = NOW.replace(hour=int(said_at[:2]), minute=int(said_at[3:]))
    when = replace(READER, now=now).read(text)
    assert (shown(when.at), when.repeat) == (meant, None)


def test_her_time_is_the_teammates():
    when, rest = replace(READER, their_zone=ZoneInfo("Europe/London")).find("call her tomorrow 10 her time")
    assert (shown(when.at), when.fixed, rest) == ("02-11 04:00", True, "call her")


REFUSED = """
10 her time; friday 3pm their time | Whose time
three days a week | Name the days
starting monday | That is a start
every 5 minutes | 15 minutes at most
every 8 hours | round the clock
every 3 hours from 9am to 11am | only once in those hours
every hour for the next 4 hours; every 15 minutes for 2 hours | Name the hours
the 20th and 21st; 8am and 6pm | two different times
every first monday and third friday | two repeats
every friday except friday | leaves no day
monthly except fridays | daily or weekly
every friday after I last did it | plain gap
15 minutes before; the day before | counts from another time
friday unless it rains | unless it rains
thuesday | can’t read
"""


@pytest.mark.parametrize(("text", "cause"), table(REFUSED))
def test_what_is_not_read_names_its_cause(text, cause):
    with pytest.raises(UnreadableWhen, match=cause):
        READER.read(text)


WARNINGS = """
15 min before; 15m; for 15 minutes prior; a 15 minute warning; a quarter of an hour beforehand | 15
warn me 2 days before; two days in advance; 48 hours ahead of time | 2880
the day before; a day early | 1440
no warning; none | 0
"""


@pytest.mark.parametrize(("text", "minutes"), table(WARNINGS))
def test_a_warning(text, minutes):
    assert READER.warning(text) == timedelta(minutes=int(minutes))


def test_only_a_closing_request_for_a_warning_leaves_a_text():
    assert split_warning("rent on friday, and warn me 2 days before") == (timedelta(days=2), "rent on friday")
    assert split_warning("arrive 10 minutes early") == (None, "arrive 10 minutes early")
