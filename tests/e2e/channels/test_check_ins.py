from datetime import UTC, datetime, timedelta

import pytest

from bot.sandbox.faults import Fault
from bot.sandbox.wire import TEAM_ID
from cells.hyperactive.channels.polls import count
from storage.people import lock_person
from storage.tables.channels import ChannelCard
from tests.e2e.channels.support import tap_until
from tests.support.browser import open_page
from tests.support.workspace import GENERAL, eventually

HOUR = timedelta(hours=1)


async def answer(user, values):
    await user.tap(await user.wait_for_dm("Time for the check-in"), "Answer")
    await user.wait_for_modal("Only what you write")
    await user.submit(values, wait=False)


async def test_each_is_asked_in_their_zone_and_once_more_at_most(move_to, workspace, ada, ben):
    chitra, guest = workspace.user("chitra"), workspace.add_user("gus", guest=True)
    await ada.command("/hyperactive checkin #general every weekday at 10")
    for hours, expected in ((4, [0, 0, 0]), (4.6, [1, 0, 0]), (7.7, [2, 0, 0]), (10.1, [2, 1, 0])):
        await move_to(hours)
        assert [len(user.dms("check-in")) for user in (chitra, ben, ada)] == expected
    await ben.tap(ben.dms("check-in")[0], "Leave")
    for hours in (15.1, 18.2, 22, 34.1):
        await move_to(hours)
    assert [len(user.dms("check-in")) for user in (ben, ada, guest)] == [1, 2, 0]


async def test_the_digest_holds_only_what_was_ticked_and_forget_takes_it_out(move_to, workspace, ada, ben):
    chitra = workspace.user("chitra")
    await chitra.command("/hyperactive away tuesday")
    for text in ("see the doctor", "ship the importer"):
        await ben.command(f"/hyperactive promise {text}")
    await ada.command("/hyperactive checkin #general every tuesday at 10 --ask What's new?")
    await move_to(34.1)
    blocked = {"blocking": "Ada has my PR", "unblock": ada.id}
    await answer(ben, {"Working on": ["ship the importer"], "new": "<!channel> hi", **blocked})
    digest = await ada.wait_for_message("1 answer", channel=GENERAL)
    assert digest.text.index("Blockers") < digest.text.index("*Away:* Chitra") < digest.text.index("importer")
    assert "doctor" not in digest.text
    assert not digest.pings_everyone
    assert not chitra.dms("check-in")

    await ben.wait_for_modal("Also send")
    await ben.submit({"What should": "review my PR"}, wait=False)
    await move_to(39.1)
    await ada.wait_for_dm("review my PR")
    await answer(ada, {"new": "All fine", "blocking": "none"})
    await eventually(lambda: "All fine" in digest.text)
    assert "none" not in digest.text

    await ada.forget()
    await ben.wait_for_message("has stopped", channel=GENERAL)
    await ben.forget()
    await eventually(lambda: "0 answers" in digest.text)


async def test_the_digest_names_only_whom_the_writer_picked(move_to, workspace, ada, ben):
    await ada.command("/hyperactive checkin #general every tuesday at 10")
    await move_to(34.1)
    await answer(workspace.user("chitra"), {"blocking": "No blockers, thanks to Ben!"})
    await answer(ben, {"blocking": "None today"})
    digest = await ada.wait_for_message("2 answers", channel=GENERAL)
    assert "Blockers" not in digest.text
    assert "thanks to Ben!" in digest.text
    assert "None today" in digest.text
    await move_to(39.1)
    await answer(ada, {"blocking": "Staging is down, as Ben knows"})
    await eventually(lambda: "*Blockers*\n• *Ada" in digest.text)
    assert "needs" not in digest.text


