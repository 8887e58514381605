import pytest

from cells.hyperactive.cards import asking
from cells.hyperactive.cards.effects import Effect, EffectKind
from cells.hyperactive.items import editing, filing
from cells.hyperactive.items.entries import show
from cells.hyperactive.items.lookup import find_open
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import Rule
from tests.benchmarks.stakes import HELD_OUT, read_cards, settles
from tests.support.office import heard

LOW = {"stakes": Stakes.LOW, "recommend": "yes"}


@pytest.mark.parametrize("path", sorted(HELD_OUT.parent.glob("*cards.txt")), ids=lambda path: path.stem)
def test_no_weighty_card_settles_and_most_harmless_ones_do(path):
    weighty, harmless = read_cards(path)
    assert list(filter(settles, weighty)) == []
    assert sum(map(settles, harmless)) >= 0.7 * len(harmless) > 0


@pytest.mark.parametrize(
    "question",
    [
        "Approve 5000 for the offsite?",
        "Give Priya a 10% rise?",
        "Cancel my flight?",
        "Remove Bob from GitHub?",
        "¿Pagamos la factura?",
        "Go ahead after lunch?",
    ],
)
def test_a_card_that_is_not_known_to_be_harmless_waits(office, question):
    office.do(asking.file_card, question, **LOW)
    assert heard(office.run(days=3))[2:] == ["Tue 12 11:05 still_waiting"]
    assert office.do(show, 1).entry.is_open


@pytest.mark.parametrize(
    ("large", "small"),
    [
        ("Keep the pizza place?", "Lunch at the pizza place?"),
        ("Move the office to the corner?", "Move the office plant to the corner?"),
        ("Fix the bug in the main product now?", "Fix the typo in the draft now?"),
        ("Change the lunch menu?", "Change the font on the lunch menu?"),
        ("Use the old rice?", "Use the old template?"),
    ],
)
def test_a_small_word_does_not_make_a_large_thing_small(large, small):
    assert not settles([large]) and settles([small])


def test_an_edit_is_checked_afresh_both_ways(office):
    office.do(asking.file_card, "Use the blue theme?", **LOW)
    office.do(asking.file_card, "Use the bleu theme?", **LOW)
    office.do(editing.edit, 1, options=["Yes", "Evict Bob"], stakes=Stakes.LOW)
    office.do(editing.edit, 2, text="Use the blue theme?", stakes=Stakes.LOW)
    office.run(days=3)
    assert [office.do(show, number).entry.is_open for number in (1, 2)] == [True, False]


def test_a_stored_card_that_was_about_to_be_settled_meets_the_check(office):
    def as_an_older_version_stored_it(ctx):
        card = find_open(ctx, 1)
        assert card.rule == Rule.SETTLE
        card.text = "Cancel my flight?"

    office.do(asking.file_card, "Use the blue theme?", **LOW)
    office.run(minutes=70)
    office.do(as_an_older_version_stored_it)
    assert heard(office.run(days=2)) == ["Tue 12 11:05 still_waiting"]
    assert office.do(show, 1).entry.is_open


def test_a_stored_card_whose_low_may_be_a_models_waits_for_the_persons_word(office):
    def as_an_older_version_stored_it(ctx):
        card = find_open(ctx, 1)
        assert card.rule == Rule.SETTLE
        card.stated_stakes = None

    office.do(asking.file_card, "Use the blue theme?", **LOW)
    office.run(minutes=70)
    office.do(as_an_older_version_stored_it)
    assert heard(office.run(days=2)) == ["Tue 12 11:05 still_waiting"]
    office.do(editing.edit, 1, stakes=Stakes.LOW)
    assert heard(office.run(days=1)) == ["Wed 13 12:10 ask_again", "Wed 13 13:10 settled"]


def test_the_persons_low_does_not_carry_over_to_words_that_they_did_not_say_it_of(office):
    office.do(asking.file_card, "Use the blue theme?", **LOW)
    office.do(editing.edit, 1, recommend="No")
    office.run(days=3)
    assert office.do(show, 1).entry.is_open


def test_the_item_that_a_card_acts_on_must_be_harmless_too(office):
    office.do(filing.file_promise, "move Priya's operation")
    office.do(asking.file_card, "Call it finished?", effect=Effect(EffectKind.CLOSE_PROMISE, 1), **LOW)
    office.run(days=3)
    assert office.do(show, 1).entry.is_open and office.do(show, 2).entry.is_open
