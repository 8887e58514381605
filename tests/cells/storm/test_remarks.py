import pytest

from cells.storm.grounding.marks import in_plain_words
from cells.storm.remarks import is_about_own_items, is_courtesy


@pytest.mark.parametrize(
    "text", ["thanks!", "Thank you so much :pray:", "ok, got it", "👍", ":+1:", "Great, that’s very helpful."]
)
def test_thanks_and_assent_ask_nothing(text):
    assert is_courtesy(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "?",
        "help",
        "again",
        "yes",
        "is that good?",
        "thanks, and why Monday",
        "为什么",
        "what is due diligence here?",
        "does this fit my goals?",
        "show 3 reasons",
    ],
)
def test_everything_else_is_for_the_judge(text):
    assert not is_courtesy(text) and not is_about_own_items(text)


@pytest.mark.parametrize("text", ["mark #3 done", "undo", "What’s due today?", "show me my promises"])
def test_requests_about_ones_own_items(text):
    assert is_about_own_items(text)


def test_plain_words_keep_only_the_warning():
    checked = (
        'Ship: "nine minutes" [1] ⟦verified⟧, "at 19:00" [2] ⟦unsupported: not in the sources⟧. See a[0].'
    )
    plain = 'Ship: "nine minutes", "at 19:00" (unsupported: not in the sources). See a[0].'
    assert in_plain_words(checked) == plain
