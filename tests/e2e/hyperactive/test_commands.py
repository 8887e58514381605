import pytest

from tests.support.hyperactive import MONDAY
from tests.support.workspace import GENERAL


@pytest.fixture(autouse=True)
async def bot(workspace, start_bot):
    workspace.clock.move_to(MONDAY)
    return await start_bot()


async def says(person, typed, *expected):
    reply = await person.command(f"/hyperactive {typed}")
    for words in expected:
        assert words in reply.text
    return reply


async def test_quotes_and_dashes_are_read_as_people_type_them(ada):
    await says(
        ada, "goal week Finish Kim's brief --why it's overdue", "\nFinish Kim's brief\n", "Why: it's overdue"
    )
    await says(
        ada, "goal week “Ship the beta” —why “launch is close”", "\nShip the beta\n", "Why: launch is close"
    )
    await says(ada, 'promise order the 27" monitor tomorrow', '\norder the 27" monitor\n', "Tue 12 Jan")
    await says(
        ada, "promise https://example.com/draft tomorrow", "\nhttps://example.com/draft\n", "Tue 12 Jan"
    )
    await says(ada, "PROMISE Q&A notes --To @ben by friday", "\nQ&A notes\n", "To <@U0BEN>", "Fri 15 Jan")


async def test_a_confirmation_is_private_and_says_when_the_item_really_arrives(ada, ben):
    reply = await ada.command("/hyperactive promise call Sam at 11pm", channel=GENERAL)
    assert "Mon 11 Jan 2027, 23:00" in reply.text
    assert "Tue 12 Jan 2027, 07:00 EST>, once your quiet time is over" in reply.text
    assert ben.messages(GENERAL) == []


async def test_a_confirmation_moves_the_item_and_undoes_in_place(ada):
    await says(ada, "goal week Ship the beta by Tuesday", "\nShip the beta\n", "Check-in", "Tue 12 Jan")
    reply = await says(ada, "promise send the deck", "Goal: Loose ends", "no time")
    await ada.tap(reply, "#1 Ship the beta")
    assert "Goal: Ship the beta" in reply.text
    await ada.tap(reply, "Undo")
    assert "Goal: Loose ends" in reply.text


async def test_each_kind_is_filed_answered_and_listed(ada):
    await says(ada, "", "Nothing is open")
    await says(ada, "goal quarter Grow", "Goal #1")
    await says(ada, "goal week Ship --parent #1", "Part of Grow")
    await says(ada, "followup 2 every weekday at 9 how is it going?", "every weekday at 09:00", "Goal: Ship")
    await says(ada, "decide SQLite, let's revisit in a month", "\nSQLite\n", "Thu 11 Feb")
    await says(ada, "decision 4 revise PostgreSQL --why replicas", "Earlier: SQLite", "Why: replicas")
    await says(ada, "decision 4 maybe", "`keep`")
    await says(ada, "decision #4 keep", "Kept")
    await says(ada, "ask Which? --options “Red”, Green --recommend green", "Recommended: Green")
    await says(ada, "promise send the deck by Friday", "Promise #6")
    await says(ada, "", "↳ *#2* Ship", "how is it going?", "PostgreSQL", "Which?", "send the deck")
    await says(ada, "answer 5 red", "Answered *Red*")
    await says(ada, "snooze 6 until monday", "Snoozed until", "Mon 18 Jan")
    await says(ada, "done deck", "Done")
    await says(ada, "undo", "#6* is back")
    await says(ada, "note 2 halfway there", "Last note: halfway there")
    await says(ada, "move 6 ship", "Goal: Ship")
    await says(ada, "pause #2", "Paused")
    await says(ada, "resume #2", "resumed")
    await says(ada, "drop 3", "Stopped")
    await says(ada, "done 2", "Goal #2", "Done")


async def test_a_list_pages_and_its_buttons_redraw_it(ada):
    for index in range(8):
        await says(ada, f"promise errand {index}x")
    shown = await says(ada, "")
    await ada.tap(shown, "Open")
    await ada.tap(shown, "Next")
    await ada.tap(shown, "Done", near="errand 7x")
    assert (shown.buttons.count("Done"), shown.buttons.count("Undo")) == (1, 1)


async def test_a_pause_is_undone_from_its_confirmation(ada):
    paused = await says(ada, "pause until friday", "Paused until", "Fri 15 Jan")
    await ada.tap(paused, "Undo")
    await says(ada, "resume", "not paused")


