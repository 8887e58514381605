from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from cells.hyperactive.language.addressee import is_for_own_list
from cells.hyperactive.when import WhenReader
from cells.storm.follow_ups.remarks import is_courtesy
from cells.storm.quotations.marks import in_plain_words

READER = WhenReader(datetime(2026, 1, 7, 9, tzinfo=UTC), ZoneInfo("UTC"), frozenset(range(5)))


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
        "drop 2 of the options and judge again",
        "move 3 engineers to support and what changes?",
        "add a follow-up question about cost",
    ],
)
def test_everything_else_is_for_the_judge(text):
    assert not is_courtesy(text) and not is_for_own_list(text, READER)


@pytest.mark.parametrize("text", ["mark #3 done", "undo", "What’s due today?", "show me my promises"])
def test_requests_about_ones_own_items(text):
    assert is_for_own_list(text, READER)


def test_plain_words_keep_only_the_warning():
    checked = (
        'Ship: "nine minutes" [1] ⟦verified⟧, "at 19:00" [2] ⟦unsupported: not in the sources⟧. See a[0].'
    )
    plain = 'Ship: "nine minutes", "at 19:00" (unsupported: not in the sources). See a[0].'
    assert in_plain_words(checked) == plain


@pytest.mark.parametrize(
    ("text", "is_filed"),
    [
        ("I need to see the evidence", False),
        ("I need to see the evidence for shipping on Friday", False),
        ("We should ship on Friday", False),
        ("I have to disagree with the skeptic", False),
        ("I'll need the numbers by Friday", False),
        ("I want a summary by tomorrow", False),
        ("I'm trying to follow the second report", False),
        ("Our goal is to cut costs, so weigh that", False),
        ("I'll ship on Monday. What could go wrong? Be brief", False),
        ("I owe Ben the plan by Monday", True),
        ("I'll write the rollback plan by Friday", True),
        ("I need to send Ben the plan by Monday", True),
        ("Can you remind me to reread this tomorrow?", True),
        ("We decided to ship on Friday", True),
        ("Goal: ship by March", True),
    ],
)
def test_only_what_is_plainly_for_filing_skips_the_judge(text, is_filed):
    assert is_for_own_list(text, READER) == is_filed
