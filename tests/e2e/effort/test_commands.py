import pytest

from cells.effortless.choice import Picker
from cells.kit.effort import Effort


async def test_think_holds_for_one_person_until_auto(start_judged, ada, ben):
    bot = await start_judged({"effort_ceiling": "xhigh"})
    reply = await ada.command("/think MAX")
    assert reply.is_ephemeral
    assert "ceiling is xhigh" in reply.text
    assert (await bot.take(ada, "hello")).effort is Effort.XHIGH
    assert (await bot.take(ben, "hello")).picker is Picker.EFFORTLESS

    await ada.tap(reply, "Low")
    assert (await bot.take(ada, "hello")).effort is Effort.LOW
    await ada.command("/think auto")
    assert (await bot.take(ada, "hello")).picker is Picker.EFFORTLESS


async def test_effortless_shows_a_person_their_last_fifty_verdicts_as_text(start_judged, jev, ada, ben):
    bot = await start_judged()
    jev.status = 500
    for number in range(52):
        await bot.take(ada, f"task {number:02} <!channel> {'&' * 60}")
    await ada.command("/effortless")
    await ada.wait_for_message("task 02")
    shown = "\n".join(each.text for each in ada.messages())
    assert [number for number in range(52) if f"task {number:02}" in shown] == list(range(2, 52))
    await ada.wait_for_message("And 2 more")
    assert not any(each.pings_everyone or not each.is_ephemeral for each in ada.messages())
    assert "No verdicts yet" in (await ben.command("/effortless")).text


async def test_status_says_what_goes_to_whom_and_test_asks_every_judge(start_judged, jev, chat_judge, ada):
    await start_judged({"fallback_backend": "local", "local_base_url": chat_judge.url})
    status = (await ada.command("/effortless status")).text
    assert f"jev at {jev.origin.removeprefix('http://')} is sent your message" in status
    assert "The embedded model is off" in status
    assert jev.requests == []

    test = (await ada.command("/effortless test")).text
    assert "(jev, 90% sure)" in test
    assert "(local, 70% sure)" in test


async def test_probe_changes_nothing_and_choose_picks_by_hand(start_judged, jev, ada):
    bot = await start_judged({"enabled": False})
    assert "(jev, 90% sure)" in (await ada.command("/adaptive probe “rewrite the scheduler”")).text
    assert jev.requests[0].body["state"] == "rewrite the scheduler"
    assert (await bot.take(ada, "hello")).effort is None

    await ada.command("/adaptive choose rewrite the scheduler")
    choice = await bot.take(ada, "hello")
    assert (choice.effort, choice.picker, choice.judge) == (Effort.HIGH, Picker.HAND, "jev")

    jev.status = 500
    refusal = (await ada.command("/adaptive choose rename a thing")).text
    assert "Nothing has changed" in refusal
    assert "rename a thing" in refusal
    assert (await bot.take(ada, "hello")).effort is Effort.HIGH


async def test_a_mode_is_one_persons_own(start_judged, ada, ben):
    await start_judged()
    status = await ada.command("/adaptive mode Always")
    assert "every task is scored" in status.text
    assert "first task" in (await ada.tap(status, "Once")).text
    assert "nothing is scored" in (await ben.command("/adaptive")).text
    assert "nothing is scored" in (await ada.command("/adaptive mode default")).text


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("/think hgih", "/think high"),
        ("/effortless tset", "/effortless test"),
        ("/adaptive mode alwys", "Did you mean always"),
        ("/adaptive probe", "Give me a task"),
    ],
)
async def test_a_slip_gets_a_hint_and_is_given_back(start_judged, jev, ada, typed, hint):
    await start_judged()
    reply = await ada.command(typed)
    assert hint in reply.text
    assert typed in reply.text
    assert jev.requests == []