async def test_bad_input_names_the_cause_gives_the_text_back_and_stores_nothing(ada, ben):
    await says(ben, "promise a secret")
    for typed, cause in {
        "done 1": "You have no item #1",
        "done 99999999999999999999": "You have no item",
        "goal weak Ship": "Did you mean week?",
        "goal week": "needs some words",
        "promsie x": "Did you mean `/hyperactive promise`",
        "promise": "needs more",
        "promise x --goal 7": "no item #7",
        f"promise {'x' * 4001}": "limit is 4,000",
        "ask Well? --stakes huge": "low, money, public, irreversible",
        "ask Well? --options A,B --recommend C": "isn't one of the options",
        "ask @nobody Well?": "don't know who",
    }.items():
        await says(ada, typed, cause, typed[:60])
    await says(ada, "promise file taxes --due 3/4", "file taxes")
    await says(ada, "", "Nothing is open")


async def test_an_items_text_cannot_ping_or_forge_a_link(ada):
    await says(ada, "promise tell @channel about <https://evil.example|the bank> --due now")
    dm = await ada.wait_for_dm("the bank")
    assert not dm.pings_everyone
    assert "<https://evil" not in str(dm.blocks)


async def test_what_people_type_instead_of_the_manual_is_understood(ada):
    await says(ada, "goal this week Ship the beta", "\nShip the beta\n", "Week goal")
    await says(ada, "goal Quarterly Grow", "Quarter goal")
    await says(ada, "promise call Sam --by friday --goal ship the beta", "\ncall Sam\n", "Fri 15", "(#1)")
    await says(ada, "followup 1 check the numbers tomorrow", "\ncheck the numbers\n", "Tue 12 Jan")
    await says(ada, "ask Tacos? --stakes high", "It can be low, money, public, irreversible.")
    await says(ada, "ask Tacos?")
    await says(ada, "answer 5 nope", "Answered *No*")
    await says(ada, "done #3, #4", "Finished 2 items")
    await says(ada, "undo", "call Sam", "check the numbers")
    await says(ada, "pause 2", "Goal #2", "Paused")
    await says(ada, "list", "Ship the beta", "call Sam")


async def test_a_long_list_of_goals_keeps_each_under_its_parent(ada):
    for number in range(1, 12):
        await says(ada, f"goal month Goal {number}")
    await says(ada, "goal week A step --parent 1")
    await says(ada, "", "↳ *#12* A step", "and 2 more")


async def test_a_time_flag_may_come_before_the_words(ada):
    await says(ada, "promise --due friday send the deck", "\nsend the deck\n", "Fri 15 Jan")
    await says(ada, "decide --revisit in a month use SQLite", "\nuse SQLite\n", "Thu 11 Feb")
    await says(ada, "goal week --follow-up tomorrow Ship it", "\nShip it\n", "Tue 12 Jan")


async def test_only_a_time_after_by_is_a_goals_check_in(ada):
    for title in ("Cut the build by 2 minutes", "Grow sales by 5m", "Beat the record by 5", "Launch by June"):
        reply = await says(ada, f"goal quarter {title}", f"\n{title}\n")
        assert "Check-in" not in reply.text
    await says(
        ada, "goal week Cut it by 3 days by Friday with Kim", "\nCut it by 3 days with Kim\n", "Fri 15"
    )
    await says(ada, "goal week “Ship the beta” by Tuesday", "\nShip the beta\n", "Tue 12 Jan")
    await says(ada, "decide Go, and revisit the price in a month", "revisit the price", "Thu 11 Feb")


@pytest.mark.parametrize("typed", ["goal week Draft out by 3/4", "decide SQLite, revisit 3/4"])
async def test_a_doubtful_time_among_the_words_offers_the_picker(ada, typed):
    reply = await says(ada, typed, "ambiguous")
    assert reply.buttons == ["Pick a date and time"]
    await says(ada, "list", "Nothing is open")


async def test_a_snooze_is_shown_once_however_the_item_last_changed(ada):
    await says(ada, "promise send the deck by Friday")
    for typed in ("snooze 1 monday", "move 1 0"):
        assert (await says(ada, typed)).text.count("Snoozed until") == 1


async def test_a_command_in_the_wrong_shape_is_told_the_right_one(ada):
    await says(ada, "promise send the deck")
    await says(ada, "edit 1 send the slides", "`/hyperactive edit 1`, and a form opens")
    await says(ada, "followup tomorrow check it", "0 for Loose ends")
    await says(ada, "ask @ben @ada Lunch?", "one person")
    await says(ada, "promise read chapter 1")
    await says(ada, "done -1", "no item #-1")
