from datetime import timedelta

import pytest

from tests.support.hyperactive import Days
from tests.support.waiting import eventually


@pytest.fixture
async def days(workspace, start_bot):
    return Days(workspace, await start_bot())


async def four_overdue_and_one_due(ada, days):
    for task in ("send the deck", "book the room", "pay the rent", "call the bank"):
        await ada.command(f"/hyperactive promise {task} tomorrow")
    await ada.command("/hyperactive promise water the plants wednesday")
    await days.go_by(timedelta(days=2))
    return ada.dms()[-1]


async def test_overdue_promises_fold_into_one_line_that_moves_them_all_with_undo(ada, days):
    dm = await four_overdue_and_one_due(ada, days)
    assert (
        "4 promises still overdue" in dm.text and "*#1* send the deck" in dm.text and "and 1 more" in dm.text
    )
    assert dm.buttons_in_sight == ["Done", "Show them"]
    assert "call the bank" in (await ada.tap(dm, "Show them")).text
    assert "shared one line" in (await ada.command("/hyperactive why")).text

    stale = dm.frozen()
    await ada.tap(dm, "Next week", wait=False)
    moved = await ada.wait_for_message("Moved 4 items")
    await eventually(lambda: "dealt with the overdue promises" in dm.text)
    assert "water the plants" not in moved.text
    await ada.tap(stale, "Tomorrow", wait=False)
    await ada.wait_for_message("Those are no longer overdue")

    await ada.tap(moved, "Undo all")
    assert "·  4" in (await ada.command("/hyperactive list overdue")).text


async def test_an_old_line_moves_nothing_that_became_overdue_after_it(ada, days):
    dm = await four_overdue_and_one_due(ada, days)
    await days.go_by(timedelta(days=1))
    assert "5 promises still overdue" in ada.dms()[-1].text
    await ada.tap(dm, "Next week", wait=False)
    await ada.wait_for_message("Moved 4 items")
    assert "Moved 1 item" in (await ada.command("/hyperactive move-overdue friday")).text
    assert "No one-off promise is overdue" in (await ada.command("/hyperactive move-overdue friday")).text


async def test_a_starred_promise_keeps_its_row_and_a_tick_finishes_none_of_the_line(ada, days):
    for task in ("send the deck", "book the room", "pay the rent"):
        await ada.command(f"/hyperactive promise {task} tomorrow")
    await ada.command("/hyperactive star 3")
    await days.go_by(timedelta(days=2))
    dm = ada.dms()[-1]
    assert dm.text.index("⭐ *#3*") < dm.text.index("2 promises still overdue")
    ada.react(dm, "white_check_mark")
    await ada.wait_for_dm("finished none")


async def test_the_form_and_the_command_set_one_dm_a_day_and_hours_by_day(ada, days):
    await ada.command("/hyperactive settings")
    refused = await ada.submit({"Other hours on some days": "friday"})
    assert "days with hours" in refused.errors["Other hours on some days"]
    await ada.submit({"Other hours on some days": "fri 9-1", "Fewer DMs": ["One DM a day"]})
    await ada.wait_for_message("fri 09:00-13:00  ·  One DM a day")

    saved = await ada.command("/hyperactive settings --hours-by-day mon 10-4 --one-dm-a-day off")
    assert "mon 10:00-16:00, fri 09:00-13:00  ·  Quiet" in saved.text
    assert "one_dm_a_day" in (await ada.command("/hyperactive settings --one-dm-a-day perhaps")).text
