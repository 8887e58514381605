"""Warnings, skipped dates and the richer repeats, as the pulse sends them. It is Monday 11 January, 10:00."""

from datetime import timedelta

import pytest

from cells.actions.items.changing import Reschedule, Skip, reschedule, skip
from cells.actions.proposals.store import read_call, stored_form
from cells.hyperactive.channels import schedules
from cells.hyperactive.items import filing, progress
from cells.hyperactive.undo.taking_back import undo
from cells.hyperactive.when import Repeat
from cells.hyperactive.when.warning import read_warning
from cells.kit.errors import Refusal
from tests.support.office import heard


def promise(office, when, warning="none"):
    due = office.when(when) if when else None
    return office.do(filing.file_promise, "pay the rent", due=due, warning=read_warning(warning))


def act(office, action, model, **words):
    def run(ctx):
        call = action.on(model.model_validate({"item": 1, **words}, context=ctx.when_reader))
        assert read_call(ctx, stored_form(call), ctx.now).given == call.given
        return action.work(ctx, call.given)

    return office.do(run)


def on_time(office, **span):
    return [each for each in heard(office.run(**span)) if "overdue" not in each]


@pytest.mark.parametrize(
    ("when", "warning", "said"),
    [
        ("friday", "2 days", ["Wed 13 09:00 heads_up", "Fri 15 09:00 due"]),
        ("friday 3pm", "15 min", ["Fri 15 14:45 heads_up", "Fri 15 15:00 due"]),
        ("today 10:30", "15 min", ["Mon 11 10:15 heads_up", "Mon 11 10:30 due"]),
        ("friday 7am", "15 min", ["Thu 14 21:00 heads_up", "Fri 15 07:00 due"]),
        ("tomorrow", "2 days", ["Tue 12 09:00 due"]),
    ],
)
def test_a_warning_comes_once_and_when_the_receipt_says(office, when, warning, said):
    receipt = promise(office, when, warning)
    assert on_time(office, days=5) == said
    stated = filter(None, (receipt.heads_up_at, receipt.arrives_at))
    assert [f"{at:%a %d %H:%M}" for at in stated] == [each[:12] for each in said]


@pytest.mark.parametrize("answers", [True, False])
def test_a_repeat_keeps_its_warning(office, answers):
    office.do(filing.file_follow_up, "stand-up", office.when("daily at 2pm"), warning=timedelta(minutes=10))
    said = on_time(office, hours=5)
    if answers:
        office.do(progress.on_track, 1)
    assert said + on_time(office, days=1) == [
        *("Mon 11 13:50 heads_up", "Mon 11 14:00 check_in", "Tue 12 13:50 heads_up", "Tue 12 14:00 check_in")
    ]


def test_a_warning_moves_with_its_item_and_its_removal_can_be_undone(office):
    promise(office, "tuesday 3pm")
    act(office, reschedule, Reschedule, warning="1 day before")
    assert on_time(office, hours=6) == ["Mon 11 15:00 heads_up"]
    act(office, reschedule, Reschedule, when="friday")
    assert act(office, reschedule, Reschedule, warning="none").item.warning_minutes is None
    office.do(undo, 1)
    assert on_time(office, days=4) == ["Thu 14 15:00 heads_up", "Fri 15 15:00 due"]


@pytest.mark.parametrize(
    ("when", "warning", "cause"),
    [("", "1 day", "when it is due"), ("friday", "15 min", "time of day"), ("daily", "2 days", "too often")],
)
def test_a_warning_that_cannot_come_is_refused(office, when, warning, cause):
    with pytest.raises(Refusal, match=cause):
        promise(office, when, warning)


def test_skipped_days_are_left_out_and_undo_brings_them_back(office):
    promise(office, "weekdays at 11")
    act(office, skip, Skip)
    act(office, skip, Skip, days="wednesday")
    act(office, skip, Skip, days="thursday and friday")
    office.do(undo, 1)
    assert on_time(office, days=5) == ["Tue 12 11:00 due", "Thu 14 11:00 due", "Fri 15 11:00 due"]


@pytest.mark.parametrize(
    ("when", "words", "cause"),
    [
        ("friday", {}, "doesn't repeat"),
        ("fridays", {"days": "tomorrow"}, "nothing to skip then"),
        ("daily until wednesday", {"days": "this week"}, "Drop it instead"),
        ("daily", {"days": "for 6 months"}, "100 days at most"),
    ],
)
def test_a_skip_that_makes_no_sense_is_refused(office, when, words, cause):
    promise(office, when)
    with pytest.raises(Refusal, match=cause):
        act(office, skip, Skip, **words)


def test_a_repeat_that_moves_to_other_days_keeps_its_hour_and_its_end(office):
    promise(office, "mondays at 3pm until march 1")
    moved = act(office, reschedule, Reschedule, when="to Wednesdays").item
    assert Repeat.from_text(moved.repeat).describe() == "every Wednesday at 15:00 until 1 Mar 2027"
    assert on_time(office, days=3) == ["Wed 13 15:00 due"]


def test_an_hour_for_another_days_item_is_not_drawn_to_the_next_two_hours(office):
    promise(office, "friday 3pm")
    office.run(hours=11)
    assert f"{act(office, reschedule, Reschedule, when='at 10').item.due_at:%a %H:%M}" == "Fri 10:00"


@pytest.mark.parametrize(("days", "next_day"), [(3, 24), (13, 3)])
def test_a_repeat_can_count_from_when_it_was_done(office, days, next_day):
    promise(office, "every 10 days after I last did it")
    office.run(days=days)
    assert office.do(progress.done, 1).item.due_at.day == next_day
    office.do(undo, 1)
    assert Repeat.from_text(office.do(lambda ctx: ctx.numbered(1).repeat)).anchor.day == 21


def test_every_few_hours_keeps_to_the_persons_hours(office):
    office.settings = office.settings.model_copy(update={"work_hours": "08:00-15:00"})
    promise(office, "every 3 hours")
    said = on_time(office, hours=5)
    office.do(progress.done, 1)
    assert said + on_time(office, hours=18) == ["Mon 11 11:00 due", "Mon 11 14:00 due", "Tue 12 08:00 due"]


def test_a_channel_refuses_the_repeats_that_mean_nothing_there(office):
    with pytest.raises(Refusal, match="once a day at most"):
        office.do(schedules.start_check_in, "C1", office.when("every 2 hours"), [])
    with pytest.raises(Refusal, match="last done"):
        office.do(schedules.start_reminder, "C1", office.when("every 3 days after I last did it"), "water")
    reminder = office.do(schedules.start_reminder, "C1", office.when("the 1st and 15th"), "timesheets")
    assert reminder.due_at.day == 15
