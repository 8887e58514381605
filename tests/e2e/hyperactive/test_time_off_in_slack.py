from datetime import timedelta

import pytest

from tests.support.hyperactive import MONDAY, Days
from tests.support.waiting import eventually


@pytest.fixture
async def days(workspace, start_bot):
    workspace.clock.move_to(MONDAY)
    return Days(workspace, await start_bot())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("ooo thursday and friday", "Time off: Thu 14 Jan to Fri 15 Jan."),
        ("pause jan 20 to jan 22", "Time off: Wed 20 Jan to Fri 22 Jan."),
        ("away through tuesday", "Time off: Mon 11 Jan to Tue 12 Jan."),
        ("away for 2 hours", "Paused until"),
        ("pause friday", "Paused until"),
    ],
)
async def test_time_off_is_confirmed_shown_and_undone(ada, days, typed, shown):
    confirmed = await ada.command(f"/hyperactive {typed}")
    assert shown in confirmed.text
    assert shown in (await ada.command("/hyperactive")).text
    await ada.tap(confirmed, "Undo")
    assert shown not in (await ada.command("/hyperactive")).text


async def test_one_dm_says_what_waited(ada, days):
    await ada.command("/hyperactive promise send the deck tomorrow")
    await ada.command("/hyperactive promise call Sam wednesday 3pm")
    confirmed = await ada.command("/hyperactive away through wednesday")
    assert "2 promises will come due while you are away: #1 send the deck, #2 call Sam" in confirmed.text
    await days.go_by(timedelta(days=3, hours=6))
    (dm,) = ada.dms()
    assert "*Welcome back.* 2 things waited for you." in dm.text


async def test_a_slack_status_holds_a_card_until_it_expires(ada, days):
    ada.change(status_text="Vacationing", status_expiration=int((MONDAY + timedelta(days=2)).timestamp()))
    await ada.command("/hyperactive ask Use the blue theme?")
    assert "Your Slack status says" in (await ada.command("/hyperactive")).text
    await days.go_by(timedelta(days=1, hours=20))
    assert ada.dms() == []
    await days.go_by(timedelta(hours=10))
    await eventually(lambda: ada.dms("Welcome back"))


@pytest.mark.parametrize(
    ("locale", "tz", "shown"),
    [
        ("en-GB", "Europe/London", "Jul"),
        ("en-US", "America/Chicago", "Apr"),
        ("en-US", "Europe/Berlin", None),
    ],
)
async def test_a_slashed_date_follows_the_slack_locale(ada, days, locale, tz, shown):
    ada.change(locale=locale, tz=tz, announce=False)
    answer = await ada.command("/hyperactive promise send the deck by 4/7")
    assert (shown or "ambiguous") in answer.text


async def test_a_repeat_shows_its_end(ada, days):
    answer = await ada.command("/hyperactive promise water the plants every friday until march 1")
    assert "every Friday at 09:00 until 1 Mar 2027" in answer.text


async def test_holidays_are_set_in_the_settings_form(ada, days):
    await ada.command("/hyperactive settings")
    await ada.submit({"Public holidays": "Narnia"})
    assert "Narnia" in str(ada.modal.errors)
    await ada.submit({"Public holidays": "germany"})
    await ada.command("/hyperactive promise send the deck friday")
    assert "Holidays of DE" in (await ada.command("/hyperactive")).text


async def test_resume_says_which_days_off_it_cancelled(ada, days):
    await ada.command("/hyperactive ooo today")
    assert "I cancelled your time off: Mon 11 Jan." in (await ada.command("/hyperactive resume")).text


async def test_time_off_that_is_ahead_is_cancelled_only_by_its_name(ada, days):
    await ada.command("/hyperactive ooo feb 8 to feb 12")
    taken = await ada.command("/hyperactive ooo thursday and friday")
    assert "After Fri 15 Jan, you are back" in taken.text
    assert "Mon 18 Jan" in taken.text
    assert "I kept it" in (await ada.command("/hyperactive resume")).text
    listed = await ada.command("/hyperactive")
    assert "Resume" not in listed.buttons
    await ada.tap(listed, "Cancel Thu 14 Jan to Fri 15 Jan")
    assert "I cancelled your time off: Thu 14 Jan to Fri 15 Jan." in listed.text
    assert "Time off: Mon 8 Feb to Fri 12 Feb." in listed.text
