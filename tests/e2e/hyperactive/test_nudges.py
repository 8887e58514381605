import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import text

from bot.sandbox import Fault
from tests.support.hyperactive import MONDAY, Days
from tests.support.waiting import eventually


@pytest.fixture
async def days(workspace, start_bot):
    workspace.clock.move_to(MONDAY)
    return Days(workspace, await start_bot())


async def two_promises_in_one_dm(ada, days):
    await ada.command("/hyperactive promise send the deck tomorrow")
    await ada.command("/hyperactive promise book the room tomorrow")
    await days.go_by(timedelta(days=1))
    (dm,) = ada.dms()
    return dm


async def test_a_low_stakes_card_is_asked_twice_then_settled_with_undo(ada, days):
    await ada.command("/hyperactive ask Use the blue theme? --recommend yes --stakes low")
    await days.go_by(timedelta(hours=3))
    first, second, settled = ada.dms("blue theme")
    assert {"Yes", "No"} <= set(first.buttons)
    assert "Asking again" in second.text
    assert "Settled as *Yes*" in settled.text
    await ada.tap(settled, "Undo")
    await days.go_by(timedelta(days=2))
    assert "No" in settled.buttons
    assert ada.dms("Settled") == []


async def test_a_money_card_marked_low_still_waits_a_month_later(ada, days):
    filed = await ada.command("/hyperactive ask Pay the $4,000 invoice? --recommend yes --stakes low")
    assert "waits for your answer" in filed.text and "Low stakes" not in filed.text
    await days.go_by(timedelta(days=31))
    assert len(ada.dms("invoice")) == 5
    assert "Pay the $4,000 invoice?" in (await ada.command("/hyperactive")).text


async def test_thirty_items_make_one_dm_and_show_more_brings_the_next(ada, days):
    for index in range(30):
        await ada.command(f"/hyperactive promise task number {index + 1:02} --due next monday")
    await days.until(MONDAY + timedelta(days=7, hours=2))
    (dm,) = ada.dms("task number")
    assert (dm.buttons.count("Done"), dm.text.count("Loose ends")) == (5, 0)
    assert "25 more items" in dm.text
    old = dm.frozen()
    await ada.tap(dm, "Show more")
    await ada.tap(old, "Show more")
    await days.settled()
    _, following = ada.dms("task number")
    assert "task number 06" in following.text
    assert "Show more" not in dm.buttons


async def test_a_tap_changes_one_item_in_place_and_a_second_tap_nothing(ada, days):
    dm = await two_promises_in_one_dm(ada, days)
    old = dm.frozen()
    await ada.tap(dm, "Done", near="deck")
    await ada.tap(old, "Snooze", near="deck")
    assert "✅ Done" in dm.text
    assert "Snoozed" not in dm.text
    await ada.tap(old, "Snooze", near="room")
    assert "Snoozed until" in dm.text
    await ada.tap(dm, "Undo", near="deck")
    assert dm.buttons.count("Done") == 1
    assert ada.dms() == [dm]


async def test_taps_at_the_same_moment_both_show(ada, days):
    dm = await two_promises_in_one_dm(ada, days)
    old = dm.frozen()
    await asyncio.gather(*(ada.tap(old, "Done", near=near, wait=False) for near in ("deck", "room")))
    await eventually(lambda: dm.buttons == ["Undo", "Undo"])


async def test_more_opens_the_other_buttons_in_place(ada, days):
    dm = await two_promises_in_one_dm(ada, days)
    await ada.tap(dm, "More…", near="room")
    await ada.tap(dm, "Drop")
    assert "Dropped" in dm.text
    assert dm.buttons.count("Done") == 1


async def test_why_names_each_rule_and_the_goals_up_to_the_top(ada, days):
    await ada.command("/hyperactive goal year Grow the company --why we want to last")
    await ada.command("/hyperactive goal month Ship the beta --parent 1")
    await ada.command("/hyperactive promise write the notes --goal 2 --due now")
    await ada.wait_for_dm("write the notes")
    await days.settled()
    why = await ada.command("/hyperactive why")
    assert "had come due" in why.text
    assert "Ship the beta (#2)  →  Grow the company (#1, we want to last)" in why.text


async def test_do_not_disturb_that_no_event_announced_still_holds_a_nudge(ada, days):
    await ada.command("/hyperactive promise call Sam in 1 hour")
    ada.start_dnd(timedelta(hours=3), announce=False)
    await days.go_by(timedelta(hours=2))
    assert ada.dms() == []
    await days.go_by(timedelta(hours=1, minutes=1))
    assert len(ada.dms("call Sam")) == 1


async def test_due_speaks_at_night_and_during_a_pause(ada, days):
    await days.go_by(timedelta(hours=13))
    await ada.command("/hyperactive pause")
    filed = await ada.command("/hyperactive promise call Sam now")
    assert "until you resume" in filed.text
    await ada.command("/hyperactive due")
    await ada.wait_for_dm("call Sam")


