"""Hours count from a Monday at 00:00 UTC. At 10:00 it is 4.5 for Chitra, 10 for Ben and 15 for Ada."""

import re

import pytest

from tests.e2e.channels.support import tap_until, with_agents
from tests.support.agents import Agent
from tests.support.workspace import GENERAL, RANDOM, eventually

DAILY = "/hyperactive checkin #general every weekday at 10"
QUESTION = "Time for the check-in"


@pytest.fixture
def chitra(workspace):
    return workspace.user("chitra")


def asked(user):
    """The weekdays for which they have had a first question."""
    first = (dm.text for dm in user.dms("check-in of") if "last time" not in dm.text)
    return [re.search(r"> for (\w+)", text)[1] for text in first]


async def type_answer(user, text):
    question = await user.wait_for_dm(QUESTION)
    await user.tap(await user.ask(text, thread=question, containing="Share this in"), "Share it")


def digest_of(user, weekday):
    [digest] = [each for each in user.messages(GENERAL) if f"Channel check-in for {weekday}" in each.text]
    return digest


async def test_a_typed_answer_is_shared_only_at_the_tap_and_once(move_to, ada, ben):
    await ada.command(f"{DAILY} --ask What did you do yesterday? --ask What will you do today?")
    await move_to(10.1)
    [question] = ben.dms(QUESTION)
    typed = "Yesterday: the importer\nToday: tests for @channel. Blocked on staging"
    preview = await ben.ask(typed, thread=question, containing="Share this in")
    assert "_What did you do yesterday?_  the importer" in preview.text
    assert "*Blocker:* Blocked on staging" in preview.text
    await move_to(10.1)
    assert not [each for each in ada.messages(GENERAL) if "importer" in each.text]

    stale = preview.frozen()
    await ben.tap(preview, "Share it")
    await move_to(10.1)
    digest = digest_of(ada, "Mon")
    assert "Blocked on staging" in digest.text and not digest.pings_everyone
    assert "You answered" in question.text
    await ben.tap(question, "Take it back")
    await move_to(10.1)
    await tap_until(ben, stale, "Share it", "already done")
    await move_to(10.1)
    assert "0 answers" in digest.text and "staging" not in digest.text

    await ben.tap(await ben.ask("On it", thread=question, containing="Share this in"), "Share it")
    await move_to(63.1)
    assert "has closed" in (await ben.ask("late news", thread=question, containing="closed")).text


async def test_a_preview_shares_nothing_for_somebody_who_has_left_the_channel(move_to, ada, ben):
    await ada.command(DAILY)
    await move_to(10.1)
    preview = await ben.command("/hyperactive checkin answer all --force fine")
    assert "all --force fine" in preview.text
    ben.leave(GENERAL)
    await tap_until(ben, preview, "Share it", "aren't in")
    assert "aren't in" in (await ben.command("/hyperactive checkin blockers #general")).text


async def test_a_blocker_is_carried_until_it_is_cleared(move_to, ada, ben, chitra):
    await ada.command(DAILY)
    await move_to(10.1)
    await type_answer(ben, "The importer. Blocked on staging")
    await move_to(28.6)
    await type_answer(chitra, "The runbook")
    await move_to(34.1)
    assert "Blocked on staging  ·  since Mon" in digest_of(ada, "Tue").text
    assert "Open since Mon" in (await ben.wait_for_dm(QUESTION)).text
    await type_answer(ben, "More of the importer")
    await move_to(52.6)
    await type_answer(chitra, "The runbook again")
    await move_to(58.1)
    assert digest_of(ada, "Wed").text.count("since Mon") == 1
    assert "Blocked on staging" in (await chitra.command("/hyperactive checkin blockers")).text

    stale = (question := await ben.wait_for_dm(QUESTION)).frozen()
    await ben.tap(question, "It's cleared")
    await move_to(58.1)
    assert "staging" not in digest_of(ada, "Wed").text
    assert "Cleared: Blocked on staging" in digest_of(ada, "Tue").text
    await type_answer(ben, "Blocked on legal")
    await ben.tap(stale, "It's cleared", wait=False)
    await ben.wait_for_message("no longer open")
    assert "Blocked on legal" in (await ada.command("/hyperactive checkin blockers")).text


