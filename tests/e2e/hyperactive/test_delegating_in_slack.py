"""Delegating as people meet it: by command, by button, and in the threads of their DMs."""

from datetime import timedelta

import pytest

from bot.sandbox.faults import Fault
from tests.support.hyperactive import MONDAY, Days
from tests.support.workspace import eventually

RUNBOOK = "/hyperactive request @ben update the runbook by Friday"


@pytest.fixture
async def days(start_bot, workspace):
    workspace.clock.move_to(MONDAY)
    bot = await start_bot()
    days = Days(workspace, bot)
    days.bot = bot
    return days


async def test_a_request_to_several_is_followed_nudged_and_called_off(days, workspace, ada, ben):
    dee, gus = workspace.add_user("dee", tz="Europe/London"), workspace.add_user("gus", guest=True)
    filed = await ada.command(f"/hyperactive request @ben, <@{dee.id}> and <@{gus.id}> fill in the survey")
    assert "Left out" in filed.text
    assert "is a guest" in filed.text
    await ben.tap(await ben.wait_for_dm("fill in the survey"), "Accept")
    await dee.wait_for_dm("fill in the survey")
    await ben.command("/hyperactive done 1")
    assert "1 of 2 done" in (await ada.wait_for_dm("has done it")).text
    assert "1 of 2 done" in (await ada.command("/hyperactive")).text
    page = await ada.tap(filed, "Who is done?")
    assert "I'll nudge" in (await ada.tap(page, "Nudge the rest")).text
    assert "nudge" in (await ada.tap(page, "Nudge the rest")).text.lower()
    await days.go_by(timedelta(minutes=20))
    assert len(dee.dms("asks how this is going")) == 1
    assert not ben.dms("asks how this is going")
    await ada.tap(page, "Call it off for all")
    assert "no longer needs it" in (await dee.command("/hyperactive show 1")).text


async def test_a_user_group_stands_for_its_members(days, sandbox, ada, ben):
    sandbox.faults.add("usergroups.list", Fault.ERROR, error="missing_scope")
    assert "usergroups:read" in (await ada.command("/hyperactive request @team fill in the survey")).text
    assert "don't know who @nobody" in (await ada.command("/hyperactive request @nobody fill it in")).text
    filed = await ada.command("/hyperactive request @team @ben fill in the survey by Friday")
    assert "can't ask yourself" in filed.text
    assert "0 of 2 done" in (await ada.open_home()).text
    await ben.wait_for_dm("fill in the survey")
    await ada.tap(filed, "Undo")
    assert "Nothing is open" in (await ada.command("/hyperactive")).text


async def test_both_sides_write_in_a_thread_by_button_and_by_command(days, ada, ben):
    await ada.command(RUNBOOK)
    card = await ben.wait_for_dm("update the runbook")
    await days.settled()
    sent = await ben.ask("Which one? <!channel>", thread=card)
    assert "still waits for your answer" in sent.text
    question = await ada.wait_for_dm("Which one?")
    await days.settled()
    await ada.ask("done by ops, the old one", thread=question)
    await ben.wait_for_message("the old one", thread=card)

    await ada.tap(question, "Write back")
    assert "Which one?" in ada.modal.text
    await ada.submit({"Your message": "It is in the wiki"})
    await ben.wait_for_message("It is in the wiki", thread=card)
    await ben.command("/hyperactive comment 1 Found it")
    await ada.wait_for_message("Found it", thread=question)
    assert "Found it" in (await ada.command("/hyperactive show 1")).text
    assert "it is now your promise" in (await ben.tap(card, "Accept")).text


async def test_words_under_mere_news_go_nowhere_without_a_tap(days, ada, ben):
    await ada.command(RUNBOOK)
    await ben.tap(await ben.wait_for_dm("update the runbook"), "Decline")
    news = await ada.wait_for_dm("declined")
    await days.settled()
    offer = await ada.ask("Why not?", thread=news)
    await days.settled()
    assert not ben.dms("Why not?")
    await ada.tap(offer, "Send it")
    await ben.wait_for_dm("Why not?")


async def test_a_request_is_handed_over_by_form_and_by_command(days, workspace, ada, ben):
    dee = workspace.add_user("dee", tz="Europe/London")
    await ada.command(RUNBOOK)
    await ben.wait_for_dm("update the runbook")
    await ben.tap(await ben.command("/hyperactive show 1"), "Hand over…")
    await ben.submit({"Hand it to": dee})
    await dee.wait_for_dm("handed over by")
    await ada.wait_for_dm("Handed over")
    assert "handed over" in (await ada.command("/hyperactive handover 1 @ben")).text
    await dee.wait_for_dm("handed it over to")
    assert "asks this of you" in (await ben.command("/hyperactive show 2")).text


async def test_the_page_for_a_one_to_one_is_private(days, ada, ben):
    await ada.command(RUNBOOK)
    await ada.command("/hyperactive raise @ben the promotion")
    page = await ada.command("/hyperactive between @ben")
    await ada.tap(page, "Add a point")
    await ada.submit({"What do you want to raise?": "on-call"})
    await ada.command("/hyperactive done promotion")
    page = await ada.command("/hyperactive list @ben")
    assert page.text.index("runbook") < page.text.index("on-call") < page.text.index("promotion")
    met = await ada.tap(page, "We have met")
    assert "promotion" not in met.text
    assert "you had met" in (await ada.tap(met, "Undo")).text
    await ada.command("/hyperactive edit on-call")
    assert ada.modal.title == "Edit point #3"
    assert "on-call" not in (await ben.command("/hyperactive between @ada")).text


async def test_who_is_out_tells_of_statuses_and_not_of_private_time_off(days, workspace, ada, ben):
    dee, gus = workspace.add_user("dee"), workspace.add_user("gus", guest=True)
    await ben.command("/hyperactive away tomorrow")
    assert "Nothing says" in (await ada.command("/hyperactive whosout --days tomorrow")).text
    dee.change(status_text="Vacationing", status_expiration=int((MONDAY + timedelta(days=3)).timestamp()))
    workspace.user("chitra").change(status_text="In a meeting")
    await eventually(lambda: len(days.bot.services.directory.roster._statuses) == 2)
    await days.go_by(timedelta(days=1))
    out = (await ada.command("/hyperactive whosout")).text
    assert "Vacationing" in out
    assert "meeting" not in out
    assert ben.id not in out
    assert "Ben" not in out
    assert "Nothing says" in (await ada.command("/hyperactive whosout --days next week")).text
    assert "no record" in (await ada.command("/hyperactive whosout --days last week")).text
    assert "A guest" in (await gus.command("/hyperactive whosout")).text


async def test_old_messages_name_nobody_once_the_asker_is_forgotten(days, ada, ben):
    await ada.command(RUNBOOK)
    await ben.tap(await ben.wait_for_dm("update the runbook"), "Accept")
    await ada.command("/hyperactive comment 1 it is in the wiki")
    await ben.command("/hyperactive pause")
    await ben.command("/hyperactive promise call Kim in 5 minutes")
    await ada.command("/hyperactive nudge 1")
    await days.go_by(timedelta(minutes=20))
    await ben.command("/hyperactive resume")
    nudge, comment = await ben.wait_for_dm("asks how this is going"), await ben.wait_for_dm("in the wiki")
    await ada.forget()
    assert "nobody would read that" in (await ben.tap(comment, "Write back")).text
    await ben.tap(nudge, "Done", near="call Kim")
    assert "None" not in nudge.text and "update the runbook" in nudge.text
