"""The DM and `/hyperactive` in a person's own words. Only the last tests have the encoder or a chat model."""

from datetime import timedelta

import pytest

from cells.actions.inputs import OneItem
from cells.actions.lists import looking
from cells.kit.actor import Actor
from tests.support.workspace import GENERAL


@pytest.fixture
async def item(start_bot, ada):
    """Starts the bot with no model. `await item(1)` is Ada's item as it is stored."""
    services = (await start_bot()).services
    actor = Actor(services.slack.identity.team_id, ada.id)

    async def stored(number):
        return (await looking.show(services.core, actor, OneItem(item=number))).item

    return stored


async def promise(person, *texts):
    for text in texts:
        await person.command(f"/hyperactive promise {text}")


async def test_a_greeting_help_and_chat_are_answered_in_a_users_words(item, ada):
    assert "keep track" in (await ada.ask("hi")).text
    assert "undo" in (await ada.ask("help")).text
    reply = await ada.ask("why is the sky blue?")
    assert "chat model" in reply.text
    assert "cellbot.toml" not in reply.text


async def test_several_items_are_filed_at_once_and_one_undo_takes_all_back(item, ada):
    filed = await ada.ask("remind me to call Dana tomorrow at 3 and book flights in 5 days")
    assert [(await item(number)).text for number in (1, 2)] == ["Call Dana", "Book flights"]
    undone = await ada.tap(filed, "Undo all")
    assert [(await item(number)).status for number in (1, 2)] == ["withdrawn"] * 2
    await ada.tap(undone, "Redo all")
    assert [(await item(number)).status for number in (1, 2)] == ["open"] * 2

    await ada.ask("done 1 and drop 2")
    assert [(await item(number)).status for number in (1, 2)] == ["done", "dropped"]
    await ada.command("/hyperactive undo")
    assert [(await item(number)).status for number in (1, 2)] == ["open"] * 2


async def test_an_item_that_is_refused_leaves_the_others_done(item, ada):
    await promise(ada, "call Dana", "pay rent")
    await ada.ask("done 7 1", containing="no item #7")
    assert (await item(1)).status == "done"
    await promise(ada, "book flights")
    await ada.tap(await ada.ask("2 done 3 not yet", containing="left out “3 not yet”"), "Mark done")
    assert [(await item(number)).status for number in (2, 3)] == ["done", "open"]


async def test_it_asks_for_what_is_missing_and_nevermind_ends_only_the_question(item, ada):
    await ada.ask("set a reminder for tomorrow at 3pm", containing="What should")
    await ada.ask("water the plants")
    assert ((await item(1)).text, (await item(1)).due_timing) == ("Water the plants", "time")
    await ada.ask("set a reminder", containing="What should")
    await ada.ask("nevermind", containing="left that")
    assert (await item(1)).status == "open"


async def test_a_question_is_not_answered_by_a_message_of_the_next_day(item, ada, sandbox):
    await ada.ask("set a reminder", containing="What should")
    sandbox.clock.advance(timedelta(hours=20))
    assert "filed" not in (await ada.ask("the weather is fine")).text


async def test_an_offer_is_taken_by_a_yes_and_a_later_tap_files_nothing_more(item, ada):
    offer = await ada.ask("I'll send the deck tomorrow", containing="File this promise?")
    await ada.ask("yes", containing="filed")
    assert "#1" in (await ada.tap(offer, "File it")).text
    assert "no item #2" in (await ada.command("/hyperactive show 2")).text


async def test_that_is_the_last_item_shown_and_a_list_makes_it_ask(item, ada):
    await promise(ada, "call Dana", "pay rent", "book flights")
    await ada.command("/hyperactive show 1")
    await ada.ask("done")
    assert (await item(1)).status == "done"
    await ada.ask("list")
    await ada.ask("done", containing="Which one")
    await ada.ask("the second one")
    assert [(await item(number)).status for number in (2, 3)] == ["open", "done"]


async def test_a_reply_in_a_confirmations_thread_is_about_its_item(item, ada):
    filed = await ada.ask("remind me to pay rent in 9 days")
    await promise(ada, "book flights in 9 days")
    await ada.ask("done", thread=filed)
    assert [(await item(number)).status for number in (1, 2)] == ["done", "open"]


