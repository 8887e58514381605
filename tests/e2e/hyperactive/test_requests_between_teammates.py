"""Requests, told promises, waits, typed answers and the day's first line, as people meet them in Slack."""

from datetime import date, timedelta

import pytest

from tests.support.hyperactive import MONDAY, Days
from tests.support.workspace import GENERAL, eventually

RUNBOOK = "/hyperactive request @ben update the runbook by Wednesday"


@pytest.fixture
async def days(start_bot, workspace):
    workspace.clock.move_to(MONDAY)
    return Days(workspace, await start_bot())


async def accepted(ada, ben):
    await ada.command(RUNBOOK)
    await ben.tap(await ben.wait_for_dm("update the runbook"), "Accept")
    await ada.command("/hyperactive due")  # Such news would wait for her next DM.
    await ada.wait_for_dm("accepted")


async def test_a_request_is_accepted_moved_and_done(days, ada, ben):
    await accepted(ada, ben)
    assert "Waiting on others" in (await ada.command("/hyperactive")).text
    assert "update the runbook" in (await ada.open_home()).text
    assert "Promise #1" in (await ben.command("/hyperactive show 1")).text
    owed = (await ada.command("/hyperactive list @ben")).text
    assert owed.index("owes you") < owed.index("update the runbook") < owed.index("You owe")

    await ben.command("/hyperactive reschedule 1 friday")
    await days.go_by(timedelta(days=1))
    assert "Fri 15 Jan" in (await ada.wait_for_dm("changed the date")).text
    await ben.command("/hyperactive done 1")
    await ada.wait_for_dm("has done it")
    assert "runbook" not in (await ada.command("/hyperactive")).text


async def test_a_date_is_suggested_in_the_teammates_own_hours(days, workspace, ada):
    chitra = workspace.user("chitra")
    filed = await ada.command("/hyperactive request @chitra review the plan --due wednesday")
    assert "Tuesday 09:00 their time" in filed.text
    await days.go_by(timedelta(hours=12))
    assert not chitra.dms()
    await days.go_by(timedelta(hours=1))
    await chitra.tap(await chitra.wait_for_dm("review the plan"), "Suggest a date")
    await chitra.submit({"I can do it by": date(2027, 1, 15)})
    await days.go_by(timedelta(hours=9))
    assert "Fri 15 Jan" in (await ada.wait_for_dm("suggests this date")).text


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ({"bot": True}, "is a bot"),
        ({"guest": True}, "is a guest"),
        ({"team_id": "T0OTHER"}, "another organisation"),
        ({"deactivated": True}, "is deactivated"),
        (None, "somebody else"),
    ],
)
async def test_a_request_that_cannot_go_is_refused_with_its_words(days, workspace, ada, traits, cause):
    who = workspace.add_user("kim", **traits) if traits else ada
    refused = (await ada.command(f"/hyperactive request <@{who.id}> water the plants")).text
    assert cause in refused
    assert "water the plants" in refused
    assert "Nothing is open" in (await ada.command("/hyperactive")).text


async def test_a_sentence_only_proposes_a_request(days, ada, ben):
    offer = await ada.ask("remind @ben to update the runbook by Wednesday", containing="to do this?")
    await ada.ask("yes", containing="takes your tap")
    await days.settled()
    assert not ben.dms()
    await ada.tap(offer, "Send the request")
    assert "Wed 13 Jan" in (await ben.wait_for_dm("pdate the runbook")).text


async def test_a_guess_does_not_close_a_shared_promise(days, ada, ben):
    await accepted(ada, ben)
    await ben.ask("done 1", containing="Mark this done?")
    assert "runbook" in (await ada.command("/hyperactive")).text


async def test_a_wait_is_chased_and_messages_nobody(days, ada, ben):
    await ada.ask("Waiting on @ben, chase Thursday", containing="Wait #1")
    await days.go_by(timedelta(days=4))
    assert len(ada.dms("Time to chase")) == 1
    assert not ben.dms()


async def test_tracking_somebody_elses_promise_asks_them(days, ada, ben):
    said = await ben.say("I'll send the numbers by Friday", channel=GENERAL)
    await ada.shortcut("Track this", said)
    await ada.submit()
    assert "asks this of you" in (await ben.wait_for_dm("the numbers")).text


async def test_a_promise_is_private_until_its_maker_tells(days, ada, ben):
    filed = await ada.command("/hyperactive promise send the deck --due friday --to @ben")
    assert "Nothing is open" in (await ben.command("/hyperactive list @ada")).text
    await ada.tap(filed, "Tell them")
    await days.go_by(timedelta(days=1))
    assert "send the deck" in (await ben.wait_for_dm("has promised you this")).text
    await ada.command("/hyperactive drop 1")
    await ben.wait_for_dm("dropped it")


async def test_an_open_question_is_answered_by_reply(days, ada, ben):
    await ada.command("/hyperactive ask @ben Where is the contract?")
    card = await ben.wait_for_dm("contract")
    assert "Yes" not in card.buttons
    await ben.tap(card, "Reply")
    await ben.submit({"Your answer": "In the top drawer. " * 12 + "Key under the mat."})
    assert "under the mat" in (await ada.wait_for_dm("answered in words")).text


async def test_any_card_is_answered_in_its_thread_once(days, sandbox, ada, ben):
    await ada.command("/hyperactive ask @ben Ship on Friday?")
    card = await ben.wait_for_dm("Ship on Friday?")
    await days.settled()
    await ben.ask("yes, if QA agrees", thread=card, containing="Answered “yes, if QA agrees”")
    await ada.wait_for_dm("answered “yes, if QA agrees”")
    await eventually(lambda: "Decline" not in card.buttons)
    await sandbox.delivery.redeliver()
    await days.settled()
    assert len(ben.messages(thread=card)) == 1
    await ben.ask("no wait, Monday", thread=card, containing="won't get this")


async def test_only_the_first_dm_of_a_day_opens_with_the_counts(days, ada):
    for typed in ("promise a --due 11am", "promise b --due 4pm", "promise c --due thursday", "wait legal"):
        await ada.command(f"/hyperactive {typed}")
    await days.go_by(timedelta(hours=7))
    first, *later = ada.dms()
    assert "*Today* 2  ·  *Later this week* 1  ·  *Waiting on others* 1" in first.text
    assert later
    assert not any("Waiting on others" in dm.text for dm in later)
    await ada.tap(first, "Done")
    assert "*Waiting on others* 1" in first.text


async def test_a_request_snoozed_into_quiet_hours_says_when_it_really_comes(days, ada, ben):
    await accepted(ada, ben)
    snoozed = await ada.command("/hyperactive snooze 1 jan 20 at 11pm")
    assert "Thu 21 Jan 2027, 07:00" in snoozed.text.partition("I'll bring it back")[2]
