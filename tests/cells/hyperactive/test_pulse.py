from datetime import timedelta

import pytest
from sqlmodel import delete, select

from cells.hyperactive.cards import asking
from cells.hyperactive.items import filing, progress
from cells.hyperactive.items.lookup import Outdated, Pin
from cells.hyperactive.lists.review import review
from cells.hyperactive.people import preferences
from cells.hyperactive.reminders import pulse, pulse_dm
from cells.hyperactive.vocabulary import Horizon
from storage.tables.outbox import Letter, Priority
from tests.support.office import Office, heard


def promise(office, when, text="send the deck"):
    return office.do(filing.file_promise, text, due=office.when(when))


def numbers(dms):
    return [[line.entry.item.number for line in each.lines] for each in dms]


@pytest.mark.parametrize(
    ("when", "arrives"),
    [
        ("wednesday", "Wed 13 09:00"),
        ("saturday", "Sat 16 09:00"),
        ("saturday 8am", "Sat 16 08:00"),
        ("in 10 hours", "Mon 11 20:00"),
        ("at 11pm", "Tue 12 07:00"),
    ],
)
def test_an_item_arrives_when_its_confirmation_said(office, when, arrives):
    receipt = office.do(filing.file_follow_up, "look", office.when(when))
    assert f"{receipt.arrives_at:%a %d %H:%M}" == arrives
    assert heard(office.run(days=14)) == [f"{arrives} check_in"]


def test_a_promise_for_a_time_is_announced_and_then_returns_at_widening_gaps(office):
    promise(office, "3pm")
    assert heard(office.run(days=25)) == [
        "Mon 11 14:00 heads_up",
        "Mon 11 15:00 due",
        "Tue 12 09:00 overdue",
        "Thu 14 09:00 overdue",
        "Wed 20 09:00 overdue",
        "Mon 01 09:00 overdue",
    ]


def test_a_promise_filed_shortly_before_its_time_is_not_announced(office):
    promise(office, "in 2 hours")
    assert heard(office.run(hours=5)) == ["Mon 11 12:00 due"]


@pytest.mark.parametrize("when", ["tuesday", "tuesday 9am"])
def test_thirty_items_make_one_dm_that_morning_and_none_starves(office, when):
    for index in range(30):
        office.do(filing.file_follow_up, f"task {index}", office.when(when))
    (first,) = office.run(hours=26)
    assert (len(first.lines), first.more) == (5, 25)
    assert {n for each in numbers([first, *office.run(days=3)]) for n in each} >= set(range(1, 31))


def test_show_more_gives_the_next_items_once(office):
    for index in range(7):
        promise(office, "tuesday", f"task {index}")
    office.run(hours=24)
    ts = office.last_ts
    assert [office.do(pulse_dm.show_more, ts) for _ in range(2)] == [2, None]
    assert numbers(office.run(hours=8)) == [[6, 7]]


def test_the_daily_cap_holds_back_the_bots_own_timing_but_not_a_named_time(office):
    for _ in range(4):
        office.do(asking.file_card, "Well?")
        office.run(minutes=10)
    promise(office, "in 1 minute")
    assert numbers(office.run(hours=12)) == [[5]]
    assert len(office.sent) == 4
    assert 4 in numbers(office.run(hours=12))[0]


def test_the_days_last_dm_takes_along_what_is_due_later_that_day(office):
    promise(office, "today")
    for _ in range(3):
        office.do(asking.file_card, "Well?")
        office.run(minutes=10)
    office.run(hours=24)
    assert heard([each for _, each in office.sent]) == ["Mon 11 10:25 due", "Tue 12 09:00 overdue"]


def test_due_ignores_every_hour_and_cap(office):
    office.now += timedelta(hours=13)
    office.do(asking.file_card, "Well?")
    office.do(preferences.pause)
    assert office.do(pulse.pulse_on_demand) == 1
    assert heard(office.pulse()) == ["Mon 11 23:00 ask"]
    assert office.do(pulse.pulse_on_demand) == 0


def test_empty_hours_turn_the_rule_off_on_weekends_too(database):
    office = Office(database, work_hours="", quiet_hours="")
    office.now += timedelta(days=5, hours=13)
    office.do(asking.file_card, "Well?")
    assert heard(office.run(minutes=10)) == ["Sat 16 23:05 ask"]


