import asyncio

import numpy as np
import pytest

from cells.kit.effort import Effort
from cells.kit.embedded import ROUTE_THRESHOLDS, Embedded, EmbeddedSettings, service
from cells.kit.embedded.matching import SHORTLIST, Matcher
from tests.support.encoder import loaded_embedded

pytestmark = pytest.mark.encoder

TEAM = {
    "release": "Cut a release: pick the version, update the changelog, write the release notes and tag it. "
    "Use when someone wants to ship or publish a new version.",
    "writing-tests": "Write or improve automated tests. Use when code needs unit tests or a test is flaky.",
    "incident-review": "Write a blameless postmortem of an outage, with its timeline, causes and actions.",
    "code-review": "Review a pull request for bugs, clarity and risk.",
    "meeting-notes": "Turn notes or a transcript of a meeting into decisions and action items.",
    "job-posting": "Write a job advert for an open role.",
}
ODD_TEXTS = [
    "",
    " \n",
    "?",
    "🎉",
    "\u200b",
    "\ud83d",
    "\x00",
    "[SEP]",
    "会议记录",
    "x" * 12_000,
    "why not " * 1500,
]


@pytest.fixture
def embedded():
    return loaded_embedded()


def adopted(scores):
    best, probability = next(iter(scores.probabilities.items()))
    passes = (
        scores.needs_skill >= ROUTE_THRESHOLDS.needs_skill
        and probability >= ROUTE_THRESHOLDS.probability
        and scores.confidence >= ROUTE_THRESHOLDS.confidence
    )
    return best if passes else None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What day comes after Tuesday", Effort.LOW),
        (
            "We spent the whole afternoon on the seating plan, the menu and the music, and my aunt has now "
            "changed her mind twice about coming. Anyway, how many inches are in a yard?",
            Effort.LOW,
        ),
        ("Draft a note to the landlord asking for the heating to be repaired.", Effort.MEDIUM),
        ("Prove that the reals are uncountable.", Effort.HIGH),
        ("Refactor the entire auth system to support passkeys without logging anyone out", Effort.HIGH),
    ],
)
async def test_effort_follows_the_work_and_not_the_length(embedded, text, expected):
    chances = await embedded.effort(text)
    assert list(chances) == [Effort.LOW, Effort.MEDIUM, Effort.HIGH]
    assert chances[expected] > 0.5


@pytest.mark.parametrize("text", ODD_TEXTS, ids=lambda text: ascii(text[:8]))
async def test_any_text_gets_proper_probabilities(embedded, text):
    assert sum((await embedded.effort(text)).values()) == pytest.approx(1, abs=1e-4)
    scores = await embedded.route(text, TEAM)
    assert adopted(scores) is None
    assert 0 <= scores.confidence <= scores.needs_skill <= 1
    odd_skill = await embedded.route("ship it", {"odd": text, **TEAM})
    assert sum(odd_skill.probabilities.values()) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    ("task", "skill"),
    [
        ("write the release notes for 1.4", "release"),
        ("add unit tests for the invoice parser", "writing-tests"),
        ("we need a postmortem for last night's outage", "incident-review"),
        ("what's the capital of France", None),
        ("thanks, have a good evening", None),
        ("book me a flight to Oslo", None),
    ],
)
async def test_a_team_skill_is_adopted_only_where_it_fits(embedded, task, skill):
    assert adopted(await embedded.route(task, TEAM)) == skill


async def test_a_terse_task_still_finds_its_skill(embedded):
    assert next(iter((await embedded.route("cut 1.4", TEAM)).probabilities)) == "release"


async def test_an_only_skill_is_not_adopted_for_want_of_rivals(embedded):
    only = {"release": TEAM["release"]}
    assert adopted(await embedded.route("update the changelog and tag 2.0", only)) == "release"
    assert adopted(await embedded.route("order pizza for the team", only)) is None


async def test_with_no_skills_none_is_needed(embedded):
    scores = await embedded.route("cut 1.4", {})
    assert (scores.probabilities, scores.needs_skill, scores.confidence) == ({}, 0, 0)


async def test_twin_skills_share_the_probability_and_neither_is_adopted(embedded):
    twins = {"qr-one": "Make a QR code for a link.", "qr-two": "Make a QR code for a link.", **TEAM}
    scores = await embedded.route("make a QR code for our site", twins)
    assert set(list(scores.probabilities)[:2]) == {"qr-one", "qr-two"}
    assert adopted(scores) is None


async def test_an_edited_description_counts_at_once(embedded):
    task = "translate the brochure into Swedish"
    assert adopted(await embedded.route(task, {**TEAM, "helper": "Water the office plants."})) is None
    assert (
        adopted(await embedded.route(task, {**TEAM, "helper": "Translate text into any language."}))
        == "helper"
    )


async def test_skills_past_the_shortlist_are_all_scored_likeliest_first(embedded):
    skills = {f"room-{number}": f"Unlock room {number}." for number in range(2 * SHORTLIST)} | TEAM
    scores = await embedded.route("review my pull request", skills)
    assert scores.probabilities.keys() == skills.keys()
    assert list(scores.probabilities.values()) == sorted(scores.probabilities.values(), reverse=True)
    assert adopted(scores) == "code-review"


async def test_a_skill_is_read_once_until_newer_ones_push_it_out(embedded, monkeypatch):
    read, glance = [], Matcher.glance
    monkeypatch.setattr(Matcher, "glance", lambda self, skill: read.append(skill.name) or glance(self, skill))
    monkeypatch.setattr(service, "MAX_CACHED_SKILLS", 2)
    fresh = Embedded(EmbeddedSettings())
    await fresh.load()
    for names in ("ab", "ab", "ac", "ab"):
        await fresh.route("go", dict.fromkeys(names, "Does a thing."))
    assert read == ["a", "b", "c", "b"]


async def test_vectors_are_unit_rows_that_do_not_depend_on_their_neighbours(embedded):
    vectors = await embedded.embed(["The cat sleeps.", "A kitten is napping.", "Interest rates rose."])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-5)
    assert vectors[0] @ vectors[1] > vectors[0] @ vectors[2] + 0.3
    assert np.array_equal(await embedded.embed(["The cat sleeps."]), vectors[:1])
    assert (await embedded.embed([])).shape == (0, vectors.shape[1])


async def test_a_verdict_does_not_wait_for_a_long_job(embedded):
    long_job = asyncio.create_task(embedded.embed(["a passage of some length " * 30] * 2000))
    await asyncio.sleep(0)
    await embedded.effort("hello")
    assert not long_job.done()
    long_job.cancel()
