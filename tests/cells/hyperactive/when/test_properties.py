from contextlib import suppress
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cells.hyperactive.when import UnreadableWhen, find_when, read_when, split_leading_when

seeded = settings(derandomize=True, deadline=None, max_examples=200, suppress_health_check=list(HealthCheck))
zones = st.sampled_from(
    ["UTC", "America/New_York", "Europe/London", "Asia/Kathmandu", "Australia/Lord_Howe", "America/Santiago"]
).map(ZoneInfo)
moments = st.integers(0, 4 * 365 * 86400).map(
    lambda s: datetime(2027, 1, 1, tzinfo=UTC) + timedelta(seconds=s)
)
VOCABULARY = (
    "every other in at on the of by from after before next last this end starting day week month year "
    "business days friday mon feb may 0 1 3 12 29 31 31st first 2028 99999999999 3pm 12am "
    "02:30 1/13 noon night ET , and"
)
jumbles = st.lists(st.sampled_from(VOCABULARY.split()), max_size=7).map(" ".join)


@seeded
@given(jumbles | st.text(), moments, zones)
def test_any_text_gives_a_time_that_is_not_past_or_a_refusal(text, now, zone):
    with suppress(UnreadableWhen):
        assert read_when(text, now, zone).at >= now
    for read in (find_when, split_leading_when):
        with suppress(UnreadableWhen):
            found = read(text, now, zone)
            assert found is None or (found[0].at >= now and len(found[1]) < len(text))


@seeded
@given(moments, zones, st.integers(1, 700), st.sampled_from(["%Y-%m-%d", "%a %d %b %Y", "%B %d, %Y"]))
def test_a_written_date_reads_back(now, zone, days, form):
    day = now.astimezone(zone).date() + timedelta(days=days)
    at = read_when(f"{day:{form}} 14:05", now, zone).at.astimezone(zone)
    assert (at.date(), at.hour, at.minute) == (day, 14, 5)


@seeded
@given(moments, zones, st.integers(0, 23), st.sampled_from([0, 15, 30]))
def test_a_daily_repeat_comes_once_a_day(now, zone, hour, minute):
    when = read_when(f"daily at {hour:02}:{minute:02}", now, zone)
    at = when.at
    for _ in range(60):
        following = when.repeat.next_after(at, zone)
        assert following.astimezone(zone).date() - at.astimezone(zone).date() == timedelta(days=1)
        at = following