def test_a_night_shift_belongs_to_the_day_it_starts(office):
    office.do(preferences.set_preferences, work_hours="10pm-6am", quiet_hours="08:00-16:00")
    office.now += timedelta(days=4, hours=19, minutes=30)
    office.do(asking.file_card, "Well?")
    assert heard(office.run(days=3)) == ["Sat 16 05:35 ask", "Mon 18 22:35 ask_again"]


def test_hours_are_checked_again_when_the_dm_is_drawn(office):
    promise(office, "now")
    office.tick()
    office.change_person(dnd_start=office.now, dnd_end=office.now + timedelta(hours=1))
    assert heard(office.run(hours=2)) == ["Mon 11 11:00 due"]


def test_a_dm_in_doubt_loses_items_but_gains_none(office):
    for text in ("one", "two"):
        promise(office, "now", text)
    office.tick()
    office.draw()
    office.do(progress.done, 1)
    promise(office, "now", "three")
    assert numbers(office.deliver(office.draw(in_doubt=True))) == [[2]]
    assert numbers(office.pulse()) == [[3]]


def test_an_unsent_dm_is_hurried_when_a_named_time_comes_and_owed_again_if_lost(office):
    office.do(asking.file_card, "Well?")
    promise(office, "in 10 minutes")
    for priority in (Priority.BULK, Priority.TIMED):
        office.now += timedelta(minutes=5)
        office.tick()
        with office.database.transaction() as session:
            assert session.exec(select(Letter.priority)).all() == [priority]
    with office.database.transaction() as session:
        session.exec(delete(Letter))
    assert numbers(office.run(hours=1)) == [[2, 1]]


def test_an_unreachable_person_is_not_tried_and_loses_nothing(office):
    promise(office, "in 1 hour")
    office.change_person(deactivated=True)
    assert office.next_pulse_at() is None
    office.now += timedelta(days=1)
    office.change_person(deactivated=False)
    assert heard(office.pulse()) == ["Tue 12 10:00 due"]


def test_new_settings_reach_what_was_already_planned(office):
    promise(office, "at 11pm")
    later = Office(office.database, quiet_hours="")
    with office.database.transaction() as session:
        pulse.adopt_settings(session, later.settings, later.now)
    assert heard(later.run(hours=14))[-1] == "Mon 11 23:00 due"


@pytest.mark.parametrize(
    ("horizon", "day"),
    [("day", "Tue 12"), ("week", "Thu 14"), ("month", "Tue 19"), ("quarter", "Wed 27"), ("year", "Wed 27")],
)
def test_a_goal_that_stands_still_gets_one_nudge(office, horizon, day):
    office.do(filing.file_goal, "Ship", Horizon(horizon))
    assert heard(office.run(days=60)) == [f"{day} 10:00 stale"]


def test_something_finished_moves_every_goal_above_it(office):
    office.do(filing.file_goal, "Grow", Horizon.WEEK)
    office.do(filing.file_goal, "Ship", Horizon.WEEK, parent=1)
    office.do(filing.file_promise, "write it", goal=2)
    office.run(days=7)
    office.do(progress.done, "write")
    assert heard(office.run(days=30)) == ["Thu 21 10:00 stale"]


def test_a_repeat_comes_once_after_downtime(office):
    promise(office, "every day at 9")
    office.now += timedelta(days=9)
    assert heard(office.run(days=1)) == ["Wed 20 10:00 due", "Thu 21 09:00 due"]


def test_mondays_done_cannot_close_tuesdays_repeat(office):
    promise(office, "every day at 11")
    monday, _tuesday = office.run(hours=26)
    with pytest.raises(Outdated):
        office.do(progress.done, Pin(monday.lines[0].entry.item.id, monday.lines[0].revision))


def test_a_repeat_ignored_three_times_asks_once_and_then_thins_out(office):
    promise(office, "every day at 11")
    assert [each[4:6] + each[12:] for each in heard(office.run(days=20))] == [
        *("11 due", "12 due", "13 due", "14 ask_to_stop"),
        *("16 due", "19 due", "24 due"),
    ]
    office.do(progress.carry_on, 1)
    office.run(days=1)
    assert len(heard(office.run(days=2))) == 2


def test_the_review_is_offered_weekly_until_ignored_and_again_once_opened(office):
    office.do(filing.file_decision, "SQLite")
    assert heard(office.run(days=90), 0) == [
        *("Fri 15 14:00 review", "Fri 22 14:00 review", "Fri 29 14:00 review"),
        "Fri 05 14:00 ask_to_stop",
    ]
    office.do(review)
    assert len(heard(office.run(days=7), 0)) == 1
