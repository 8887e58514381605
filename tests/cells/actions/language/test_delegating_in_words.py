"""Delegating in words, as the manual shows it."""

import pytest

from cells.hyperactive.decision_log.membership import SlackStatus
from cells.hyperactive.shared import requests, several
from tests.support.reader import writing


@pytest.fixture
async def ada(database):
    async def group(said):
        return ("UADA", "UBEN", "USAM1") if said.strip("@") == "design" else None

    async def statuses():
        return [SlackStatus("UBEN", "Vacationing", "", None)]

    async with writing(database) as ada:
        membership = ada.core.hyperactive.membership
        membership.members_of_group, membership.statuses = group, statuses
        yield ada


def runbook(ada):
    ada.do(requests.file_request, "UBEN", "update the runbook")
    ada.teammate("UBEN").do(requests.accept, 1)


def survey(ada):
    ada.do(several.file_for_several, ["UBEN", "USAM1"], "fill in the survey")
    ada.office.pulse()


@pytest.mark.parametrize(
    ("people", "asked"),
    [
        ("Ben and Chitra", ["UBEN", "UCHITRA"]),
        ("@design", ["UBEN", "USAM1"]),
        ("the design team", ["UBEN", "USAM1"]),
    ],
)
async def test_several_are_asked_with_one_tap(ada, people, asked):
    assert "Ask each of" in await ada.say(f"ask {people} to fill in the survey by Friday")
    assert ada.item(1) is None
    await ada.tap()
    assert [(ada.item(n).teammate_id, ada.item(n).batch_id) for n in (1, 2)] == [
        (each, ada.item(1).id) for each in asked
    ]


async def test_one_of_two_with_a_name_is_not_guessed(ada):
    assert "2 people are called Sam" in await ada.say("ask Ben and Sam to fill in the survey")
    assert not ada.proposal


@pytest.mark.parametrize(
    "said",
    [
        "remind Ben to send the report every friday",
        "ask Ben and Chitra to send the report every friday",
        "Ben owes me the report every friday",
    ],
)
async def test_a_repeating_request_is_not_offered(ada, said):
    assert "Send the request" not in await ada.say(said)


@pytest.mark.parametrize(
    ("said", "done"),
    [
        ("nudge Ben about the runbook", "I'll nudge <@UBEN>"),
        ("nudge Ben", "I'll nudge <@UBEN>"),
        ("hand #1 to Chitra", "Asked of <@UCHITRA>"),
        ("give Ben's runbook request to Chitra", "Asked of <@UCHITRA>"),
        ("tell Ben that the runbook is in the wiki", "pass that on to <@UBEN>"),
    ],
)
async def test_what_a_teammate_hears_of_takes_one_tap(ada, said, done):
    runbook(ada)
    assert done not in await ada.say(said)
    assert done in await ada.tap()


async def test_the_other_side_writes_and_hands_over(ada):
    runbook(ada)
    ben = ada.teammate("UBEN")
    await ben.say("tell Ada that I need more time")
    assert "pass that on to <@UADA>" in await ben.tap()
    await ben.say("hand the runbook over to Chitra")
    assert "You handed it over" in await ben.tap()


@pytest.mark.parametrize("said", ["chase Ben about the invoice", "tell Ben that the build is broken"])
async def test_with_no_request_it_is_offered_as_ones_own_task(ada, said):
    assert "your own list" in await ada.say(said)


@pytest.mark.parametrize(
    ("said", "done"),
    [
        ("nudge everyone who hasn't done the survey", "I'll nudge <@UBEN>, <@USAM1>"),
        ("cancel the survey request", "Called off"),
        ("give Ben's survey request to Chitra", "it was with <@UBEN>"),
    ],
)
async def test_a_request_to_several_is_named_by_its_words(ada, said, done):
    survey(ada)
    await ada.say(said)
    assert done in await ada.tap()


async def test_who_is_done(ada):
    survey(ada)
    assert "0 of 2 done" in await ada.say("who's done with the survey?")


async def test_a_point_is_kept_at_once_and_shown_once(ada):
    await ada.say("raise on-call with Chitra in our next 1:1")
    assert ada.item(1).kind == "point"
    assert (await ada.say("everything with Chitra")).count("on-call") == 1


async def test_who_is_out(ada):
    assert "Vacationing" in await ada.say("who's out tomorrow?")
    assert "Nothing says that <@UCHITRA>" in await ada.say("is Chitra out?")


async def test_a_comment_keeps_the_word_that_names_its_item(ada, ben):
    ada.do(requests.file_request, "UBEN", "Write the postmortem")
    shown = await ben.say("tell ada the postmortem is nearly done, just need to add the timeline")
    assert "the postmortem is nearly done" in shown