async def test_an_overdue_item_offers_new_dates_and_its_thread_takes_words(item, ada, sandbox):
    await promise(ada, "send the deck in 1 hour")
    sandbox.clock.advance(timedelta(days=3))
    await ada.command("/hyperactive due")
    reminder = await ada.wait_for_dm("Overdue")
    await ada.tap(reminder, "Move to tomorrow")
    assert (await item(1)).due_at > sandbox.clock()
    await promise(ada, "another")
    await ada.ask("done", thread=reminder)
    assert [(await item(number)).status for number in (1, 2)] == ["done", "open"]


async def test_snoozing_everything_brings_no_later_reminder_forward(item, ada):
    await promise(ada, "soon in 1 hour", "late in 30 days")
    await ada.ask("snooze everything for 3 days")
    assert (await item(1)).snoozed_until
    assert not (await item(2)).snoozed_until


async def test_words_never_decline_a_teammates_card(item, ada, ben):
    await ben.command("/hyperactive ask @ada Ship it?")
    await ada.ask("drop 1", containing="Decline this?")
    assert (await item(1)).status == "open"


async def test_rescheduling_moves_the_deadline_and_keeps_the_hour_and_the_repeat(item, ada):
    await promise(ada, "report tomorrow at 4pm", "stretch every day at 3pm")
    before = (await item(1)).due_at
    await ada.command("/hyperactive reschedule 1 in 3 days")
    assert (await item(1)).due_at.date() > before.date()
    assert not (await item(1)).snoozed_until
    assert "every day at 15:00" in (await ada.command("/hyperactive reschedule 2 in 3 days")).text
    assert "every day at 16:00" in (await ada.command("/hyperactive reschedule 2 4pm")).text


async def test_commands_list_search_and_take_sentences(item, ada):
    assert "Goal #1" in (await ada.command("/hyperactive goal Ship the beta")).text
    await promise(ada, "write the notes --goal 1", "send the budget tomorrow", "call Dana in 30 days")
    for typed, expected in [("list #1", 2), ("list tomorrow", 3), ("search budgets", 3)]:
        text = (await ada.command(f"/hyperactive {typed}")).text
        assert [number for number in (2, 3, 4) if f"*#{number}*" in text] == [expected]
    await ada.command("/hyperactive done 2 3")
    assert "*#3*" in (await ada.command("/hyperactive list done")).text
    assert "Promise #5" in (await ada.command("/hyperactive remind me to pay rent")).text
    assert "`/hyperactive promise`" in (await ada.command("/hyperactive promis pay rent tomorrow")).text


@pytest.mark.parametrize("words", ["track this", "remind me about this tomorrow"])
async def test_this_is_the_threads_subject_and_the_item_goes_to_the_dm(item, workspace, ada, ben, words):
    first = await ben.say("The invoice export is broken", channel=GENERAL)
    await workspace.user("chitra").say("+1", thread=first)
    await ada.say(f"@Cellbot {words}", thread=first)
    await ada.wait_for_dm("The invoice export is broken")
    filed = await item(1)
    assert first.ts.replace(".", "") in filed.link
    assert "CHITRA" not in ada.dms()[-1].text
    assert bool(filed.due_at) == ("tomorrow" in words)
    assert sum("invoice" in message.text for message in ada.messages(GENERAL, thread=first)) <= 1


async def test_with_a_model_a_plain_request_costs_no_call_and_stays_in_the_history(bot, model, ada):
    await promise(ada, "send the deck")
    await ada.ask("done 1", containing="Done")
    assert not model.requests
    model.script("Well done.")
    await ada.ask("was that wise?", containing="Well done.")
    assert all(said in str(model.requests[0].body) for said in ("done 1", "send the deck"))


@pytest.mark.encoder
async def test_a_managers_day_with_the_encoder(start_bot, ada):
    embedded = (await start_bot(embedded={"enabled": True})).services.embedded
    await embedded.load()
    if not embedded.ready:
        pytest.skip(embedded.status)
    await promise(ada, "Send Dana the Q3 budget tomorrow", "Call the recruiter in 2 days")
    await ada.command("/hyperactive decide We use PostgreSQL")
    for said, expected in [
        ("sent the budget", "Done"),
        ("nevermind", "back as it was"),
        ("actually make it 4pm", "16:00"),
        ("what do i owe dana", "Q3 budget"),
        ("what did we decide about the database", "PostgreSQL"),
        ("cancel the recruiter call", "Dropped"),
        ("my hours are 8 to 4", "08:00-16:00"),
        ("ooo thursday and friday", "Time off"),
        ("delete everything", "Drop this?"),
    ]:
        assert expected in (await ada.ask(said)).text, said