@pytest.mark.parametrize("way", ["no blockers", "forget", "leave", "removed", "stopped"])
async def test_a_carried_blocker_leaves_the_digest(move_to, ada, ben, chitra, way):
    started = await ada.command(DAILY)
    await move_to(10.1)
    await type_answer(ben, "Blocked on staging")
    await move_to(34.1)
    await type_answer(chitra, "The runbook")
    await move_to(34.1)
    assert "staging" in digest_of(ada, "Tue").text
    match way:
        case "no blockers":
            await type_answer(ben, "The importer, no blockers")
        case "forget":
            await ben.forget()
        case "leave":
            await ben.command("/hyperactive checkin leave")
        case "removed":
            await ada.command("/hyperactive checkin change --remove @ben")
        case "stopped":
            await ada.tap(started, "Stop")
    await eventually(lambda: "staging" not in digest_of(ada, "Tue").text)


@pytest.mark.parametrize(
    ("hours", "creator", "told", "days"),
    [
        (6, "chitra", ["Kolkata:* Tue", "London, New York:* Mon"], [["Tue"], ["Mon", "Tue"], ["Mon", "Tue"]]),
        (12, "ada", ["Kolkata, London:* Mon", "at once", "New York:* Mon"], [["Mon", "Tue"]] * 3),
        (14.9, "ada", ["Kolkata:* Tue", "London:* Mon"], [["Tue"], ["Mon", "Tue"], ["Mon", "Tue"]]),
    ],
)
async def test_each_zone_starts_on_the_day_that_was_given(move_to, workspace, hours, creator, told, days):
    await move_to(hours)
    confirmation = await workspace.user(creator).command(DAILY)
    assert all(words in confirmation.text for words in told), confirmation.text
    for later in (hours, 10.1, 15.1, 28.6, 34.1, 39.1):
        await move_to(later)
    assert [asked(workspace.user(name)) for name in ("chitra", "ben", "ada")] == days


async def test_a_new_time_reaches_those_not_yet_asked_and_asks_nobody_twice(move_to, ada, ben, chitra):
    await ada.command(DAILY)
    await move_to(4.6)
    await chitra.tap(await chitra.wait_for_dm(QUESTION), "Skip today")
    assert "workspace admin" in (await ben.command("/hyperactive checkin change 11")).text
    changed = await ada.command("/hyperactive checkin change 11 --ask What's new?")
    assert "every weekday at 11:00" in changed.text
    assert "Kolkata:* Tue" in changed.text and "London, New York:* Mon" in changed.text
    assert "already" in (await ada.command("/hyperactive checkin change to 11am")).text
    await move_to(10.9)
    assert not ben.dms(QUESTION)
    await move_to(11.1)
    assert "How is it going?" in ben.dms(QUESTION)[0].text
    assert len(chitra.dms("check-in")) == 1
    await move_to(29.6)
    assert "What's new?" in chitra.dms(QUESTION)[-1].text
    assert len([each for each in ben.messages(GENERAL) if "changed the channel check-in" in each.text]) == 1


async def test_new_days_call_off_a_round_that_had_opened_early(move_to, ada, ben):
    await ada.command(DAILY)
    for hours in (10.1, 21):
        await move_to(hours)
    await ada.tap(await ada.command("/hyperactive channel #general"), "Change")
    await ada.submit({"When": "every wednesday"})
    for hours in (21, 34.1, 58.1):
        await move_to(hours)
    assert asked(ben) == ["Mon", "Wed"]


async def test_a_one_off_keeps_the_day_or_the_hour_that_a_change_does_not_name(move_to, ada, ben):
    await ada.command("/hyperactive checkin #general on tuesday at 10")
    await move_to(21)
    assert " Jan at 11:00" in (await ada.command("/hyperactive checkin change 11")).text
    assert "on Wed" in (await ada.command("/hyperactive checkin change wednesday")).text
    for hours in (21, 35.1, 58.9):
        await move_to(hours)
    assert not asked(ben)
    await move_to(59.1)
    assert asked(ben) == ["Wed"]


async def test_skipping_and_pausing(move_to, ada, ben):
    await ada.command(DAILY)
    listing = await ada.command("/hyperactive channel #general")
    await tap_until(ada, listing, "Skip Mon", "skips Mon")
    await tap_until(ada, listing, "Skip Mon", "already")
    assert "doesn't run" in (await ada.command("/hyperactive checkin skip saturday")).text
    for hours in (10.1, 34.1):
        await move_to(hours)
    paused = await ada.command("/hyperactive checkin #general pause")
    for hours in (58.1, 79):
        await move_to(hours)
    resumed = await tap_until(ada, paused, "Resume", "Kolkata:* Fri")
    assert "London, New York:* Thu" in resumed.text
    await move_to(82.1)
    await ada.command("/hyperactive checkin pause until tuesday")
    await move_to(8 * 24 + 10.1)  # The bot is down meanwhile.
    assert asked(ben) == ["Tue", "Thu", "Tue"]
    assert not ada.dms("Fri")


