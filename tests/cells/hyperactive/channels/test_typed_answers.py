from dataclasses import replace
from datetime import date

import pytest

from cells.hyperactive.channels.answers import Asked
from cells.hyperactive.channels.digest import Blocker, Member, Shared
from cells.hyperactive.channels.typed_answers import read_answer

DAY = date(2027, 1, 11)
ONE = ("How is it going?",)
TWO = ("What did you do yesterday?", "What will you do today?")
THREE = (*TWO, "Any blockers?")


def asked(questions):
    return Asked(1, "C1", DAY, questions, 1, "ada", False, False, None)


@pytest.mark.parametrize(
    ("questions", "text", "answers", "blocker"),
    [
        (ONE, "Fine. Today the deck, tomorrow the demo", ["Fine. Today the deck, tomorrow the demo"], ""),
        (ONE, "Fixed the blocked queue, unblocked Ben", ["Fixed the blocked queue, unblocked Ben"], ""),
        (ONE, "The deck, but blocked on legal", ["The deck"], "blocked on legal"),
        (ONE, "standup: the deck. No blockers", ["the deck."], "No blockers"),
        (ONE, "No blockers\nThe deck", ["The deck"], "No blockers"),
        (ONE, "1. the deck\n2. the demo", ["1. the deck\n2. the demo"], ""),
        (ONE, "The deck\nBlockers:\n- legal\n- staging", ["The deck"], "legal\nstaging"),
        (TWO, "Yesterday: the deck\nToday: the demo\nBlockers: none", ["the deck", "the demo"], "none"),
        (TWO, "y: the deck / t: the demo / b: legal", ["the deck", "the demo"], "legal"),
        (
            TWO,
            "yesterday the deck, today the demo, no blockers",
            ["yesterday the deck", "today the demo"],
            "no blockers",
        ),
        (TWO, "Wrote the deck. Today I'll rehearse", ["Wrote the deck.", "Today I'll rehearse"], ""),
        (TWO, "Today:\n• the demo\n• the notes\nDid: the deck", ["the deck", "the demo\nthe notes"], ""),
        (TWO, "the deck\nthe demo", ["the deck", "the demo"], ""),
        (TWO, "the deck\nthe demo\nnope", ["the deck", "the demo"], "nope"),
        (TWO, "the deck\nthe demo\nthe notes", ["the deck\nthe demo\nthe notes", ""], ""),
        (TWO, "Note: a slow day", ["Note: a slow day", ""], ""),
        (THREE, "1. the deck 2. the demo 3. waiting on Ben", ["the deck", "the demo", ""], "waiting on Ben"),
        (THREE, "the deck\nthe demo\nlegal", ["the deck", "the demo", ""], "legal"),
        (("What is in your way?",), "legal", [""], "legal"),
    ],
)
def test_words_go_to_the_question_that_they_answer(questions, text, answers, blocker):
    assert read_answer(text, asked(questions)) == Shared(tuple(answers), blocker=blocker)


@pytest.mark.parametrize(
    ("text", "blocker", "helper"),
    [("The deck", "legal", "ben"), ("Still blocked", "legal", "ben"), ("Not blocked", "Not blocked", None)],
)
def test_an_open_blocker_stays_unless_the_text_says_otherwise(text, blocker, helper):
    shared = read_answer(
        text, replace(asked(ONE), blocker=Blocker(Member("ada", "Ada"), "legal", "ben", DAY))
    )
    assert (shared.blocker, shared.blocked_by) == (blocker, helper)


def test_a_second_message_keeps_the_rest_of_the_answer():
    earlier = Shared(("the deck", "the demo"), finished=("the budget",))
    shared = read_answer("today: the notes", replace(asked(TWO), shared=earlier))
    assert shared == replace(earlier, answers=("the deck", "the notes"))
