"""A reminder that was confirmed comes, and the record of what was kept is fair."""

from datetime import timedelta

import pytest
from sqlmodel import update

from bot.hyperactive.items.confirmation import confirmation
from bot.hyperactive.items.wording import arrival_of
from bot.hyperactive.lists.review import review_message
from cells.hyperactive.cards import asking
from cells.hyperactive.items import filing, progress
from cells.hyperactive.items.arrival import next_dm_at
from cells.hyperactive.items.entries import show
from cells.hyperactive.lists.review import review
from cells.hyperactive.people import preferences
from cells.hyperactive.people.time_off import take_time_off
from cells.hyperactive.reminders import pulse, pulse_dm
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import Horizon
from cells.hyperactive.when import Period
from storage.tables.hyperactive import Item, Profile
from tests.support.office import heard


def promise(office, when, text="send the deck"):
    return office.do(filing.file_promise, text, due=office.when(when))


def numbers(sent):
    return [line.entry.item.number for line in sent.lines]


def use_up_the_days_dms(office):
    office.do(asking.file_card, "Well?")
    for _ in range(2):
        office.run(minutes=10)
        office.do(asking.file_card, "And this?")
    office.run(minutes=10)
    assert len(office.sent) == 3


def test_a_promise_whose_heads_up_did_not_fit_still_comes_at_its_time(office):
    for _ in range(6):
        promise(office, "3pm")
    heads_up, due = office.run(hours=5)
    assert (numbers(heads_up), heads_up.more) == ([1, 2, 3, 4, 5], 1)
    assert (heard([due], 6), due.more) == (["Mon 11 15:00 due"], 1)
    office.do(pulse_dm.show_more, office.last_ts)
    assert heard(office.pulse(), 5) == ["Mon 11 15:00 due"]


def test_a_heads_up_cut_off_by_a_crash_does_not_double_the_reminder(office):
    promise(office, "3pm")
    office.now += timedelta(hours=4)
    office.tick()
    office.draw()
    office.now += timedelta(hours=2)
    assert heard(office.deliver(office.draw(in_doubt=True)) + office.run(hours=1)) == ["Mon 11 16:00 due"]


def test_an_item_held_after_a_pause_still_comes_at_its_time(office):
    for _ in range(5):
        promise(office, "11am")
    promise(office, "3pm")
    office.do(preferences.pause, office.when("2:30pm"))
    assert heard(office.run(hours=6), 6) == ["Mon 11 15:00 due"]


def test_a_held_repeat_comes_at_its_next_time_ahead_of_those_that_fitted(office):
    office.now += timedelta(days=4)
    for _ in range(6):
        office.do(filing.file_follow_up, "stretch", office.when("every day at 8pm"))
    assert heard(office.run(days=2), 6) == ["Sat 16 20:00 check_in"]


def test_a_snooze_that_waits_for_the_cap_does_not_swallow_a_named_time(office):
    use_up_the_days_dms(office)
    promise(office, "5:30pm")
    office.run(hours=6)  # Its heads-up comes.
    office.do(progress.snooze, 4, office.when("today"))
    assert heard(office.run(hours=2), 4) == ["Mon 11 17:30 snooze_over"]


def test_an_ignored_repeating_promise_is_chased_until_its_next_occurrence(office):
    promise(office, "monthly on the 1st")
    assert heard(office.run(days=51)) == [
        "Mon 01 09:00 due",
        *(f"{day} 09:00 overdue" for day in ("Tue 02", "Thu 04", "Wed 10", "Mon 22")),
        "Mon 01 09:00 due",
        "Tue 02 09:00 overdue",
    ]


def test_done_on_a_chase_closes_that_occurrence_only(office):
    promise(office, "every tuesday")
    office.run(days=2)
    office.do(progress.done, 1)
    assert heard(office.run(days=6)) == ["Tue 19 09:00 due"]


@pytest.mark.parametrize("is_paused", [False, True])
def test_a_repeat_that_is_due_again_is_not_headed_done(office, is_paused):
    promise(office, "every tuesday")
    office.run(days=1)
    assert "Done" in confirmation(office.do(progress.done, 1)).text
    if is_paused:
        office.do(preferences.pause)
    office.run(days=9)
    assert "Done" not in confirmation(office.do(show, 1)).text


