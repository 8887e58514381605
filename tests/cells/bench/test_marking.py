import pytest

from cells.bench.marking import Mark, majority, mark
from cells.bench.questions import Question

SUM = Question(question="What is 600 + 634?", answer=1234)
RATE = Question(question="What is the rate, in percent?", answer="4.5%")
PI = Question(question="What is pi?", answer="3.14")
NEAR = Question(question="How far?", answer=-100, tolerance=5)
CITY = Question(question="What is the capital of Portugal?", answer="Lisbon", also_right=["Lisboa"])
OWNER = Question(question="Fay owns billing. Ada owns search. Who owns billing?", answer="Fay")
EITHER = Question(question="Which is bigger, Porto or Lisbon?", answer="Lisbon")
STORE = Question(question="Which store?", choices=["SQL", "SQL Server", "A file"], answer="sql server")
LANGUAGE = Question(question="Which language?", answer="C++")
YES = Question(question="May we?", choices=["yes", "no"], answer="B")


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        (SUM, "Answer: 1234"),
        (SUM, "600 + 600 is 1200.\n\n**Final answer:** $1,234.00"),
        (SUM, "Answer: 1200. No, wait. Answer: 600 + 634 = 1234"),
        (SUM, "Answer: 1,234, because 600 and 634 make that, not 1,200."),
        (SUM, "The answer is\n\\boxed{1{,}234}"),
        (SUM, "Adding 600 to 634 gives 1234."),
        (SUM, "Answer: 1234. All three seats agree on this answer."),
        (SUM, "Answer: The sum of 600 and 634 is 1234."),
        (SUM, "Go with 1234, because 1200 and 34 are its parts."),
        (RATE, "Answer: 4.50 percent"),
        (PI, "Answer: 3.14159"),
        (PI, "Answer: 22/7"),
        (NEAR, "Answer: −104 km"),
        (CITY, "answer: **LISBON**."),
        (CITY, "Answer: Lisboa (on the Tagus)"),
        (CITY, "The capital of Portugal is Lisbon."),
        (CITY, "Answer: Lisbon, not Porto"),
        (OWNER, "Answer: Fay owns billing"),
        (EITHER, "Answer: Lisbon"),
        (LANGUAGE, "Answer: c++"),
        (STORE, "Answer: B"),
        (STORE, "Answer: (b)"),
        (STORE, "B. SQL Server"),
        (STORE, "Answer: option B, as it scales"),
        (STORE, "I would use SQL Server."),
        (YES, "Answer: No."),
    ],
)
def test_a_right_answer_is_found_as_models_write_it(question, reply):
    assert mark(question, reply).is_right


@pytest.mark.parametrize(
    ("question", "reply", "stated"),
    [
        (SUM, "Answer: 12345", "12345"),
        (SUM, "Answer: 1234.4", "1234.4"),
        (SUM, "Answer: -1234", "-1234"),
        (SUM, "It could be 1234. Answer: 1200", "1200"),
        (SUM, "Answer: 1234 or 1235", None),
        (SUM, "Answer: not 1234", None),
        (SUM, "Perhaps 1234, perhaps 1235.", None),
        (SUM, "Answer: " + "1" * 5000, "1.11111111111111e+99"),
        (SUM, "", None),
        (PI, "Answer: 3.15", "3.15"),
        (NEAR, "Answer: -106", "-106"),
        (CITY, "Answer: Porto, near Lisbon", "porto"),
        (CITY, "Answer: Lisbon, or Porto", "lisbon or porto"),
        (CITY, "The capital is not Lisbon.", "capital is not lisbon"),
        (OWNER, "Answer: Ada owns billing", "ada"),
        (EITHER, "Answer: Porto", "porto"),
        (LANGUAGE, "Answer: C", "c"),
        (STORE, "Answer: SQL", "A"),
        (STORE, "Answer: A file", "C"),
        (STORE, "Answer: B or C", None),
        (STORE, "Answer: B, C", None),
        (STORE, "Either SQL Server or a file.", None),
        (STORE, "Answer: E", None),
        (YES, "Answer: yes", "A"),
    ],
)
def test_a_wrong_or_hedged_answer_is_not_given_the_benefit(question, reply, stated):
    assert mark(question, reply) == Mark(stated)


def test_a_vote_counts_equal_answers_together_and_does_not_know_which_is_right():
    def vote(*replies):
        return majority(mark(SUM, reply) for reply in replies)

    assert vote("Answer: 7", "Answer: 1,234", "1234.0", "Hm", "Hm", "Hm").is_right
    assert vote("Answer: 7", "Answer: 1234") == Mark("7")
    assert vote("Hm") == Mark(None)
