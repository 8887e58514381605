"""What is said about an item cancels nothing that is still ahead, and check-ins follow their goal."""

import pytest

from cells.hyperactive.cards import asking
from cells.hyperactive.cards.effects import Effect, EffectKind
from cells.hyperactive.items import editing, filing, progress
from cells.hyperactive.items.entries import show
from cells.hyperactive.undo.taking_back import undo
from cells.hyperactive.vocabulary import Horizon
from tests.support.office import heard


def keep_by_card(ctx, number):
    card = asking.file_card(ctx, "Keep it?", effect=Effect(EffectKind.KEEP_DECISION, number))
    asking.answer(ctx, card.item.number, "yes")


@pytest.mark.parametrize("revisit", ["friday", "every friday"])
@pytest.mark.parametrize(
    "early",
    [progress.keep_decision, keep_by_card, lambda ctx, n: progress.revise_decision(ctx, n, "Other")],
)
def test_a_revisit_that_is_ahead_stays(office, revisit, early):
    office.do(filing.file_decision, "SQLite", revisit=office.when(revisit))
    office.do(early, 1)
    assert heard(office.run(days=5)) == ["Fri 15 09:00 revisit"]


def test_keep_ends_a_revisit_that_has_come(office):
    office.do(filing.file_decision, "SQLite", revisit=office.when("friday"))
    office.run(days=5)
    assert office.do(progress.keep_decision, 1).item.due_at is None


@pytest.mark.parametrize(
    "say",
    [
        lambda ctx, n: progress.add_note(ctx, n, "more"),
        progress.on_track,
        progress.stuck,
        progress.carry_on,
    ],
)
def test_more_about_an_answered_check_in_leaves_the_next_one(office, say):
    office.do(filing.file_follow_up, "Going well?", office.when("every day at 11am"))
    office.run(hours=2)
    office.do(say, 1)
    assert not office.do(show, 1).item.nudges
    office.do(say, 1)
    assert heard(office.run(days=1)) == ["Tue 12 11:00 check_in"]


def test_a_check_in_filed_under_a_paused_goal_waits_with_it(office):
    office.do(filing.file_goal, "Ship", Horizon.YEAR)
    office.do(progress.pause_goal, 1)
    office.do(filing.file_follow_up, "Going well?", office.when("tuesday"), goal=1)
    assert heard(office.run(days=2), 2) == []
    office.do(undo, 1)
    assert heard(office.run(hours=1), 2) == ["Wed 13 10:00 check_in"]


def test_a_check_in_that_bears_its_goals_name_is_renamed_with_it(office):
    def names():
        return [office.do(show, number).item.text for number in (2, 3)]

    office.do(filing.file_goal, "Ship", Horizon.WEEK, follow_up=office.when("friday"))
    office.do(filing.file_follow_up, "Ask QA", office.when("friday"), goal=1)
    office.do(editing.edit, 1, text="Launch")
    assert names() == ["Launch", "Ask QA"]
    office.do(undo)
    assert names() == ["Ship", "Ask QA"]