@pytest.mark.parametrize(
    ("work_hours", "filed_after", "arrives"),
    [
        ("09:00-17:00", 0, "Mon 11 16:00"),
        ("09:00-17:00", 6.5, "Mon 11 16:45"),
        ("09:00-18:00", 0, "Mon 11 17:00"),
        ("09:00-18:00", 9, "Mon 11 21:00"),
        ("09:00-18:00", 11.5, "Mon 11 21:45"),
    ],
)
def test_a_promise_for_today_comes_up_today_and_once(office, work_hours, filed_after, arrives):
    office.do(preferences.set_preferences, work_hours=work_hours)
    office.now += timedelta(hours=filed_after)
    assert f"{promise(office, 'today').arrives_at:%a %d %H:%M}" == arrives
    assert heard(office.run(days=1)) == [f"{arrives} due", "Tue 12 09:00 overdue"]


def test_a_promise_for_today_comes_though_the_days_dms_are_used_up(office):
    use_up_the_days_dms(office)
    assert f"{promise(office, 'today').arrives_at:%a %H:%M}" == "Mon 17:00"
    (sent,) = office.run(hours=12)
    assert (heard([sent], 4), numbers(sent)) == (["Mon 11 17:00 due"], [4])


@pytest.mark.parametrize(("until", "arrives"), [("7pm", "Mon 11 19:00"), ("tuesday 7am", "Tue 12 09:00")])
def test_after_a_pause_a_promise_waits_for_work_hours_only_if_it_is_late_anyway(office, until, arrives):
    office.do(preferences.pause, office.when(until))
    assert f"{promise(office, 'today').arrives_at:%a %d %H:%M}" == arrives
    assert heard(office.run(days=1))[0] == f"{arrives} due"


@pytest.mark.parametrize("crash", ["before the draw", "before the post", "during the post"])
@pytest.mark.parametrize("when", ["tuesday", "every day", "every tuesday"])
@pytest.mark.parametrize(
    ("hours_down", "arrives"), [(0.5, "Tue 12 21:30"), (2, "Wed 13 09:00"), (11, "Wed 13 09:00")]
)
def test_an_evening_reminder_cut_off_by_a_crash_waits_for_work_once_it_is_late(
    office, when, hours_down, arrives, crash
):
    promise(office, when)
    office.do(preferences.pause, office.when("tuesday 9pm"))
    office.now += timedelta(hours=35)
    office.tick()
    assert crash == "before the draw" or office.draw()
    office.now += timedelta(hours=hours_down)
    sent = office.deliver(office.draw(in_doubt=crash == "during the post")) + office.run(hours=11)
    assert heard(sent) == [f"{arrives} due"]


def test_a_repeat_whose_reminder_comes_early_comes_once_a_day(office):
    office.do(preferences.set_preferences, work_hours="05:00-09:00")
    promise(office, "every day")
    assert heard(office.run(days=3)) == [f"{day} 08:00 due" for day in ("Tue 12", "Wed 13", "Thu 14")]


def test_a_deadline_on_a_day_off_is_announced_on_the_work_day_before(office):
    receipt = promise(office, "end of month")
    assert (
        f"{receipt.heads_up_at:%a %d %H:%M}, {receipt.arrives_at:%a %d %H:%M}" == "Fri 29 09:00, Sun 31 17:00"
    )
    assert heard(office.run(days=21)) == ["Fri 29 09:00 heads_up", "Sun 31 17:00 due", "Mon 01 09:00 overdue"]


@pytest.mark.parametrize(
    ("filed_after", "when", "announced"),
    [(0, "11:30pm", "21:00"), (0, "tomorrow 5am", "21:00"), (11.5, "11pm", "21:45")],
)
def test_a_deadline_in_quiet_hours_is_announced_before_they_begin(office, filed_after, when, announced):
    office.now += timedelta(hours=filed_after)
    promise(office, when)
    assert heard(office.run(hours=22))[:2] == [f"Mon 11 {announced} heads_up", "Tue 12 07:00 due"]


def test_what_the_release_planned_is_planned_again_at_the_start(office):
    office.do(preferences.set_preferences, work_hours="09:00-17:00")
    due_at = promise(office, "today").item.due_at
    with office.database.transaction() as session:
        session.exec(update(Item).where(Item.number == 1).values(next_at=due_at, last_call_at=None))
        session.exec(update(Profile).values(settings_mark="{}", next_pulse_at=due_at + timedelta(hours=16)))
        pulse.adopt_settings(session, office.settings, office.now)
    assert heard(office.run(hours=12)) == ["Mon 11 16:00 due"]


def test_done_soon_after_a_timed_reminder_is_kept_and_the_headline_counts_what_is_overdue(office):
    for _ in range(4):
        promise(office, "11am")
    office.run(hours=1)
    for number, wait in enumerate((timedelta(seconds=20), timedelta(minutes=55), timedelta(hours=1)), 1):
        office.now += wait
        office.do(progress.done, number)
    assert "2 promises kept  ·  1 late  ·  1 still overdue" in review_message(office.do(review), "x").text


