from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo

import pytest

from cells.hyperactive.noticing import may_hold_a_candidate, notice
from cells.hyperactive.noticing.candidates import MOST_CANDIDATES
from cells.hyperactive.when import WhenReader
from cells.kit.embedded.encoder import Encoder
from cells.kit.embedded.files import find_files
from cells.kit.embedded.statements import Statement, StatementRater
from tests.support.encoder import loaded_embedded

ZONE = ZoneInfo("America/New_York")
WEDNESDAY = datetime(2026, 3, 4, 10, tzinfo=ZONE)


@cache
def rater():
    loaded_embedded()
    return StatementRater(Encoder(find_files(None)))


def noticed(message, now=WEDNESDAY):
    found = notice(message, WhenReader(now, ZONE, frozenset(range(5))), rater().rate)
    assert found is None or may_hold_a_candidate(message)
    return found


@pytest.mark.encoder
@pytest.mark.parametrize(
    ("message", "title", "day"),
    [
        ("The cache key is wrong. I’ll push a repair later today :tada:", "Push a repair", 4),
        ("will send it tomorrow", "Send it", 5),
        ("thanks! I'll send <@U2> the Q3 deck by Friday 3pm", "Send <@U2> the Q3 deck", 6),
        ("I'm swamped, but I'll try to rewrite the intro over the weekend", "Rewrite the intro", 7),
        ("I will call the landlord early next week.", "Call the landlord", 9),
        ("I'll send the totals. Probably tomorrow.", "Send the totals", 5),
        ("I'll redo the chart tomorrow or Friday, does that work?", "Redo the chart", 5),
        ("I'll prep the slides for Monday's demo by Friday", "Prep the slides for Monday's demo", 6),
        ("will sign the lease before Friday's call", "Sign the lease before Friday's call", 6),
        ("Great work on Monday. I'll post the results in a day or two", "Post the results", 6),
        ("sure, will do tomorrow", "Follow up", 5),
    ],
)
def test_a_promise_is_found_with_its_day_and_a_clean_title(message, title, day):
    found = noticed(message)
    assert (found.kind, found.text, found.when.at.astimezone(ZONE).day) == ("promise", title, day)


@pytest.mark.encoder
@pytest.mark.parametrize("words", ["today", "this morning", "this afternoon", "tonight"])
def test_a_part_of_today_that_has_passed_still_means_today(words):
    late = WEDNESDAY.replace(hour=23)
    due = noticed(f"I'll fix the build {words}", late).when.at.astimezone(ZONE)
    assert due > late
    assert due.date() == late.date()


@pytest.mark.encoder
@pytest.mark.parametrize(
    ("message", "title", "why"),
    [
        ("After the call we decided to use Redis because it's simpler.", "Use Redis", "it's simpler"),
        ("ok team, we're going with Vendor B", "Go with Vendor B", None),
        ("The team decided to drop the beta flag", "Drop the beta flag", None),
    ],
)
def test_a_plain_decision_is_found(message, title, why):
    found = noticed(message)
    assert (found.kind, found.text, found.why) == ("decision", title, why)


@pytest.mark.encoder
@pytest.mark.parametrize(
    "message",
    [
        "I'll be at the dentist tomorrow",
        "Ben will send the totals tomorrow",
        "please send me the totals by Friday",
        "I sent the totals this morning",
        "I won't get to the review today",
        "should I push the repair tomorrow?",
        "I'll push a repair",
        "&gt; I'll push a repair tomorrow\nthat is what he wrote",
        "```\nI'll push a repair tomorrow\n```",
        "~I'll push a repair tomorrow~",
        "did we decide on Postgres?",
        "we haven't decided on a vendor",
        "",
    ],
)
def test_other_talk_is_left_alone(message):
    assert noticed(message) is None


@pytest.mark.parametrize(
    ("message", "readings"),
    [("I'll look into the cache key", 0), ("I'll fix it tomorrow. " * 2000, MOST_CANDIDATES)],
    ids=["no time", "a flood"],
)
def test_the_encoder_reads_only_a_few_clauses(message, readings):
    asked = []

    def rate(clause):
        asked.append(clause)
        return dict.fromkeys(Statement, 0.0)

    assert notice(message, WhenReader(WEDNESDAY, ZONE, frozenset(range(5))), rate) is None
    assert len(asked) == readings
