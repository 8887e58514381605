import pytest

from cells.storm.follow_ups.remarks import is_courtesy


@pytest.mark.parametrize(
    "text",
    [
        "thank you, that helps",
        "Thanks a ton everyone",
        "fair enough",
        "just what I needed",
        "I appreciate it",
    ],
)
def test_thanks_in_other_words_asks_the_judge_nothing(text):
    assert is_courtesy(text)


@pytest.mark.parametrize(
    "text", ["is that clear?", "thanks, what helped?", "the summary", "is the report good?"]
)
def test_a_question_in_the_same_words_does(text):
    assert not is_courtesy(text)