async def test_its_members_can_be_chosen_but_nobody_is_forced_back_in(move_to, workspace, ada, ben, chitra):
    workspace.add_user("gus", guest=True)
    workspace.add_user("hal").leave(GENERAL)
    await ada.command(f"{DAILY} --members @ada @chitra")
    for who, cause in (("@gus", "full members"), ("@hal", "isn't in"), ("zed", "don't know who")):
        assert cause in (await ada.command(f"/hyperactive checkin change --add {who}")).text
    await chitra.command("/hyperactive checkin leave")
    await move_to(9)
    assert "only they can join" in (await ada.command("/hyperactive checkin change --add @chitra")).text
    await ada.command("/hyperactive checkin change --add ben --remove me")
    for hours in (10.1, 15.1):
        await move_to(hours)
    assert [asked(each) for each in (chitra, ben, ada)] == [[], ["Mon"], []]
    await ada.command("/hyperactive checkin change --members everyone")
    for hours in (28.6, 39.1):
        await move_to(hours)
    assert [asked(each) for each in (chitra, ada)] == [[], ["Tue"]]


async def test_a_member_learns_who_has_yet_to_answer_but_no_history(move_to, workspace, ada, ben, chitra):
    await workspace.add_user("dev", tz="Europe/London").command("/hyperactive away monday")
    await ada.command(DAILY)
    for hours in (4.6, 10.1):
        await move_to(hours)
    await type_answer(ben, "The importer")
    turnout = (await ben.command("/hyperactive checkin unanswered")).text
    assert "1 answer" in turnout and "*Yet to answer:* Chitra\n" in turnout and "1 more member" in turnout
    assert "importer" not in (await ada.command("/hyperactive checkin answers")).text
    await move_to(34.1)
    await type_answer(ben, "The exporter")
    own = (await ben.command("/hyperactive checkin answers")).text
    assert own.index("exporter") < own.index("importer")
    assert "exporter" not in (await ben.command("/hyperactive checkin answers monday")).text
    assert "Mon" not in (await ben.command("/hyperactive checkin unanswered monday")).text


async def test_an_admin_can_stop_one_and_its_creator_hears_who_did(move_to, workspace, ada, ben):
    admin = workspace.add_user("ida", admin=True)
    await ada.command(DAILY)
    await move_to(15)
    assert "workspace admin" in (await ben.command("/hyperactive checkin stop")).text
    proposal = await admin.command("/hyperactive stop #general standup")
    assert "every weekday at 10:00" in proposal.text
    await admin.tap(proposal, "Stop it")
    assert f"<@{admin.id}>, a workspace admin" in (await ada.wait_for_dm("has stopped")).text
    await ben.wait_for_message("has stopped", channel=GENERAL)


@with_agents
async def test_an_agent_names_one_by_its_channel_or_words_and_only_proposes(move_to, ada, ben):
    await move_to(15)
    agent = await Agent.of(ada)
    await ada.command(DAILY)
    await ada.command("/hyperactive checkin #general every friday at 16:00 --ask Any wins?")
    await ada.command("/hyperactive checkin #random every monday at 9")
    assert "Which do you mean" in await agent.refusal("ha_checkin_pause", channel="general")
    assert (await agent.call("ha_checkin_skip", which="wins"))["outcome"] == "awaits_tap"
    await ada.tap(await ada.wait_for_dm("Skip the check-in “Any wins?”"), "Skip it")
    await agent.call("ha_checkin_change", channel="random", when="9:45", remove=["Ben"])
    proposal = await ada.wait_for_dm("to every Monday at 09:45")
    assert f"<@{ben.id}>" in proposal.text
    await ada.tap(proposal, "Change it")
    await ben.wait_for_message("It now runs every Monday at 09:45", channel=RANDOM)

    await move_to(39.1)
    await agent.call("ha_checkin_answer", text="The deck\nBlocker: no budget")
    await ada.tap(await ada.wait_for_dm("Share this in"), "Share it")
    assert "no budget" in str(await agent.call("ha_checkin_report", topic="blockers", channel="general"))
    await agent.call("ha_unblocked")
    await ada.tap(await ada.wait_for_dm("Clear your blocker “no budget”"), "It's cleared")
    assert "no budget" not in str(await agent.call("ha_checkin_report", topic="blockers"))
