"""Statements in the DM whose meaning depends on what is on the list."""

import pytest

from tests.e2e.conversation.test_corrections import go_to_next_tuesday, load_encoder


@pytest.mark.encoder
async def test_a_deadline_moves_an_open_item_and_files_any_other(start_bot, sandbox, ada):
    go_to_next_tuesday(sandbox, 10)
    await load_encoder(start_bot)
    await ada.ask("remind me to sign the nda")
    await ada.ask("remind me to email legal")
    for text, number in [("nda needs to be done by tomorrow noon", 1), ("the legal one is due tmrw eod", 2)]:
        moved = await ada.tap(await ada.ask(text, containing="Move this"), "Move")
        assert f"#{number}* edited" in moved.text
        assert "Wed" in moved.text
    await ada.ask("the tax return is due friday", containing="File this promise?")


@pytest.mark.encoder
async def test_an_item_that_is_not_finished_after_all_is_reopened(start_bot, ada):
    await load_encoder(start_bot)
    await ada.ask("remind me to write the budget")
    await ada.ask("done 1")
    await ada.ask("remind me to call Al")
    assert "#1" not in (await ada.ask("the roof isnt finished")).text
    for text in ("#1 is not done yet", "budget isnt actually finished"):
        offer = await ada.ask(text, containing="Reopen this")
    assert "Write the budget" in (await ada.tap(offer, "Reopen")).text
    listed = (await ada.ask("list")).text
    assert "Write the budget" in listed
    assert "Call Al" in listed


async def test_hours_set_while_time_off_is_planned_are_said_to_be_saved(start_bot, sandbox, ada):
    await start_bot()
    go_to_next_tuesday(sandbox, 10)
    assert "Time off" in (await ada.command("/hyperactive away friday")).text
    saved = await ada.ask("my hours are 8 to 4", containing="Saved")
    assert "Time off" not in saved.text