async def test_a_teammate_answers_and_the_asker_hears(ada, ben, days):
    await ada.command("/hyperactive goal week Secret plan")
    await ada.command("/hyperactive ask @ben Which room? --options Red, Green --goal 1")
    card = await ben.wait_for_dm("Which room?")
    assert f"From <@{ada.id}>" in card.text
    assert "Secret plan" not in card.text
    await days.settled()
    await ben.tap(card, "Green")
    assert "Secret plan" in (await ada.wait_for_dm("answered *Green*")).text


async def test_a_teammate_mutes_and_unmutes_an_asker(ada, ben, days):
    await ada.command("/hyperactive ask @ben Lunch?")
    card = await ben.wait_for_dm("Lunch?")
    await days.settled()
    await ben.tap(card, "More…")
    await ben.tap(card, "Mute this person")
    await ada.wait_for_dm("declined")
    assert "isn't taking cards" in (await ada.command("/hyperactive ask @ben Dinner?")).text
    await ben.command("/hyperactive unmute @ada")
    assert "filed" in (await ada.command("/hyperactive ask @ben Dinner?")).text
    assert "can't get messages" in (await ada.command("/hyperactive ask @cellbot Lunch?")).text


async def test_a_closed_dm_holds_up_nobody_and_loses_nothing(ada, ben, days):
    for person in (ada, ben):
        await person.command("/hyperactive promise call Sam in 1 hour")
    ada.change(dm_closed=True, announce=False)
    await days.go_by(timedelta(hours=2))
    assert (len(ada.dms()), len(ben.dms())) == (0, 1)
    ada.change(dm_closed=False, announce=False)
    await ada.command("/hyperactive")
    await ada.wait_for_dm("call Sam")


@pytest.mark.parametrize("fault", [Fault.LOST_REPLY, Fault.SERVER_ERROR, Fault.RATE_LIMITED])
async def test_a_nudge_arrives_once_through_a_fault(workspace, ada, days, fault):
    workspace.faults.add("chat.postMessage", fault)
    await ada.command("/hyperactive promise call Sam now")
    await days.go_by(timedelta(hours=1))
    assert len(ada.dms("call Sam")) == 1


@pytest.mark.faulty
async def test_a_person_whose_rows_raise_holds_up_nobody(workspace, start_bot, ada, ben):
    workspace.clock.move_to(MONDAY)
    bot = await start_bot()
    for person in (ada, ben):
        await person.command("/hyperactive promise call Sam in 1 hour")
    with bot.services.database.transaction() as session:
        session.execute(text("UPDATE ha_profile SET work_hours = 'nonsense' WHERE owner_id = 'U0ADA'"))
    await Days(workspace, bot).go_by(timedelta(minutes=90))
    assert (len(ada.dms()), len(ben.dms())) == (0, 1)


async def test_the_fullest_dm_and_lists_stay_within_slacks_limits(workspace, start_bot, ada):
    workspace.clock.move_to(MONDAY)
    days = Days(workspace, await start_bot(hyperactive={"max_items": 40}))
    await ada.command(f"/hyperactive goal week {'<&' * 2000} --why {'&' * 4000}")
    options = ",".join(f"{index}{'&' * 74}" for index in range(10))
    for _ in range(13):
        await ada.command(f"/hyperactive ask {'&' * 4000} --options {options} --recommend 1& --goal 1")
    await days.go_by(timedelta(minutes=10))
    (dm,) = ada.dms()
    assert "1 more item is" in dm.text
    await ada.tap(dm, "More…", near="#2")
    assert "Snooze" in dm.buttons
    await ada.command("/hyperactive why")
    await ada.tap(await ada.command("/hyperactive"), "Open", near="Cards")


async def test_a_bot_killed_before_the_due_time_nudges_once(spawn_bot, ada):
    always = {"quiet_hours": ""}
    bot = await spawn_bot(hyperactive=always)
    await ada.command("/hyperactive promise call Sam in 3 seconds")
    await bot.kill()
    assert ada.dms() == []
    await spawn_bot(hyperactive=always)
    await ada.wait_for_dm("call Sam")
    await ada.command("/hyperactive promise call Kim now")
    await ada.wait_for_dm("call Kim")
    assert len(ada.dms("call Sam")) == 1


async def test_a_thinned_out_repeat_owes_nothing_for_the_days_it_skipped(ada, days):
    await ada.command("/hyperactive followup 0 every day at 9 stretch")
    await days.go_by(timedelta(days=8))
    assert "quiet time" not in (await ada.command("/hyperactive show 1")).text
    sent = len(ada.dms("stretch"))
    assert "Wed 20 Jan" in (await ada.command("/hyperactive done 1")).text
    await days.go_by(timedelta(hours=6))
    assert len(ada.dms("stretch")) == sent


async def test_someone_who_only_answers_a_card_is_offered_no_review(ada, ben, days):
    await ada.command("/hyperactive ask @ben Which room?")
    await ben.command("/hyperactive answer 1 yes")
    await days.go_by(timedelta(days=6))
    assert (len(ada.dms("weekly review")), len(ben.dms("weekly review"))) == (1, 0)
