"""Second thoughts in the DM, parts of days off, and what a chat model is given of them."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.e2e.conversation.test_tools import use
from tests.support.encoder import loaded_embedded

ZONE = ZoneInfo("America/New_York")


def go_to_next_tuesday(sandbox, hour):
    today = sandbox.clock().astimezone(ZONE).date()
    tuesday = datetime.combine(today + timedelta(days=8 - today.weekday()), time(hour), ZONE)
    sandbox.clock.advance(tuesday - sandbox.clock())


async def load_encoder(start_bot):
    loaded_embedded()
    await (await start_bot(embedded={"enabled": True})).services.embedded.load()


async def test_that_is_renamed_at_once_and_an_item_named_in_words_after_a_tap(start_bot, ada):
    await start_bot()
    await ada.ask("remind me to order a laptop in 3 days")
    renamed = await ada.ask("rename it to order a tablet", containing="Order a tablet")
    assert "Order a laptop" in (await ada.tap(renamed, "Undo")).text
    offer = await ada.ask("rename the laptop one to buy a desk", containing="Rename this")
    assert "Buy a desk" in (await ada.tap(offer, "Rename")).text
    await ada.ask("rename the repo to core", containing="File this promise?")


@pytest.mark.encoder
@pytest.mark.parametrize("hour", [9, 13])
async def test_an_afternoon_off_is_not_the_whole_day(start_bot, sandbox, ada, hour):
    go_to_next_tuesday(sandbox, hour)
    await load_encoder(start_bot)
    taken = await ada.ask("ooo this afternoon", containing="Time off")
    assert f"{max(hour, 12)}:00" in taken.text
    await ada.tap(taken, "Undo")
    assert "Time off" not in (await ada.command("/hyperactive settings")).text


async def test_an_afternoon_off_holds_only_the_afternoons_reminders(bot, sandbox, ada):
    go_to_next_tuesday(sandbox, 9)
    await ada.command("/hyperactive away tomorrow afternoon")
    assert "remind you then" in (await ada.command("/hyperactive promise call Al tomorrow 11am")).text
    assert "remind you then" not in (await ada.command("/hyperactive promise call Jo tomorrow 3pm")).text
    listed = await ada.command("/hyperactive")
    await ada.tap(listed, "Cancel Wed 20 Jan")
    assert "remind you then" in (await ada.command("/hyperactive promise call Bo tomorrow 3pm")).text


@pytest.mark.encoder
async def test_calling_off_one_day_keeps_the_other_time_off(start_bot, sandbox, ada):
    go_to_next_tuesday(sandbox, 9)
    await load_encoder(start_bot)
    await ada.command("/hyperactive away wednesday and friday")
    reply = await ada.ask("actually im not off tomorrow", containing="I cancelled your time off: Wed")
    assert "Time off: Fri" in reply.text
    await ada.ask("i'm not off thursday", containing="no time off then")


@pytest.mark.encoder
async def test_a_request_for_help_gets_the_models_answer_and_no_offer(start_chat, model, ada):
    await load_encoder(start_chat)
    model.script("Here is a draft.", "Good luck.")
    await ada.ask("I need to write a speech by friday, can you help?", containing="Here is a draft.")
    await ada.ask("I'll send the deck tomorrow", containing="File this promise?")
    assert len(ada.dms("File this")) == 1


async def test_a_model_reschedules_filters_and_searches(bot, model, ada):
    await ada.command("/hyperactive promise send the budget in 30 days")
    await ada.command("/hyperactive promise call Dana in 40 days")
    await use(model, ada, ("ha_reschedule", {"item": 2, "when": "tomorrow"}))
    due, found = await use(
        model, ada, ("ha_filter", {"only": "tomorrow"}), ("ha_search", {"words": "budgets"})
    )
    assert ("Dana" in due, "budget" in due) == (True, False)
    assert ("Dana" in found, "the budget" in found) == (False, True)


async def test_a_correction_mends_the_time_or_the_title_just_shown(start_bot, sandbox, ada):
    go_to_next_tuesday(sandbox, 9)
    await start_bot()
    await ada.ask("remind me to call Tom at 4")
    assert "17:00" in (await ada.ask("sorry 5 not 4", containing="edited")).text
    assert "Thu" in (await ada.ask("not today, thursday", containing="edited")).text
    offer = await ada.ask("not tom, tim", containing="Rename this to “Call Tim”?")
    assert "Call Tim" in (await ada.tap(offer, "Rename")).text


async def test_a_correction_of_another_number_is_only_offered(start_bot, sandbox, ada):
    go_to_next_tuesday(sandbox, 9)
    await start_bot()
    await ada.ask("remind me to call Tom at 4")
    await ada.ask("2 not 1", containing="Move this to")
    assert "16:00" in (await ada.command("/hyperactive show 1")).text


@pytest.mark.encoder
async def test_no_pings_after_an_hour_holds_a_reminder_and_leaves_work_hours(start_bot, sandbox, ada):
    go_to_next_tuesday(sandbox, 9)
    await load_encoder(start_bot)
    await ada.ask("my hours are 8 to 4")
    saved = await ada.ask("dont ping me after 6pm", containing="Quiet 18:00-07:00")
    assert "Work hours 08:00-16:00" in saved.text
    assert "remind you then" not in (await ada.command("/hyperactive promise call Al today 8pm")).text
    await ada.ask("no reminders before 8", containing="Quiet 18:00-08:00")
