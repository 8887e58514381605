from datetime import timedelta

import pytest

from bot.sandbox import Fault
from tests.support.hyperactive import Days
from tests.support.workspace import GENERAL, eventually

TICK = "white_check_mark"


@pytest.fixture
async def days(workspace, start_bot):
    return Days(workspace, await start_bot())


async def test_a_pin_tracks_a_message_once_and_tells_only_who_pinned_it(sandbox, ada, ben, days):
    said = await ada.say("I'll send the deck on Friday", channel=GENERAL)
    ada.react(said, "pushpin")
    filed = await ada.wait_for_dm("filed")
    assert (
        "Promise #1" in filed.text and "Fri 15 Jan" in filed.text and said.ts.replace(".", "") in filed.text
    )
    assert "Undo" in filed.buttons

    await sandbox.workspace.delivery.redeliver(sandbox.workspace.delivery.events[-2])
    ada.react(said, "pushpin")
    ada.react(said, "pushpin")
    await ada.wait_for_dm("You track that message already, as #1")
    assert (len(ada.dms()), ben.dms(), ben.messages(GENERAL)) == (2, [], [])


async def test_a_colleagues_promise_in_a_thread_becomes_a_private_wait(ada, ben, days):
    thread = await ada.say("Who has the figures?", channel=GENERAL)
    ada.react(await ben.say("I'll send the figures on Friday", thread=thread), "pushpin")
    filed = await ada.wait_for_dm("filed")
    assert "Wait #1" in filed.text and f"On <@{ben.id}>" in filed.text and "Fri 15 Jan" in filed.text
    await days.go_by(timedelta(days=1))
    assert ben.dms() == []


async def test_the_team_chooses_the_reaction(ada, start_bot):
    await start_bot(hyperactive={"track_reaction": ":Eyes:"})
    ada.react(await ada.say("book the room", channel=GENERAL), "pushpin")
    ada.react(await ada.say("send the deck", channel=GENERAL), "eyes")
    assert "Promise #1" in (await ada.wait_for_dm("deck")).text
    assert len(ada.dms()) == 1


async def test_a_tick_finishes_the_one_item_of_a_reminder_and_can_be_undone(ada, days):
    await ada.command("/hyperactive promise send the deck tomorrow")
    await days.go_by(timedelta(days=1))
    [dm] = ada.dms()
    ada.react(dm, TICK)
    await eventually(lambda: "✅ Done" in dm.text)
    await ada.tap(dm, "Undo")
    assert "send the deck" in (await ada.command("/hyperactive")).text


async def test_a_tick_finishes_nothing_of_several_items_or_of_a_later_occurrence(ada, days):
    await ada.command("/hyperactive promise water the plants every day at 11am")
    await ada.command("/hyperactive promise send the deck tomorrow")
    await ada.command("/hyperactive promise book the room tomorrow")
    await days.go_by(timedelta(days=1, hours=2))
    yesterdays, both, _ = ada.dms()
    ada.react(both, TICK)
    await ada.wait_for_dm("finished none")
    ada.react(yesterdays, TICK)
    await ada.wait_for_dm("has changed since that reminder")
    assert "no finished items" in (await ada.command("/hyperactive list done")).text


async def test_a_tick_on_news_leaves_a_teammates_promise_open(ada, ben, days):
    await ada.command("/hyperactive request @ben send the figures by tomorrow")
    await ben.tap(await ben.wait_for_dm("figures"), "Accept")
    ada.react(await ada.wait_for_dm("accepted"), TICK)
    ada.react(await ada.say("book the room", channel=GENERAL), "pushpin")
    await ada.wait_for_dm("book the room")
    assert "send the figures" in (await ben.command("/hyperactive")).text
    assert len(ada.dms()) == 2


async def test_a_mention_that_is_answered_in_private_gets_a_reaction_and_no_post(ada, days):
    said = await ada.say("@cellbot remind me to send the deck tomorrow", channel=GENERAL)
    await ada.wait_for_dm("Send the deck")
    await eventually(lambda: said.reactions == ["incoming_envelope"])
    assert ada.messages(GENERAL) == []


@pytest.mark.faulty
async def test_a_refused_reaction_becomes_a_line(workspace, ada, days):
    workspace.faults.add("reactions.add", Fault.ERROR, error="too_many_reactions")
    await ada.ask("@cellbot remind me to send the deck tomorrow", channel=GENERAL, containing="in your DM")


async def test_without_the_scope_the_line_is_posted(sandbox, ada, start_bot):
    sandbox.workspace.app.scopes.remove("reactions:write")
    await start_bot()
    await ada.ask("@cellbot remind me to send the deck tomorrow", channel=GENERAL, containing="in your DM")
