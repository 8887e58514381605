"""Undo takes back the right change, within the rules, and Redo brings it back."""

import pytest

from cells.hyperactive.cards import asking
from cells.hyperactive.items import editing, filing, progress, teammate_limits
from cells.hyperactive.items.counterparts import release_teammates
from cells.hyperactive.items.entries import show
from cells.hyperactive.items.lookup import Outdated, Pin
from cells.hyperactive.lists.review import review
from cells.hyperactive.people import preferences
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.undo.taking_back import redo, undo
from cells.hyperactive.vocabulary import Horizon
from cells.kit.errors import Refusal


def item(office, number, user="ada"):
    return office.do(show, number, user=user).item


def undone_pin(office, *ref):
    return Pin.of(office.do(undo, *ref).receipt.item)


def test_a_change_that_cannot_be_undone_is_not_passed_over(office):
    office.do(filing.file_promise, "file the tax return")
    office.do(asking.file_card, "Lunch?", teammate="ben")
    office.do(asking.answer, 1, "yes", user="ben")
    for ref in (None, 2):
        with pytest.raises(Refusal, match="to #2, can't be undone"):
            office.do(undo, ref)
    assert item(office, 1).status == "open"
    assert office.do(undo, 1).receipt.item.status == "withdrawn"


def test_nor_is_an_answer_to_somebody_who_has_been_forgotten(office):
    office.do(filing.file_promise, "file the tax return")
    office.do(asking.file_card, "Lunch?", teammate="ada", user="ben")
    office.do(asking.answer, 2, "yes")
    office.do(release_teammates, user="ben")
    with pytest.raises(Refusal, match="can't be undone"):
        office.do(undo)


@pytest.mark.parametrize("order", [(1, 0), (0,)])
def test_each_of_several_undos_has_its_own_redo(office, order):
    office.do(filing.file_promise, "draft")
    office.do(editing.edit, 1, text="final")
    pins = [undone_pin(office), undone_pin(office)]
    for index in order:
        office.do(redo, pins[index])
    assert (item(office, 1).status, item(office, 1).text) == ("open", "final")
    for pin in pins:
        with pytest.raises(Outdated):
            office.do(redo, pin)


def test_an_old_redo_leaves_a_later_change_alone(office):
    office.do(filing.file_promise, "draft")
    office.do(progress.drop, 1)
    pin = undone_pin(office)
    office.do(editing.edit, 1, text="final")
    with pytest.raises(Outdated):
        office.do(redo, pin)


def test_a_redone_promise_is_reminded_of_in_the_present_zone_and_counts_once(office):
    office.do(filing.file_promise, "call", due=office.when("friday 3pm"))
    pin = undone_pin(office)
    office.change_person(tz="Asia/Tokyo")
    receipt = office.do(redo, pin)
    assert f"{receipt.arrives_at.astimezone(receipt.entry.hours.zone):%a %H:%M}" == "Fri 15:00"
    office.do(progress.done, 1)
    office.do(redo, undone_pin(office))
    assert len(office.do(review).kept) == 1


def test_undo_makes_no_cycle(office):
    office.do(filing.file_goal, "A", Horizon.YEAR)
    office.do(filing.file_goal, "B", Horizon.WEEK, parent=1)
    office.do(editing.move, 2, 0)
    office.do(editing.move, 1, 2)
    with pytest.raises(Refusal, match="under a goal that it contains"):
        office.do(undo, 2)


@pytest.mark.parametrize("leave", [lambda ctx: editing.move(ctx, 2, 0), lambda ctx: progress.drop(ctx, 2)])
def test_undo_puts_no_check_in_under_a_closed_goal(office, leave):
    office.do(filing.file_goal, "Ship", Horizon.WEEK, follow_up=office.when("friday"))
    office.do(leave)
    office.do(progress.done, 1)
    with pytest.raises(Refusal, match="under #1, which is done"):
        office.do(undo, 2)


def test_undo_keeps_the_limit_of_open_items(office, monkeypatch):
    monkeypatch.setattr(filing, "MAX_OPEN_ITEMS", 1)
    office.do(filing.file_promise, "one")
    office.do(progress.done, 1)
    office.do(filing.file_promise, "two")
    with pytest.raises(Refusal, match="limit of 1 open"):
        office.do(undo, 1)


def test_undo_restores_no_hours_in_which_nothing_could_be_sent(office):
    office.do(preferences.set_preferences, work_hours="19-21")
    office.do(preferences.set_preferences, work_hours="9-17")
    office.settings = HyperactiveSettings(quiet_hours="18:00-07:00")
    with pytest.raises(Refusal, match="within your quiet hours"):
        office.do(undo)


def mute_ada(office):
    office.do(asking.file_card, "Y?", teammate="ben")
    office.do(asking.mute_asker, 2, user="ben")


@pytest.mark.parametrize(
    ("meanwhile", "cause"),
    [
        (mute_ada, "isn't taking cards"),
        (lambda office: office.change_person("ben", deactivated=True), "can't get messages"),
        (lambda office: office.do(release_teammates, user="ben"), "changed on your teammate's side"),
    ],
)
def test_undo_asks_nobody_who_could_not_be_asked(office, meanwhile, cause):
    office.do(asking.file_card, "X?", teammate="ben")
    office.do(progress.drop, 1)
    meanwhile(office)
    with pytest.raises(Refusal, match=cause):
        office.do(undo, 1)
    office.run(days=1)
    assert "ben" not in dict(office.sent)


def test_undoing_one_mute_leaves_another(office):
    for number, asker in enumerate(("ben", "cy"), 1):
        office.do(asking.file_card, "X?", teammate="ada", user=asker)
        office.do(asking.mute_asker, number)
    office.do(undo, 1)
    assert office.do(preferences.preferences).muted == ("cy",)


def test_open_questions_to_one_person_are_capped_also_for_undo(office, monkeypatch):
    monkeypatch.setattr(teammate_limits, "MAX_OPEN_FROM_ONE_ASKER", 2)
    for _ in range(2):
        office.do(asking.file_card, "X?", teammate="ben")
    with pytest.raises(Refusal, match="2 open cards and requests from you"):
        office.do(asking.file_card, "X?", teammate="ben")
    office.do(asking.file_card, "From another?", teammate="ben", user="cy")
    office.do(progress.drop, 1)
    office.do(asking.answer, 2, "no", user="ben")
    for _ in range(2):
        office.do(asking.file_card, "X?", teammate="ben")
    with pytest.raises(Refusal, match="2 open cards and requests"):
        office.do(undo, 1)
    with pytest.raises(Refusal, match="over 2 open cards"):
        office.do(undo, 2, user="ben")