async def test_one_in_quiet_hours_asks_when_they_end(move_to, ada, ben):
    started = await ada.command("/hyperactive checkin #general every monday at 22:30")
    assert "Quiet hours" in started.text
    for hours, asked in ((22.6, 0), (30.9, 0), (31.1, 1)):
        await move_to(hours)
        assert len(ben.dms("Time for the check-in")) == asked


async def test_a_one_off_keeps_to_the_do_not_disturb_of_people_new_to_the_bot(move_to, workspace, ada, ben):
    await move_to(15)
    ben.start_dnd(2 * HOUR, announce=False)
    await ada.command("/hyperactive checkin #general in 10 minutes")
    await move_to(15.2)
    assert ada.dms("Time for the check-in")
    assert not ben.dms("check-in")
    await move_to(17.1)
    assert len(ben.dms("Time for the check-in")) == 1


@pytest.mark.parametrize(
    ("when", "last_up", "back_at", "days"),
    [("every tuesday at 10", 0, 111, 1), ("on tuesday at 10", 30, 63, 1), ("every day at 10", 0, 72 + 4, 3)],
)
async def test_its_creator_hears_once_of_those_missed_in_downtime(move_to, ada, when, last_up, back_at, days):
    await ada.command(f"/hyperactive checkin #general {when}")
    for hours in (0, last_up, back_at, back_at + 9):
        await move_to(hours)
    [told] = ada.dms("I missed your check-in")
    assert "Tue" in told.text
    assert told.text.count(" Jan") == days


async def test_one_set_up_after_its_time_has_passed_elsewhere_was_not_missed(move_to, workspace, ada):
    workspace.add_user("kiri", tz="Pacific/Kiritimati")
    await move_to(24 + 2)
    await ada.command("/hyperactive checkin #general today at 21:30")
    for hours in (26, 26.6, 31.1, 37):
        await move_to(hours)
    assert ada.dms("Time for the check-in")
    assert not ada.dms("missed")


async def test_a_channel_has_few_and_they_stop_when_their_creator_leaves(move_to, ada, ben):
    await ada.command("/hyperactive checkin")
    await ada.submit({"Channel": GENERAL, "When": "every friday at 9"})
    await ada.close_modal()
    for day, said in (("friday", "already has"), ("monday", "own time"), ("sunday", "own"), ("day", "limit")):
        assert said in (await ada.command(f"/hyperactive checkin #general every {day} at 9")).text
    await move_to(0)
    ada.leave(GENERAL)
    await move_to(200)  # It is 03:00 for Ada.
    assert not ada.dms("has stopped")
    await move_to(204.1)
    assert len(ada.dms("has stopped")) == 3
    assert "no check-in" in (await ben.command("/hyperactive channel #general")).text


@pytest.mark.parametrize(
    ("state", "goes_on"),
    [("outside_pilot", True), ("dm_closed", True), ("deactivated", False), ("is_outsider", False)],
)
async def test_it_outlives_a_creator_who_only_cannot_be_reached(move_to, ada, ben, state, goes_on):
    await ada.command("/hyperactive checkin #general every tuesday at 10")
    await move_to(0)
    await move_to.database.write(lambda session: setattr(lock_person(session, TEAM_ID, ada.id), state, True))
    await move_to(34.1)
    assert bool(ben.dms("Time for the check-in")) == goes_on
    assert any("has stopped" in each.text for each in ben.messages(GENERAL)) != goes_on


async def test_whoever_has_muted_its_creator_is_not_asked_until_they_unmute(move_to, workspace, ada, ben):
    await move_to(11)
    await ada.command("/hyperactive ask @ben Lunch?")
    await ben.tap(await ben.command("/hyperactive show 1"), "Mute this person")
    await ada.command("/hyperactive checkin #general every weekday at 10")
    await move_to(34.1)
    assert workspace.user("chitra").dms("Time for the check-in")
    assert not ben.dms("check-in")
    await ben.command("/hyperactive unmute @ada")
    await move_to(58.1)
    assert len(ben.dms("Time for the check-in")) == 1