def test_a_promise_comes_at_its_confirmed_time_ahead_of_what_was_shown_before(office):
    for _ in range(5):
        promise(office, "11am")
    office.run(hours=2)
    assert f"{promise(office, 'tuesday').arrives_at:%a %H:%M}" == "Tue 09:00"
    (sent,) = office.run(hours=22)
    assert (numbers(sent), sent.overdue.count, sent.more) == ([6], 5, 0)


@pytest.mark.parametrize("taps_show_more", [False, True])
def test_what_did_not_fit_into_due_keeps_its_confirmed_time(office, taps_show_more):
    office.do(preferences.set_preferences, work_hours="13:00-20:00")
    for _ in range(7):
        filed = office.do(filing.file_follow_up, "look", office.when("saturday"))
    assert f"{filed.arrives_at:%a %H:%M}" == "Sat 13:00"
    office.run(days=4, hours=12)
    assert office.do(next_dm_at) == filed.arrives_at
    office.run(hours=12)
    office.do(pulse.pulse_on_demand)
    assert office.pulse()[0].more == 2
    if taps_show_more:
        assert office.do(pulse_dm.show_more, office.last_ts) == 2
    assert heard(office.run(hours=4), 7) == [f"Sat 16 {10 if taps_show_more else 13}:00 check_in"]


@pytest.mark.parametrize(
    ("due", "until", "ends"),
    [
        ("thursday", None, "Fri 15 09:00"),
        ("thursday 3pm", None, "Thu 14 16:00"),
        ("thursday", "in 2h", "Thu 14 09:00"),
        ("thursday 3pm", "tomorrow", "Thu 14 15:00"),
        ("thursday 3pm", "friday", "Fri 15 09:00"),
        ("thursday 11:30pm", "in 2h", "Thu 14 21:00"),
    ],
)
def test_a_snooze_never_brings_an_item_forward(office, due, until, ends):
    promise(office, due)
    assert f"{office.do(progress.snooze, 1, until and office.when(until)).arrives_at:%a %d %H:%M}" == ends
    assert heard(office.run(days=5))[0] == f"{ends} snooze_over"


def test_a_heads_up_may_be_snoozed_for_less_than_is_left(office):
    promise(office, "3pm")
    office.run(hours=4)
    office.do(progress.snooze, 1, office.when("in 30 minutes"))
    assert heard(office.run(hours=2)) == ["Mon 11 14:30 snooze_over", "Mon 11 15:00 due"]


@pytest.mark.parametrize("is_down_until_evening", [False, True])
def test_a_card_settles_when_it_says_though_the_days_dms_are_used_up(office, is_down_until_evening):
    office.do(filing.file_follow_up, "look", office.when("tuesday"))
    office.run(hours=24)
    office.do(asking.file_card, "Use the blue theme?", stakes=Stakes.LOW, recommend="yes")
    office.run(minutes=10)
    assert "I'll ask you again on" in arrival_of(office.do(show, 2))
    office.run(hours=1)
    assert len(office.sent) == 3
    office.now += timedelta(hours=9 * is_down_until_evening)
    shown = office.do(show, 2)
    assert arrival_of(shown).startswith("Unless you answer, I'll go with *Yes* on")
    assert f"{shown.arrives_at:%a %H:%M}" == ("Wed 09:00" if is_down_until_evening else "Tue 12:05")
    assert f"{office.do(next_dm_at):%a %H:%M}" == "Wed 09:00"
    assert heard(office.run(days=1), 2) == ["Wed 13 09:00 settled"]
    assert office.do(show, 2).item.answered_at == shown.arrives_at


@pytest.mark.parametrize("until", [None, "3pm", "thursday"])
@pytest.mark.parametrize("day_off", [None, 0, 1, 4])
def test_a_pause_and_its_end_leave_each_item_as_planning_it_again_would(office, until, day_off):
    def is_as_planned(ctx):
        items = ctx.session.exec(ctx.open_items()).all()
        before = [item.model_dump() for item in items]
        ctx.adopt_hours(ctx.now)
        return [item.model_dump() for item in items] == before

    for when in ("today", "2pm", "wednesday 11pm", "saturday", "every day", "every friday at 8am"):
        promise(office, when)
    office.do(asking.file_card, "Well?")
    office.do(filing.file_goal, "Ship", Horizon.DAY)
    office.run(minutes=10)
    if day_off is not None:
        day = office.now.date() + timedelta(days=day_off)
        office.do(take_time_off, Period(day, day))
    office.do(preferences.pause, until and office.when(until))
    assert office.do(is_as_planned)
    office.run(hours=4 if until == "3pm" else 50)
    office.do(preferences.resume)
    assert office.do(is_as_planned)
