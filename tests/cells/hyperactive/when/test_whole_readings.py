"""Every word of a time counts: it is read, or the person is asked."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from cells.hyperactive.when import Repeat, UnreadableWhen, WhenReader, find_when, read_when
from cells.hyperactive.when.named_holidays import NAMED_HOLIDAYS, first_day
from tests.support.when import CHICAGO, NOW, phrases, shown, table

READ = table("""
    28 june in 2028; June 28 of 2028; in 2028 on June 28 | 2028-06-28 09:00
    2028/Jun/28; 28/Jun/2028; 6/28, 2028 | 2028-06-28 09:00
    june twenty eighth two thousand and twenty eight; June 28 twenty twenty eight | 2028-06-28 09:00
    tomorrow 15h; tomorrow 1500; tomorrow at 1500; tomorrow 3 p . m .; tomorrow three p m | 02-11 15:00
    before lunch tomorrow; tomorrow by lunch; tomorrow noonish | 02-11 12:00
    due:friday; prior to friday | 02-12 09:00
    Oct/2; 2/Oct; October two; the second day of October; next 2nd of October | 10-02 09:00
    on the 15th day of next month; Monday 15 March | 03-15 09:00
    on Monday 15 | 02-15 09:00
    on the last business day of the month; on the final working day of February | 02-26 17:00
    on the first working day of May | 05-03 09:00
    on the 3rd business day of next month | 03-03 09:00
    half an hour from now; 30 minutes later; in 30 more minutes | 02-10 11:50
    in an hour and half | 02-10 12:50
    in one hundred days | 05-21 09:00
    tomorrow at eight oh five; tomorrow early morning at 8:05 | 02-11 08:05
    10, tonight; ten tonight; late tonight | 02-10 22:00
    tomorrow late afternoon | 02-11 16:00
    on the evening of March 5 at 7 | 03-05 19:00
    this morning | 02-10 12:00
    this afternoon | 02-10 14:00
    later today | 02-10 17:00
    first thing tomorrow | 02-11 09:00
    over the weekend | 02-13 09:00
    early next week | 02-15 09:00
    late next week | 02-19 17:00
    coming Wednesday at 5pm | 02-17 17:00
    on good friday; 2 days before easter | 03-26 09:00
    on Easter 2028 | 2028-04-16 09:00
    the day after thanksgiving; on black friday | 11-26 09:00
    at 3pm on Christmas; christmas day at 3pm | 12-25 15:00
    by new year’s eve | 12-31 09:00
""")
ASKED = phrases("""
    call Sam 1500 tomorrow; call Sam 15h tomorrow; call Sam after school tomorrow; call Sam tomorrow 3h
    call Sam tomorrow at dinnertime; call Sam tomorrow midmorning; call Sam June 5 at 3pm 2028
    call Sam later than 3pm; call Sam at 3pm on launch day; call Sam Friday 31; call Sam tomorrow in 2028
    stretch every friday until yesterday; stretch every friday until tomorrow; stretch every day 3 times
    every monday book the room for 2 days; stretch every day for 2 weeks until March 1
""")
ENDING = table("""
    stretch every day until friday; until friday, stretch daily; stretch daily for 2 days | 2 | 02-12
    stretch every monday for 6 weeks; every monday stretch for 6 weeks | 6 | 03-22
    stretch every monday 6 times | 6 | 03-22
    stretch every monday until march 1; every monday stretch through 1 March | 3 | 03-01
    stretch every day from feb 15 to feb 20 | 6 | 02-20
    stretch every weekday starting monday until friday | 5 | 02-19
    stretch every friday for the rest of the month | 3 | 02-26
    stretch on the last business day of every month until July 31 | 6 | 07-30
""")


@pytest.mark.parametrize(("text", "expected"), READ)
def test_it_is_read_whole_alone_and_in_a_sentence(text, expected):
    assert shown(read_when(text, NOW, CHICAGO).at) == expected
    when, rest = find_when(f"call Sam {text}?", NOW, CHICAGO)
    assert (shown(when.at), rest) == (expected, "call Sam?")


def test_four_digits_that_open_a_text_are_an_hour():
    when, rest = find_when("1500 tomorrow call Sam", NOW, CHICAGO)
    assert (shown(when.at), rest) == ("02-11 15:00", "call Sam")


@pytest.mark.parametrize("text", ASKED)
def test_what_is_left_over_is_asked_about(text):
    with pytest.raises(UnreadableWhen):
        find_when(text, NOW, CHICAGO)


@pytest.mark.parametrize(
    "title",
    phrases("review PR 1130; print it at work; leave early; block 2h; buy gifts for Christmas; plan Easter"),
)
def test_a_title_that_only_looks_like_a_time_is_kept(title):
    when, rest = find_when(f"{title} tomorrow", NOW, CHICAGO)
    assert (shown(when.at), rest) == ("02-11 09:00", title)
    assert find_when(title, NOW, CHICAGO) is None


@pytest.mark.parametrize(("text", "count", "last"), ENDING)
def test_a_repeat_ends_and_keeps_its_end_in_words_and_in_storage(text, count, last):
    when, rest = find_when(text, NOW, CHICAGO)
    times = [when.at]
    while len(times) < 50 and (following := when.repeat.next_before_end(times[-1], CHICAGO)):
        times.append(following)
    assert (rest, len(times), shown(times[-1])[:5]) == ("stretch", int(count), last)
    assert Repeat.from_text(when.repeat.to_text()) == when.repeat
    assert read_when(when.repeat.describe(), NOW, CHICAGO).repeat.until == when.repeat.until


def test_a_repeat_that_was_stored_with_no_end_has_none():
    repeat = Repeat.from_text("every=2 unit=week from=2027-01-15 at=09:00:00 timed=no on=fri")
    assert repeat.next_before_end(NOW + timedelta(days=9000), CHICAGO)


@pytest.mark.parametrize(("day_first", "expected"), [(True, date(2027, 7, 4)), (False, date(2027, 4, 7))])
def test_day_and_month_follow_the_order_that_the_person_uses(day_first, expected):
    reader = WhenReader(NOW, CHICAGO, frozenset(range(5)), day_first)
    assert reader.find("call Sam by 4/7")[0].at.date() == expected
    assert reader.read("every day until 4/7").repeat.until == expected
    assert reader.period("through 4/7")[0].last == expected
    assert reader.read("25/12").at.date() == date(2027, 12, 25)
    assert reader.find("review part 1/2") is None


@pytest.mark.parametrize("holiday", NAMED_HOLIDAYS, ids=lambda holiday: holiday.name)
def test_the_library_knows_each_named_holiday(holiday):
    assert first_day(holiday.country, holiday.name, 2028).year == 2028


def test_a_holiday_that_differs_by_country_is_asked_about_there():
    toronto = ZoneInfo("America/Toronto")
    with pytest.raises(UnreadableWhen, match="different countries"):
        read_when("thanksgiving", datetime(2027, 2, 10, tzinfo=toronto), toronto)
