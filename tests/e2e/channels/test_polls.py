import json

import pytest
from sqlmodel import select

from bot.sandbox.faults import Fault
from storage.tables.channels import ChannelCard
from tests.e2e.channels.support import tap_until, with_agents
from tests.support.agents import Agent
from tests.support.workspace import GENERAL, eventually

POLL = "/hyperactive poll #general Where to? --options Lisbon, Oslo, Rome"


async def vote(user, poll, option):
    before = len(user.messages(GENERAL))
    await user.tap(poll, "Vote", near=option, wait=False)
    await eventually(lambda: len(user.messages(GENERAL)) > before)
    return user.messages(GENERAL)[-1]


async def test_it_closes_at_its_time_once_and_its_asker_hears_outside_quiet_hours(move_to, ada, ben):
    await ada.command(f"{POLL} --closes monday")
    poll = await ben.wait_for_message("Where to?", channel=GENERAL)
    stale = poll.frozen()
    await move_to(28.9)  # 23:54 for Ada.
    await vote(ben, poll, "Oslo")
    await move_to(29)
    assert "Closed with 1 vote. *Oslo* won." in poll.text
    assert "is closed" in (await vote(ada, stale, "Rome")).text
    assert not ada.dms("Your poll")
    for hours in (36.1, 60):
        await move_to(hours)
    [result] = ada.dms("Your poll")

    await tap_until(ben, poll, "Log as decision", "who asked")
    logged = await tap_until(ada, result, "Log as decision", "Decision #1")
    await tap_until(ada, poll, "Log as decision", "logged already")
    assert "Where to? Oslo" in (await ben.command("/hyperactive decisions")).text
    await ada.tap(logged, "Undo")
    assert "Oslo" not in (await ben.command("/hyperactive decisions")).text
    assert "Where to? Oslo" in (await ada.command("/hyperactive poll log")).text


async def test_several_votes_survive_a_second_tap_and_a_tie_asks_for_its_winner(move_to, ada, ben):
    await ada.command(f"{POLL} --several")
    poll = await ben.wait_for_message("Where to?", channel=GENERAL)
    for option in ("Lisbon", "Oslo", "Oslo", "Rome"):
        own = await vote(ben, poll, option)
    assert "*Lisbon* and *Oslo* and *Rome*" in own.text
    await ben.tap(own, "Take back “Lisbon”")
    assert "no closed poll" in (await ada.command("/hyperactive poll log")).text
    assert "*Oslo* and *Rome* are tied" in (await ada.command("/hyperactive poll close where")).text
    assert "Name the winner" in (await ada.command("/hyperactive poll log --winner Lisbon")).text
    await move_to(0)
    await tap_until(ada, poll, "Log “Rome”", "Where to? Rome")
    assert not ada.dms("Your poll")


@with_agents
async def test_a_hidden_count_shows_nowhere_until_the_close(move_to, workspace, ada, ben):
    await move_to(15)
    chitra, agent = workspace.user("chitra"), await Agent.of(ada)
    asked = {
        "question": "Where to?",
        "options": ["Lisbon", "Oslo"],
        "closes": "tuesday",
        "hidden_count": True,
    }
    await agent.call("ha_poll", channel="general", **asked)
    await ada.tap(await ada.wait_for_dm("Put this to"), "Post it")
    poll = await ben.wait_for_message("Where to?", channel=GENERAL)

    async def all_that_ada_can_see():
        await move_to(15)
        seen = [poll.text, (await ada.command("/hyperactive channel #general")).text]
        last = ada.dms()[-1]
        await ada.command("/hyperactive export")
        export = await eventually(
            lambda: next((dm for dm in ada.dms() if dm.files and dm.ts > last.ts), None)
        )
        records = json.loads(next(file.content for file in export.files if file.name.endswith("json")))[
            "records"
        ]
        own_rows = {name: rows for name, rows in records.items() if name.startswith("ha_channel")}
        return seen, own_rows, await agent.call("ha_channel", channel="general")

    before = await all_that_ada_can_see()
    for voter in (ben, chitra):
        await vote(voter, poll, "Oslo")
    assert await all_that_ada_can_see() == before
    await ben.forget()
    assert await all_that_ada_can_see() == before
    assert "no closed poll" in await agent.refusal("ha_log_poll")
    assert (await agent.call("ha_close_poll"))["outcome"] == "awaits_tap"
    assert "Oslo" not in (await ada.wait_for_dm("Close the poll “Where to?”")).text
    await move_to(53)
    assert "Closed with 1 vote. *Oslo* won." in poll.text


async def test_a_closing_time_must_be_one_that_is_ahead_and_forget_withdraws_it(move_to, ada, ben):
    for closes, cause in (("every friday", "closes once"), ("yesterday", "pas"), ("soonish", "can’t read")):
        assert cause in (await ada.command(f"{POLL} --closes {closes}")).text
    await ada.command(f"{POLL} --closes monday at 11am")
    poll = await ben.wait_for_message("Where to?", channel=GENERAL)
    await ada.forget()
    await move_to(17)
    assert "withdrawn" in poll.text
    assert not ada.dms("Your poll")


@pytest.mark.parametrize("fault", [Fault.DELAY, Fault.LOST_REPLY])
async def test_forget_withdraws_a_poll_whose_post_is_still_on_its_way(move_to, workspace, ada, ben, fault):
    workspace.faults.add("chat.postMessage", fault, channel=GENERAL, seconds=0.5)
    question = await ada.command("/hyperactive forget")
    await ada.command(POLL)
    await eventually(lambda: workspace.faults.fired[fault])
    await ada.forget(question=question)
    await move_to(1)
    assert [post.text for post in ben.messages(GENERAL)] == ["This poll was withdrawn."]


async def test_an_old_poll_is_logged_by_its_words(move_to, ada, ben):
    await ada.command(POLL)
    await vote(ben, await ben.wait_for_message("Where to?", channel=GENERAL), "Oslo")
    await ada.command("/hyperactive poll close")
    with move_to.database.transaction() as session:
        first = session.exec(select(ChannelCard)).one().model_dump(exclude={"id", "question", "ts"})
        session.add_all(ChannelCard(**first, question=f"Lunch {number}?") for number in range(60))
    assert "Where to? Oslo" in (await ada.command("/hyperactive poll log where")).text
