"""A message that is drawn later says what is so by then."""

from datetime import timedelta

import pytest

from tests.support.hyperactive import Days


@pytest.fixture
async def days(start_bot, workspace):
    return Days(workspace, await start_bot())


async def test_what_is_overdue_is_no_longer_coming_up(days, ada):
    await ada.command("/hyperactive promise send the deck at 3pm")
    await days.go_by(timedelta(hours=4, minutes=1))
    heads_up = await ada.wait_for_dm("Coming up")
    await days.go_by(timedelta(hours=3))
    await ada.tap(heads_up, "More…")
    assert ("Overdue" in heads_up.text, "Coming up" in heads_up.text) == (True, False)


async def test_it_is_no_longer_time_to_chase_what_was_moved(days, ada):
    await ada.command("/hyperactive wait the lease --chase 11am")
    await days.go_by(timedelta(hours=2))
    chase = await ada.wait_for_dm("Time to chase")
    await ada.command("/hyperactive reschedule 1 friday")
    await ada.tap(chase, "More…")
    assert ("Fri 15 Jan" in chase.text, "Time to chase" in chase.text) == (True, False)


async def test_a_request_with_a_new_date_is_no_longer_late(days, ada, ben):
    await ada.command("/hyperactive request @ben update the runbook by 11am")
    await ben.command("/hyperactive accept 1")
    await days.go_by(timedelta(hours=4))
    late = await ada.wait_for_dm("This is *late*")
    await ben.command("/hyperactive reschedule 1 friday")
    await ada.tap(late, "More…")
    assert ("Fri 15 Jan" in late.text, "*late*" in late.text) == (True, False)


async def test_a_snooze_that_has_ended_is_not_shown(days, ada):
    await ada.command("/hyperactive promise send the deck")
    assert "Snoozed until" in (await ada.command("/hyperactive snooze 1 in 2 hours")).text
    await ada.command("/hyperactive pause")
    await days.go_by(timedelta(days=1))
    assert "Snoozed" not in (await ada.command("/hyperactive show 1")).text
