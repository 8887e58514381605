import json
from datetime import timedelta

import pytest

from cells.hyperactive.cards import asking
from cells.hyperactive.items import editing, filing, progress
from cells.hyperactive.items.entries import show
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.lists import overview
from cells.hyperactive.lists.review import review
from cells.hyperactive.people import preferences
from cells.hyperactive.people.export import export
from cells.hyperactive.undo.taking_back import redo, redo_preference, undo, undo_preference
from cells.hyperactive.vocabulary import Horizon, Kind
from cells.kit.errors import Refusal

CHANGES = {
    "done": lambda ctx: progress.done(ctx, 3),
    "finish a goal": lambda ctx: progress.done(ctx, 1),
    "drop a goal": lambda ctx: progress.drop(ctx, 1),
    "pause a goal": lambda ctx: progress.pause_goal(ctx, 1),
    "snooze": lambda ctx: progress.snooze(ctx, 3, ctx.read_when("in 2h")),
    "note": lambda ctx: progress.add_note(ctx, 2, "halfway"),
    "on track": lambda ctx: progress.on_track(ctx, 1),
    "stuck": lambda ctx: progress.stuck(ctx, 2),
    "keep": lambda ctx: progress.keep_decision(ctx, 4, ctx.read_when("friday")),
    "revise": lambda ctx: progress.revise_decision(ctx, 4, "PostgreSQL"),
    "answer": lambda ctx: asking.answer(ctx, 5, "yes"),
    "edit": lambda ctx: editing.edit(ctx, 3, text="other", when=ctx.read_when("every friday")),
    "move": lambda ctx: editing.move(ctx, 4, 1),
    "pause": preferences.pause,
    "hours": lambda ctx: preferences.set_preferences(ctx, work_hours="10-16"),
}


@pytest.fixture
def filed(office):
    office.do(filing.file_goal, "Ship the beta", Horizon.WEEK, follow_up=office.when("tuesday"))
    office.do(filing.file_promise, "send the deck", due=office.when("friday 3pm"), to="Sam", goal=1)
    office.do(filing.file_decision, "SQLite", revisit=office.when("in a month"))
    office.do(asking.file_card, "Send the memo?")
    return office


def state(office):
    data = office.do(export)
    items = [{**item, "changed_at": None} for item in data["items"]]
    return items, data["preferences"], [office.do(show, number).arrives_at for number in range(1, 6)]


@pytest.mark.parametrize("change", CHANGES)
def test_every_change_can_be_undone_and_redone(filed, change):
    filed.now += timedelta(minutes=1)
    before = state(filed)
    filed.do(CHANGES[change])
    after = state(filed)
    assert after != before
    for _ in range(2):
        undone = filed.do(undo)
        assert state(filed) == before
        if undone.receipt:
            filed.do(redo, Pin.of(undone.receipt.item))
        else:
            filed.do(redo_preference, undone.change_id)
        assert state(filed) == after


def test_undo_walks_back_through_the_filings(filed):
    for _ in range(4):
        filed.do(undo)
    assert not any(page.total for page in filed.do(overview.overview).pages.values())
    with pytest.raises(Refusal, match="nothing to undo"):
        filed.do(undo)


def test_undo_on_an_item_that_another_change_closed_takes_that_change_back(filed):
    filed.do(progress.done, 1)
    filed.do(undo, 2)
    assert filed.do(show, 1).entry.is_open


def test_a_goal_with_items_under_it_cannot_be_unfiled(filed):
    with pytest.raises(Refusal, match="#3 is filed under #1"):
        filed.do(undo, 1)


def test_an_old_undo_button_leaves_newer_preferences_alone(filed):
    paused = filed.do(preferences.pause)
    filed.do(preferences.resume)
    with pytest.raises(Refusal, match="changed since"):
        filed.do(undo_preference, paused.change_id)


def test_an_undone_time_is_restored_in_the_present_zone(filed):
    filed.do(editing.edit, 3, when=None)
    filed.change_person(tz="Asia/Tokyo")
    entry = filed.do(undo).receipt.entry
    assert f"{entry.item.due_at.astimezone(entry.hours.zone):%a %H:%M}" == "Fri 15:00"