async def test_nobody_is_asked_on_their_public_holiday(move_to, workspace, ada, ben):
    chitra, now = workspace.user("chitra"), workspace.clock()
    await ben.command("/hyperactive settings")
    await ben.submit({"Public holidays": "germany"})
    await ada.command("/hyperactive checkin #general on may 1 at 10")
    await move_to((datetime(now.year, 5, 1, 10, 6, tzinfo=UTC) - now) // HOUR + 1.2)
    await eventually(lambda: ada.messages(GENERAL))
    assert not ben.dms("check-in")
    await answer(chitra, {"going": "All fine"})
    digest = await ada.wait_for_message("1 answer", channel=GENERAL)
    assert "*Away:* Ben" in digest.text
    assert "holiday" not in digest.text.lower()


async def test_its_creator_alone_has_stop_which_ends_the_asking(move_to, ada, ben):
    started = await ada.command("/hyperactive checkin #general every weekday at 10")
    assert "Stop" not in str((await ben.command("/hyperactive channel #general")).blocks)
    await move_to(10.1)
    await ada.tap(started, "Stop")
    await ben.wait_for_message("has stopped", channel=GENERAL)
    await ada.tap(started, "Stop")
    await ada.wait_for_message("already stopped")
    for hours in (13.2, 34.1):
        await move_to(hours)
    assert len(ben.dms("check-in")) == 1
    assert not ada.dms("Time for the check-in")


async def test_a_sentence_proposes_a_reminder_that_names_its_creator(move_to, workspace, ada, ben):
    offer = await ada.ask(
        "remind #general about the retro @channel every other friday at 2pm", containing="Shall I"
    )
    await ada.tap(offer, "Set it up")
    await move_to(4 * 24 + 19.1)
    [reminder] = ben.messages(GENERAL)
    assert "the retro" in reminder.text
    assert f"<@{ada.id}>" in reminder.text
    assert not reminder.pings_everyone
    await move_to(11 * 24 + 20)
    workspace.change_channel(GENERAL, is_shared=True)
    await move_to(18 * 24 + 20)
    assert len(ben.messages(GENERAL)) == 1
    assert ada.dms("another organisation")


async def test_a_card_counts_one_vote_each_until_its_asker_closes_it(move_to, ada, ben):
    await ada.command("/hyperactive ask #general Pizza or tacos? --options Margherita, Carnitas")
    card = await ben.wait_for_message("Pizza or tacos?", channel=GENERAL)
    for user, option in ((ben, "Margherita"), (ben, "Carnitas"), (ada, "Carnitas")):
        await user.tap(card, "Vote", near=option, wait=False)
        await user.wait_for_message(f"You voted for *{option}*")
    await ben.tap(card, "Close", wait=False)
    await ben.wait_for_message("who asked, can close it")
    await ada.tap(card, "Close", wait=False)
    await eventually(lambda: "Closed with 2 votes" in card.text)
    ben.leave(GENERAL)
    assert "aren't in" in (await ben.command("/hyperactive ask #general Lunch?")).text


async def test_quoted_options_stay_whole_and_an_unknown_flag_posts_nothing(move_to, ada, ben):
    for typed in ("ask #general Lunch? --options a, b --secret", "remind #general retro on friday --silent"):
        assert "There is no flag" in (await ada.command(f"/hyperactive {typed}")).text
    await ada.command('/hyperactive ask #general Coming? --options "Yes, with family", "No, sorry"')
    await move_to(5 * 24)
    [card] = ben.messages(GENERAL)
    assert card.buttons.count("Vote") == 2
    assert "*Yes, with family*" in card.text


async def test_forget_leaves_a_closed_count_as_it_was_and_keeps_an_opt_out(move_to, workspace, ada, ben):
    chitra, cards = workspace.user("chitra"), []
    await ada.command("/hyperactive checkin #general every tuesday at 10")
    await ben.tap(await ben.command("/hyperactive channel #general"), "Leave")
    for question in ("Move the office?", "Lunch today?"):
        await ada.command(f"/hyperactive ask #general {question} --options Gladly, Never")
        cards.append(card := await ben.wait_for_message(question, channel=GENERAL))
        await ben.tap(card, "Vote", near="Never", wait=False)
        await chitra.tap(card, "Vote", near="Gladly", wait=False)
        await eventually(lambda card=card: card.text.count("1 vote") == 2)
    closed, still_open = cards
    await ada.tap(closed, "Close", wait=False)
    await eventually(lambda: "Closed with 2 votes" in closed.text)
    before = closed.text
    await tap_until(ben, await ben.command("/hyperactive forget"), "Delete everything", "opt-outs")
    await move_to(34.1)
    assert closed.text == before
    assert still_open.text.count("1 vote") == 1
    assert chitra.dms("Time for the check-in")
    assert not ben.dms("check-in")
    counted = await move_to.database.read(lambda session: count(session, session.get(ChannelCard, 1)))
    assert counted.votes == {"Gladly": 1, "Never": 1}


@pytest.mark.browser
async def test_answering_on_a_phone(move_to, sandbox, ada, ben, tmp_path):
    await ada.command("/hyperactive promise send the deck")
    await ben.command("/hyperactive checkin #general every weekday at 10")
    await move_to(15.1)
    async with open_page(sandbox.url, phone=True) as slack:
        await slack.tap("Answer", within=await slack.wait_for("Time for the check-in"))
        await slack.modal.get_by_label("send the deck").check()
        await slack.page.screenshot(path=tmp_path / "form.png")
        await slack.tap("Share", within=slack.modal)
        await slack.see("You answered")
    assert "send the deck" in (await ben.wait_for_message("1 answer", channel=GENERAL)).text


async def test_an_accepted_request_can_be_ticked(move_to, ada, ben):
    await move_to(15)
    await ada.command("/hyperactive request @ben update the runbook by Friday")
    await ben.command("/hyperactive accept 1")
    await ada.command("/hyperactive checkin #general every tuesday at 10")
    await move_to(34.1)
    await answer(ben, {"Working on": ["update the runbook"]})
    assert "update the runbook" in (await ada.wait_for_message("1 answer", channel=GENERAL)).text


async def test_forget_withdraws_a_reminder_that_waits_for_a_retry(move_to, workspace, ada, ben):
    for person, text in ((ada, "feed the okapi"), (ben, "water the plants")):
        await person.command(f"/hyperactive remind #general {text} every weekday at 10 UTC")
    await move_to(1)
    question = await ada.command("/hyperactive forget")
    workspace.faults.add(
        "chat.postMessage", Fault.ERROR, times=None, channel=GENERAL, error="message_limit_exceeded"
    )
    workspace.clock.advance(9.1 * HOUR)
    await eventually(lambda: workspace.faults.fired[Fault.ERROR])
    await ada.forget(question=question)
    workspace.faults.clear()
    await move_to(10.1)
    [post] = ben.messages(GENERAL)
    assert "water the plants" in post.text


async def test_repeats_that_were_done_all_week_leave_room_for_other_finished_work(move_to, ada):
    await move_to(14)
    for text in ("ship the importer", "triage bugs every weekday at 10am", "read mail every weekday at 10am"):
        await ada.command(f"/hyperactive promise {text}")
    for number in (1, *[2, 3] * 6):
        await ada.command(f"/hyperactive done {number}")
    await ada.command("/hyperactive checkin #general every friday at 2pm --ask How was your week?")
    await move_to(24 * 4 + 19.1)
    form = await ada.tap(await ada.wait_for_dm("How was your week?"), "Answer")
    offered = [each["value"] for each in form.inputs["Finished"]["element"]["options"]]
    assert offered == ["read mail", "triage bugs", "ship the importer"]
