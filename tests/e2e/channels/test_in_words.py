"""Hours count from a Monday at 00:00 UTC. Ben is asked at 10."""

import pytest

from tests.e2e.channels.support import tap_until
from tests.support.workspace import GENERAL

DAILY = "/hyperactive checkin #general every weekday at 10"


async def test_a_stand_up_is_run_by_sentences_that_each_take_a_tap(move_to, ada, ben):
    for said, asked, button, told in (
        (
            "start a standup in #general every weekday at 9:30",
            "Start a",
            "Start it",
            "set up a channel check-in",
        ),
        (
            "move the stand-up to 10:15",
            "to every weekday at 10:15",
            "Change it",
            "runs every weekday at 10:15",
        ),
        ("move the standup 30 min later", "to every weekday at 10:45", "Change it", "weekday at 10:45"),
        ("no standup on fridays anymore", "Thursday at 10:45", "Change it", "Thursday at 10:45"),
        (
            "add a question to the stand-up: any wins?",
            "How is it going?, Any wins?",
            "Change it",
            "• Any wins?",
        ),
        (
            "remove the wins question from the standup",
            "Questions: How is it going?",
            "Change it",
            "It now asks",
        ),
        ("remove Ben from the standup", f"Remove: <@{ben.id}>", "Change it", "members have changed"),
        ("add Ben to the stand-up", f"Add: <@{ben.id}>", "Change it", "members have changed"),
        ("skip the stand-up on Wednesday", "on Wed", "Skip it", "It skips Wed"),
        ("pause the stand-up until Wednesday", " to Tue", "Skip it", "It skips Sun"),
        ("pause the standup", "until it is resumed", "Pause it", "It is paused"),
        ("resume the standup", "Resume the check-in", "Resume it", "running again"),
        ("stop the stand-up", "Stop the check-in “How is it going?”", "Stop it", "has stopped"),
    ):
        before = len(ben.messages(GENERAL))
        proposal = await ada.ask(said)
        assert asked in proposal.text, said
        assert len(ben.messages(GENERAL)) == before
        await ada.tap(proposal, button)
        await move_to(0)
        [announced] = ben.messages(GENERAL)[before:]
        assert told in announced.text, said


async def test_a_member_asks_leaves_and_chooses_among_two(move_to, ada, ben):
    await ada.command(DAILY)
    await ada.command("/hyperactive checkin #random every friday at 16:00")
    await move_to(10.1)
    assert "has an open blocker" in (await ben.ask("any blockers?")).text
    assert "*Yet to answer:* Ben, Chitra" in (await ben.ask("who hasn't answered the stand-up?")).text
    assert "no such answers" in (await ben.ask("show my stand-up answers from last week")).text
    assert "workspace admin" in (await ben.ask("pause the standup in #general")).text
    choice = await ben.ask("take me off the stand-up")
    assert choice.buttons.count("Leave") == 2 and "every Friday" in choice.text
    await ben.tap(choice, "Leave", near="#C0GENERAL")
    await ben.wait_for_message("left the check-in of <#C0GENERAL>")


async def test_words_under_the_question_are_previewed_but_a_request_is_met(move_to, ada, ben):
    await ada.command(f"{DAILY} --ask What did you do yesterday? --ask What will you do today?")
    await move_to(10.1)
    assert "filed" in (await ben.ask("remind me to call the bank tomorrow")).text
    assert "Share this" not in (await ben.ask("what is due today?")).text
    assert "Share this" not in (await ben.ask("done 1")).text
    for typed, last in (
        ("Working on the deck", "Working on the deck"),
        ("Finished the importer, starting on tests today", "starting on tests today"),
        (
            "Yesterday: the importer\nToday: Ada and I will pair, Chitra to review\nBlockers: staging",
            "staging",
        ),
    ):
        preview = await ben.ask(typed)
        assert preview.buttons == ["Share it", "No thanks"] and preview.text.endswith(last), preview.text
    await ben.tap(preview, "Share it")
    await ada.wait_for_message("Chitra to review", channel=GENERAL)
    assert "Share this" not in (await ben.ask("write me a haiku about rain")).text


async def test_a_stated_promise_right_after_the_question_may_be_either(move_to, ada, ben):
    await ada.command(DAILY)
    await move_to(10.1)
    choice = await ben.ask("I'll finish the deck today")
    assert choice.buttons == ["File it", "Share it", "No thanks"]
    assert "Share this" not in (await ben.ask("I'll call the bank tomorrow at 3")).text


@pytest.mark.parametrize(
    ("hour", "typed"), [(10.1, "whats the weather like in vermont"), (12, "ugh this build is taking forever")]
)
async def test_chat_is_not_offered_as_an_answer(move_to, ada, ben, hour, typed):
    await ada.command(DAILY)
    await move_to(10.1)
    await move_to(hour)
    assert "Share this" not in (await ben.ask(typed)).text


async def test_lines_that_look_like_notes_are_an_answer_in_the_questions_thread(move_to, ada, ben):
    await ada.command(DAILY)
    await move_to(10.1)
    typed = "Sprint planning\nAda to send the deck\nChitra will book the room\nWe decided to ship"
    assert "Share this in" in (await ben.ask(typed, thread=ben.dms("Time for")[0])).text


async def test_a_blocker_is_cleared_in_words(move_to, ada, ben):
    await ada.command(DAILY)
    await move_to(10.1)
    await ben.tap(await ben.command("/hyperactive checkin answer Blocker: not resolved"), "Share it")
    await move_to(10.1)
    for said in ("I'm unblocked now", "my blocker is cleared"):
        proposal = await ben.ask(said)
        assert "Clear your blocker “not resolved”" in proposal.text, said
    await tap_until(ben, proposal, "It's cleared", "is cleared")


async def test_a_poll_gets_its_rules_from_a_sentence(move_to, ada, ben):
    proposal = await ada.ask("poll #general: pizza or tacos? closes friday at noon, hide the results")
    assert "Hidden count: yes" in proposal.text and "Closes " in proposal.text
    await ada.tap(proposal, "Post it")
    poll = await ben.wait_for_message("The count is hidden", channel=GENERAL)
    await tap_until(ada, await ada.ask("close the poll"), "Close it", "Your poll in")
    await move_to(0)
    assert "Closed with 0 votes" in poll.text
