"""One proposal, whoever makes it: a tap does the thing once, and a stale one says so."""

import asyncio
from datetime import timedelta

import pytest

from tests.support.agents import Agent
from tests.support.workspace import GENERAL


async def test_an_agent_takes_time_off_and_files_a_wait(agent, ada):
    assert (await agent.call("ha_away", days="thursday and friday"))["days_off"] == [
        "2027-01-14",
        "2027-01-15",
    ]
    assert (await agent.call("ha_cancel_away", days="friday"))["days_off"] == ["2027-01-14"]
    assert (await agent.call("ha_wait", text="the signed lease", on="legal"))["outcome"] == "done"
    assert "the signed lease" in (await ada.command("/hyperactive")).text


async def test_a_channel_check_in_starts_only_at_the_persons_tap(agent, ada):
    asked = {"channel": "#general", "when": "every weekday at 9:30", "questions": ["What did you ship?"]}
    assert (await agent.call("ha_checkin", **asked))["outcome"] == "awaits_tap"
    proposal = await ada.wait_for_dm("Start a check-in in <#C0GENERAL>")
    assert "What did you ship?" in proposal.text
    assert (await agent.call("ha_channel", channel="general"))["schedules"] == []

    stale = proposal.frozen()
    await ada.tap(proposal, "Start it")
    await ada.wait_for_message("set up a channel check-in", channel=GENERAL)
    await ada.tap(stale, "Start it")
    assert len((await agent.call("ha_channel", channel="general"))["schedules"]) == 1

    await agent.call("ha_stop", channel="general")
    await ada.tap(await ada.wait_for_dm("Stop the check-in “What did you ship?”"), "Stop it")
    assert (await agent.call("ha_channel", channel="general"))["schedules"] == []


async def test_a_mistake_is_refused_before_anybody_is_asked(agent, ada):
    assert "no channel #secret" in await agent.refusal("ha_poll", channel="#secret", question="Lunch?")
    assert "same" in await agent.refusal("ha_poll", channel="#general", question="Which?", options=["A", "a"])
    assert not ada.dms("in your name")


@pytest.mark.parametrize(
    ("later", "said"), [(timedelta(days=2), "has passed"), (timedelta(days=8), "a week old")]
)
async def test_a_stale_one_does_nothing_and_says_so(agent, workspace, ada, later, said):
    await agent.call("ha_remind", channel="#general", text="the retro", when="tomorrow at 3")
    proposal = await ada.wait_for_dm("the retro")
    workspace.clock.advance(later)
    assert said in (await ada.tap(proposal, "Set it up")).text
    assert (await agent.call("ha_channel", channel="general"))["schedules"] == []


async def test_a_repeat_that_is_tapped_late_starts_with_its_next_time(agent, workspace, ada):
    await agent.call("ha_remind", channel="#general", text="the retro", when="every tuesday at 3")
    proposal = await ada.wait_for_dm("the retro")
    workspace.clock.advance(timedelta(days=2))
    await ada.tap(proposal, "Set it up")
    (started,) = (await agent.call("ha_channel", channel="general"))["schedules"]
    assert started["next"].startswith("Tue 2027-01-19 15:00")


async def test_one_for_an_item_that_has_changed_since_does_nothing(agent, ada, ben):
    await ada.command("/hyperactive request @ben feed the okapi")
    await agent.call("ha_drop", item="okapi")
    proposal = await ada.wait_for_dm("Drop this?")
    await ben.command("/hyperactive accept 1")
    assert "has changed since then" in (await ada.tap(proposal, "Drop")).text
    assert "okapi" in (await ben.command("/hyperactive")).text


async def test_a_refused_tap_leaves_it_open_for_another_try(agent, ada, ben):
    await ada.command("/hyperactive ask @ben Lunch?")
    await agent.call("ha_request", who=ben.id, text="feed the okapi")
    proposal = await ada.wait_for_dm("feed the okapi")
    await ben.tap(await ben.command("/hyperactive show 1"), "Mute")
    await ada.wait_for_dm("declined")
    assert "isn't taking" in (await ada.tap(proposal, "Send the request")).text
    assert "can send you cards again" in (await ben.command("/hyperactive unmute @ada")).text
    assert "filed" in (await ada.tap(proposal, "Send the request")).text
    assert "okapi" in (await ben.command("/hyperactive")).text


async def test_stars_in_its_words_are_shown(agent, ada, ben):
    await agent.call("ha_request", who=ben.id, text="run rm -rf build/*/tmp/*")
    proposal = await ada.wait_for_dm("to do this?")
    (exact,) = [block for block in proposal.blocks if block["type"] == "rich_text"]
    assert exact["elements"][0]["elements"][0]["text"] == "run rm -rf build/*/tmp/*"


async def test_an_agents_proposal_waits_for_the_end_of_quiet_hours(start_bot, workspace, ada, ben):
    await start_bot(agents={"port": 0})
    agent = await Agent.of(ada)
    workspace.clock.advance(timedelta(hours=14))
    assert (await agent.call("ha_request", who=ben.id, text="feed the okapi"))["outcome"] == "awaits_tap"
    await asyncio.sleep(1.5)
    assert not ada.dms("okapi")
    workspace.clock.advance(timedelta(hours=10))
    await ada.wait_for_dm("okapi")


@pytest.mark.parametrize(
    ("sentence", "button", "shown"),
    [("done 1", "Mark done", "Done"), ("push #1 to friday", "Move", "Fri 15 Jan")],
)
async def test_one_tap_changes_a_shared_promise(bot, ada, ben, sentence, button, shown):
    await ada.command("/hyperactive request @ben send the runbook tomorrow")
    await ben.command("/hyperactive accept 1")
    changed = await ben.tap(await ben.ask(sentence), button)
    assert shown in changed.text and "your own tap" not in changed.text