@pytest.mark.parametrize("ref", ["3", "#3", "Promise #3", "promise#3.", "deck", "the DECK sam", "sen dec"])
def test_an_item_is_found_by_number_or_words(filed, ref):
    assert filed.do(progress.done, ref).item.number == 3


@pytest.mark.parametrize(
    ("ref", "message"),
    [
        ("send", "fits 2 items"),
        ("zebra", "no open item"),
        ("9" * 25, "no item"),
        ("0", "no item"),
        ("5", "a card"),
        ("Goal #3", "is a promise, not a goal"),
    ],
)
def test_a_doubtful_reference_is_refused_by_cause(filed, ref, message):
    with pytest.raises(Refusal, match=message):
        filed.do(progress.done, ref)


def test_another_persons_item_is_as_unknown_as_one_that_does_not_exist(filed):
    pin = Pin.of(filed.do(show, 3).item)
    for ref, message in ((3, "You have no item #3"), (pin, "isn't on your list"), ("deck", "no open item")):
        with pytest.raises(Refusal, match=message):
            filed.do(progress.done, ref, user="ben")


def test_a_goal_cannot_move_under_its_own_child(filed):
    filed.do(filing.file_goal, "Docs", Horizon.DAY, parent=1)
    with pytest.raises(Refusal, match="can't go under"):
        filed.do(editing.move, 1, 6)


def test_limits_are_refused_by_name_and_use_up_no_number(office, monkeypatch):
    monkeypatch.setattr(filing, "MAX_OPEN_ITEMS", 2)
    with pytest.raises(Refusal, match="limit is 4,000"):
        office.do(filing.file_promise, "x" * 4001)
    assert [office.do(filing.file_promise, "x" * 4000).item.number for _ in range(2)] == [1, 2]
    with pytest.raises(Refusal, match="limit of 2 open items"):
        office.do(filing.file_promise, "one more")


def test_work_hours_inside_quiet_hours_are_refused(office):
    with pytest.raises(Refusal, match="within your quiet hours"):
        office.do(preferences.set_preferences, work_hours="23:00-06:00")


def test_a_revised_decision_keeps_its_earlier_choices(filed):
    for choice in ("MySQL", "PostgreSQL"):
        item = filed.do(progress.revise_decision, 4, choice).item
    assert (item.text, item.earlier_choices) == ("PostgreSQL", ["SQLite", "MySQL"])


def test_the_review_counts_a_days_promise_late_only_after_that_day(office):
    office.do(filing.file_goal, "Ship", Horizon.WEEK)
    for text in ("kept", "late", "dropped", "open"):
        office.do(filing.file_promise, text, due=office.when("tuesday"), goal=1)
    office.now += timedelta(hours=37)
    office.do(progress.done, "kept")
    office.now += timedelta(hours=2)
    office.do(progress.done, "late")
    office.do(progress.drop, "dropped")
    week = office.do(review)
    lists = (week.kept, week.late, week.dropped, week.overdue, week.goals_moved)
    assert [[item.text for item in each] for each in lists] == [
        ["kept"],
        ["late"],
        ["dropped"],
        ["open"],
        ["Ship"],
    ]


def test_lists_are_paged_soonest_first(filed):
    filed.do(filing.file_promise, "some day")
    filed.do(filing.file_promise, "sooner", due=filed.when("today"))
    page = filed.do(overview.page, Kind.PROMISE, limit=2)
    assert ([entry.item.text for entry in page.entries], page.more) == (["sooner", "send the deck"], 1)
    assert [entry.item.text for entry in filed.do(overview.due_now)] == ["sooner", "Send the memo?"]


def test_the_export_is_plain_data_of_one_person(filed):
    filed.do(filing.file_promise, "Ben's own", user="ben")
    text = json.dumps(filed.do(export))
    assert "send the deck" in text
    assert "Ben" not in text
