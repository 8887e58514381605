"""What waits for a tap, and what the offer says that the tap will do."""

from datetime import timedelta
from types import SimpleNamespace

import numpy as np
import pytest

from cells.hyperactive.decision_log.membership import CHECKED
from cells.hyperactive.decisions import sharing
from cells.hyperactive.items import filing, progress
from cells.hyperactive.people.preferences import preferences
from cells.hyperactive.shared import requests
from cells.kit.embedded.encoder import DIMENSIONS, unit
from tests.support.reader import GENERAL


def offered(writer):
    return [[call.action.name for call in choice] for choice in writer.proposal.choices]


@pytest.fixture
def estimate(ada):
    ada.do(
        lambda ctx: requests.file_request(
            ctx, "UBEN", "Do the infra cost estimate", due=ctx.read_when("friday")
        )
    )
    ada.office.pulse()


@pytest.mark.parametrize(
    "said", ["pause reminders till tuesday", "pause my reminders for the rest of the week"]
)
async def test_a_pause_is_no_time_off(ada, said):
    await ada.say(said)
    held = ada.do(preferences)
    assert held.paused_until and not held.days_off


async def test_a_later_pause_becomes_time_off_only_by_a_tap(ada):
    assert "teammates can see" in await ada.say("pause reminders jan 20 to jan 22")
    assert not ada.do(preferences).days_off


async def test_a_revision_shows_the_old_and_the_new(ada):
    ada.do(filing.file_decision, "Feature flags stay in LaunchDarkly", why="it works")
    shown = await ada.say(
        "update the feature flag decision, we're switching to unleash because it is cheaper"
    )
    assert all(words in shown for words in ("LaunchDarkly", "it works", "Unleash", "cheaper"))
    assert (offered(ada), ada.item(1).why) == ([["decision"]], "it works")


async def test_a_name_that_half_fits_changes_nothing(ada):
    ada.do(filing.file_decision, "No more deploys after 3pm on Fridays")
    before = ada.item(1)
    await ada.say("scratch the 3pm friday cutoff, it's now noon")
    assert ada.item(1) == before


async def test_a_goal_is_offered_by_its_title(ada):
    await ada.say("goal: give a conference talk")
    await ada.say("remind me to submit the proposal")
    assert "Goal: Give a conference talk (#1)" in await ada.say("move it under my speaking goal")


async def test_moving_a_goal_says_that_it_sets_a_check_in(ada):
    await ada.say("goal: zero flaky tests")
    assert "next check-in" in await ada.say(
        "didnt hit the flaky tests goal, 2 left. carry it over to next week"
    )


@pytest.mark.parametrize("said", ["finished the cost estimate", "finished ada's budget estimate thing"])
async def test_one_tap_accepts_and_finishes(ada, ben, estimate, said):
    await ben.say(said)
    await ben.tap()
    assert ada.item(1).status == "done"


async def test_a_declined_request_is_asked_of_somebody_else(ada, ben, estimate):
    ben.do(progress.drop, 1)
    await ada.say("ok ask chitra to do the cost estimate instead")
    await ada.tap()
    assert (ada.item(2).teammate_id, ada.item(2).text, ada.due(2)) == (
        "UCHITRA",
        ada.item(1).text,
        ada.due(1),
    )


async def test_words_for_a_teammate_are_offered_under_the_open_request(ada, estimate):
    shown = await ada.say("tell ben i left a couple comments on 482, mostly nits")
    assert offered(ada) == [["comment"]] and "comments on 482, mostly nits" in shown


async def test_the_decisions_of_some_days_include_the_channels(ada, ben):
    ada.do(filing.file_decision, "Use Postgres")

    def share(ctx):
        ctx.session.info[CHECKED] = {GENERAL: None}
        sharing.share(ctx, 1, GENERAL, None)

    ada.do(share)
    ben.do(filing.file_decision, "Use Redis")
    ada.office.now += timedelta(weeks=1)
    ben.do(filing.file_decision, "Use Kafka")
    shown = await ben.say("list all decisions from last week")
    assert [name in shown for name in ("Postgres", "Redis", "Kafka")] == [True, True, False]


async def test_a_search_says_when_its_hits_are_only_near(ada):
    async def same_meaning(texts):
        return unit(np.ones((len(texts), DIMENSIONS), np.float32))

    ada.do(filing.file_decision, "On-call rotates weekly")
    ada.core.decision_search._embedded = SimpleNamespace(ready=True, embed=same_meaning)
    assert "No decision mentions" in await ada.say("did we ever decide anything on friday deploys")
    assert "Decisions about" in await ada.say("what did we decide about on-call")


async def test_declining_is_called_so_and_passes_its_reason_on(ada, ben, estimate):
    assert "Decline this?" in await ben.say("drop 1")
    shown = await ben.say("sorry no, i'm swamped with the CI stuff this week")
    assert offered(ben) == [["comment", "drop"]] and "swamped" in shown and "Decline this?" in shown
    done = await ben.tap()
    assert "I'll pass that on" in done and "still waits" not in done
    assert ada.item(1).status == "declined"


async def test_one_half_waits_if_the_other_fails(ada):
    ada.promise("Book the venue")
    await ada.say("drop the venue one. move #9 to friday")
    assert (ada.item(1).status, offered(ada)) == ("open", [["drop"]])


async def test_a_title_is_not_cut_inside_a_word(ada):
    await ada.say("add promo timeline to my 1:1 list w ben")
    assert ada.item(1).text == "Promo timeline"


async def test_a_title_takes_in_no_afterthought(ada):
    await ada.say(
        "still waiting for legal to send back the contract, remind me to chase on thursday if nothing"
    )
    if ada.proposal:
        await ada.tap()
    assert (ada.item(1).text, ada.due(1)) == ("Waiting on legal to send back the contract", "Thu 14 09:00")
