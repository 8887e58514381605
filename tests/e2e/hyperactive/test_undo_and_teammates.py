from datetime import timedelta

import pytest

from tests.support.hyperactive import MONDAY, Days
from tests.support.waiting import eventually


@pytest.fixture(autouse=True)
async def days(workspace, start_bot):
    workspace.clock.move_to(MONDAY)
    return Days(workspace, await start_bot(hyperactive={"work_hours": "", "quiet_hours": ""}))


async def test_undo_stops_at_an_answered_question_and_redo_restores_what_it_takes(ada, ben):
    await ada.command("/hyperactive promise file the tax return on friday")
    await ada.command("/hyperactive ask @ben Lunch?")
    await ben.tap(await ben.wait_for_dm("Lunch?"), "Yes")
    assert "can't be undone" in (await ada.command("/hyperactive undo")).text
    undone = await ada.command("/hyperactive undo 1")
    assert "Taken back" in undone.text
    await ada.tap(undone, "Redo")
    assert "tax return" in (await ada.command("/hyperactive")).text


async def test_an_undone_pause_is_redone_by_a_tap(ada):
    await ada.command("/hyperactive pause")
    undone = await ada.command("/hyperactive undo")
    await ada.tap(undone, "Redo")
    assert "Paused until" in undone.text


async def test_an_edited_question_is_asked_afresh_and_an_answer_to_the_old_one_is_not_taken(ada, ben, days):
    asked = await ada.command("/hyperactive ask @ben Lunch?")
    old = await ben.wait_for_dm("Lunch?")
    await days.settled()
    await ada.tap(asked, "Edit")
    await ada.submit({"What's the question?": "Dinner?"})
    await days.go_by(timedelta(minutes=6))
    new = await ben.wait_for_dm("Dinner?")
    assert "changed the question" in new.text
    await ben.tap(old, "Yes", wait=False)
    await eventually(lambda: any("didn't record that answer" in shown.text for shown in ben.messages()))
    assert "Dinner?" in old.text
    assert "changed the question" in old.text
    await ben.tap(new, "No")
    assert "Dinner?" in (await ada.wait_for_dm("answered *No*")).text
