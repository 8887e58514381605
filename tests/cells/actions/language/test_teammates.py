"""Teammates by name, and answers in words."""

import pytest

from cells.hyperactive.cards import asking
from cells.hyperactive.shared import requests


def ask_ada(ben, question, *options):
    ben.do(asking.file_card, question, options=options, teammate="UADA")
    ben.office.run(minutes=1)


def request_of_ada(ben, text):
    ben.do(lambda ctx: requests.file_request(ctx, "UADA", text, due=ctx.read_when("friday")))
    ben.office.run(minutes=1)


async def test_a_request_by_name_takes_a_tap(ada, ben):
    assert "Ask <@UBEN> to do this?" in await ada.say("get ben to look at the rollout plan by thurs")
    assert ben.item(1) is None
    await ada.tap()
    assert (ben.item(1).text, ada.due(1)) == ("Look at the rollout plan", "Thu 14 09:00")


async def test_what_a_teammate_owes_and_what_is_waited_for(ada):
    ada.do(requests.file_request, "UCHITRA", "Send the numbers")
    ada.promise("Pay rent")
    ada.promise("Buy Chitra a cake")
    assert "Waiting on legal" in await ada.say("blocked on legal")
    assert (ada.item(4).kind, ada.item(4).to_whom) == ("wait", "legal")
    owed = await ada.say("what does chitra owe me")
    assert [words in owed for words in ("Send the numbers", "cake", "rent", "legal")] == [
        True,
        True,
        False,
        False,
    ]
    waited = await ada.say("what am i waiting on")
    assert [words in waited for words in ("Send the numbers", "legal", "rent")] == [True, True, False]


async def test_a_question_by_name(ada, ben):
    assert "Send this card to <@UBEN>?" in await ada.say("ask ben which room we have")
    await ada.tap()
    assert (ben.item(1).text, ben.item(1).options) == ("Which room we have?", [])


async def test_two_people_of_one_name_get_a_choice(ada):
    shown = await ada.say("ask sam to book the room by friday")
    assert all(words in shown for words in ("Which Sam", "<@USAM1>", "<@USAM2>"))
    await ada.tap(1)
    assert ada.item(1).teammate_id == "USAM2"


async def test_somebody_who_is_not_in_slack_stays_a_word_in_the_title(ada):
    assert "nobody called “Priya”" in await ada.say("ask Priya to sign the lease by friday")
    await ada.tap()
    assert (ada.item(1).kind, ada.item(1).text) == ("promise", "Ask Priya to sign the lease")
    assert ada.due(1) == "Fri 15 09:00"


async def test_a_promise_is_to_the_one_teammate_of_that_name(ada):
    await ada.say("remind me to send Ben the deck")
    await ada.say("remind me to send Sam the deck")
    assert [ada.item(number).to_whom for number in (1, 2)] == ["<@UBEN>", "Sam"]


async def test_her_time_is_that_of_the_teammate_in_the_title(ada):
    await ada.say("remind me to call chitra tomorrow at 8pm her time")
    assert ada.due(1) == "Thu 14 09:30"


@pytest.mark.parametrize(
    ("options", "said", "answer"),
    [
        (("2pm", "3pm"), "3pm works", "3pm"),
        ((), "3pm works", "3pm works"),
        (("Red", "Blue"), "the second one", "Blue"),
        (("Yes", "No"), "sounds good", "Yes"),
        (("Yes", "No"), "nope", "No"),
        (("Yes", "No"), "yes, unless Chitra objects", "yes, unless Chitra objects"),
        ((), "room 4B", "room 4B"),
    ],
)
async def test_words_right_after_a_question_answer_it(ada, ben, options, said, answer):
    ask_ada(ben, "Which suits you?", *options)
    await ada.say(said)
    assert ada.item(1).status == "open"
    await ada.tap()
    assert (ben.item(1).answer, ada.item(2)) == (answer, None)


@pytest.mark.parametrize(
    ("said", "kind", "status", "due"),
    [
        ("sure, will do", "promise", "open", "Fri 15 09:00"),
        ("ok", "promise", "open", "Fri 15 09:00"),
        ("I can do it by Monday", "promise", "open", "Mon 18 09:00"),
        ("sorry, I can't take this on", "card", "declined", "Fri 15 09:00"),
    ],
)
@pytest.mark.parametrize("in_thread", [False, True])
async def test_words_under_a_request_answer_it(ada, ben, in_thread, said, kind, status, due):
    request_of_ada(ben, "Review the plan")
    if in_thread:
        ada.promise("Something else")
    await ada.say(said, thread_ts=ada.office.last_ts if in_thread else None)
    await ada.tap()
    assert (ada.item(1).kind, ada.item(1).status, ada.due(1)) == (kind, status, due)


async def test_an_answer_with_no_question_changes_nothing(ada):
    for said in ("3pm works", "sure, will do", "no"):
        await ada.say(said)
        assert (ada.proposal, ada.item(1)) == (None, None)


async def test_a_bare_number_corrects_the_last_time(ada):
    ada.promise("Pay rent")
    ada.promise("Book flights")
    await ada.say("remind me to call the bank at 3")
    await ada.say("no wait 2")
    assert [ada.due(number) for number in (2, 3)] == [None, "Wed 13 14:00"]


@pytest.mark.parametrize(
    ("said", "read"),
    [
        ("remind <@UBEN> to send the deck by Friday", ("request", "Send the deck", "Fri 15 09:00")),
        ("please remind <@UBEN> on thursday to book the room", ("request", "Book the room", "Thu 14 09:00")),
        ("<@UBEN> owes me the numbers by friday", ("request", "The numbers", "Fri 15 09:00")),
        ("Waiting on legal, chase Thursday", ("wait", "Waiting on legal", "Thu 14 09:00")),
        (
            "I'm waiting for the quote - follow up on friday",
            ("wait", "Waiting for the quote", "Fri 15 09:00"),
        ),
        ("remind me to ask <@UBEN> to send the deck", ("promise", "Ask <@UBEN> to send the deck", None)),
    ],
)
async def test_sentences_about_what_others_owe(ada, said, read):
    await ada.say(said)
    if ada.proposal:
        await ada.tap()
    assert (ada.item(1).kind, ada.item(1).text, ada.due(1)) == read


async def test_a_reason_for_declining_is_passed_on(ada, ben):
    request_of_ada(ben, "Review the plan")
    await ada.say("sorry, I can't do it because I'm on call this week")
    assert [call.action.name for call in ada.proposal.choices[0]] == ["comment", "drop"]
    await ada.tap()
    assert ada.item(1).status == "declined"


async def test_a_request_that_was_never_accepted_can_be_finished(ada, ben):
    request_of_ada(ben, "Review the plan")
    await ada.say("reviewed the plan")
    await ada.tap()
    assert (ada.item(1).status, ben.item(1).status) == ("done", "done")


async def test_a_request_whose_time_is_unreadable_waits_for_one(ada):
    assert "By when" in await ada.say("ask ben to book the room by feb 30")
    await ada.say("friday")
    await ada.tap()
    assert (ada.item(1).text, ada.due(1)) == ("Book the room", "Fri 15 09:00")


async def test_agreeing_to_a_suggested_date_moves_nothing(ada, ben):
    request_of_ada(ben, "Review the plan")
    ada.do(lambda ctx: requests.accept(ctx, 1, ctx.read_when("monday")))
    ben.promise("Pay rent", "friday")
    assert "#1 is due then" in await ben.say("monday works")
    assert ben.due(2) == "Fri 15 09:00"
