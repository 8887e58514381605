from datetime import timedelta

import pytest

from cells.hyperactive.cards import asking
from cells.hyperactive.cards.effects import Effect, EffectKind
from cells.hyperactive.items import editing, filing, progress
from cells.hyperactive.items.counterparts import release_teammates
from cells.hyperactive.items.entries import show
from cells.hyperactive.people import preferences
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.undo.taking_back import undo
from cells.kit.errors import Refusal
from tests.support.office import heard

LOW = {"stakes": Stakes.LOW, "recommend": "yes"}


def test_a_low_stakes_card_is_asked_twice_and_then_settled(office):
    office.do(asking.file_card, "Use the blue theme?", **LOW)
    assert heard(office.run(days=30)) == [
        "Mon 11 10:05 ask",
        "Mon 11 11:05 ask_again",
        "Mon 11 12:05 settled",
    ]
    assert office.do(show, 1).item.answer == "Yes"


@pytest.mark.parametrize(
    ("question", "how"),
    [
        ("Pay the $4,000 invoice?", LOW),
        ("Use the blue theme?", {"recommend": "yes"}),
        ("Use the blue theme?", {"stakes": Stakes.LOW}),
        ("Use the blue theme?", {"stakes": Stakes.PUBLIC, "recommend": "yes"}),
    ],
)
def test_any_other_card_returns_after_1_3_and_7_work_days_and_then_waits(office, question, how):
    office.do(asking.file_card, question, **how)
    assert heard(office.run(days=90))[2:] == [
        "Tue 12 11:05 still_waiting",
        "Fri 15 11:05 still_waiting",
        "Tue 26 11:05 still_waiting",
    ]
    assert office.do(show, 1).entry.is_open


def test_the_minutes_run_only_in_work_hours(office):
    office.now += timedelta(days=4, hours=7, minutes=35)
    office.do(asking.file_card, "Use the blue theme?", **LOW)
    assert heard(office.run(days=4)) == ["Fri 15 17:40 ask", "Mon 18 09:40 ask_again", "Mon 18 10:40 settled"]


def test_the_minutes_stand_still_in_do_not_disturb_and_in_a_pause(office):
    office.do(asking.file_card, "Use the blue theme?", **LOW)
    office.run(minutes=35)
    office.change_person(dnd_start=office.now, dnd_end=office.now + timedelta(hours=2))
    assert heard(office.run(hours=2, minutes=40)) == ["Mon 11 13:05 ask_again"]
    office.do(preferences.pause)
    assert office.run(days=2) == []
    office.do(preferences.resume)
    assert heard(office.run(hours=2)) == ["Wed 13 14:05 settled"]


def test_the_minutes_count_from_delivery_not_from_drawing(office):
    office.do(asking.file_card, "Use the blue theme?", **LOW)
    office.now += timedelta(minutes=5)
    office.tick()
    drawn = office.draw()
    office.now += timedelta(hours=3)
    office.deliver(drawn)
    assert heard(office.run(hours=1)) == ["Mon 11 14:05 ask_again"]


def test_undoing_a_settlement_reverses_its_action_and_it_never_settles_again(office):
    office.do(filing.file_promise, "tidy the wiki")
    office.do(asking.file_card, "Call it finished?", effect=Effect(EffectKind.CLOSE_PROMISE, 1), **LOW)
    office.run(hours=3)
    assert not office.do(show, 1).entry.is_open
    office.do(undo)
    office.run(days=60)
    assert office.do(show, 1).entry.is_open
    assert office.do(show, 2).entry.is_open


def test_an_action_runs_only_for_its_own_option(office):
    office.do(filing.file_promise, "tidy the wiki", due=office.when("tuesday"))
    for answer in ("no", "yes"):
        card = office.do(
            asking.file_card, "Put it off?", effect=Effect(EffectKind.POSTPONE_PROMISE, 1, days=2)
        )
        office.do(asking.answer, card.item.number, answer)
    assert f"{office.do(show, 1).item.due_at:%a %H:%M}" == "Thu 09:00"


def test_a_card_that_acts_on_a_money_promise_is_about_money(office):
    office.do(filing.file_promise, "pay the $900 invoice")
    card = office.do(asking.file_card, "Call it finished?", effect=Effect(EffectKind.CLOSE_PROMISE, 1), **LOW)
    assert card.item.stakes == Stakes.MONEY


def test_an_edit_can_raise_the_stakes(office):
    office.do(asking.file_card, "Use the blue theme?", **LOW)
    assert office.do(editing.edit, 1, text="Buy the blue theme for $50?").item.stakes == Stakes.MONEY


@pytest.mark.parametrize(
    ("options", "typed", "chosen"),
    [
        (["Red", "Green"], "GR", "Green"),
        (["Red", "Green"], "2", "Green"),
        (["5 days", "1 day"], "1", "1 day"),
    ],
)
def test_an_option_is_found_as_people_type_it(office, options, typed, chosen):
    office.do(asking.file_card, "Which?", options=options)
    assert office.do(asking.answer, 1, typed).item.answer == chosen


def test_a_teammate_is_asked_in_their_hours_never_settled_and_the_answer_goes_back(office):
    office.change_person("ben", tz="America/New_York")
    asked = office.do(asking.file_card, "Use the blue theme?", teammate="ben", **LOW)
    assert f"{asked.arrives_at:%H:%M}" == "14:00"
    assert heard(office.run(hours=11)) == ["Mon 11 09:00 ask", "Mon 11 10:00 ask_again"]
    office.do(asking.answer, 1, "no", user="ben")
    (reply,) = office.pulse()
    assert (office.sent[-1][0], reply.lines[0].entry.item.answer) == ("ada", "No")
    with pytest.raises(Refusal, match="can't be undone"):
        office.do(undo)


def test_dropping_a_question_withdraws_the_teammates_card(office):
    office.do(asking.file_card, "Lunch?", teammate="ben")
    office.do(progress.drop, 1)
    assert office.run(days=1) == []


def test_muting_declines_and_refuses_the_askers_cards_until_undone(office):
    for question in ("Lunch?", "Dinner?"):
        office.do(asking.file_card, question, teammate="ben")
    office.do(asking.mute_asker, 1, user="ben")
    assert [office.do(show, number).item.status for number in (1, 2)] == ["declined", "declined"]
    with pytest.raises(Refusal, match="isn't taking cards"):
        office.do(asking.file_card, "Tea?", teammate="ben")
    office.do(undo, user="ben")
    assert office.do(show, 2).entry.is_open
    assert office.do(asking.file_card, "Tea?", teammate="ben").item.number == 3


def test_forgetting_removes_ones_questions_from_others_and_closes_theirs(office):
    office.do(asking.file_card, "From Ada?", teammate="ben")
    office.do(asking.file_card, "From Ben?", teammate="ada", user="ben")
    office.do(release_teammates)
    with pytest.raises(Refusal, match="no item #1"):
        office.do(show, 1, user="ben")
    assert office.do(show, 2, user="ben").item.status == "dropped"
