import asyncio
from datetime import timedelta

from bot.effort.wording import quiet_line
from cells.effortless.choice import Picker
from cells.kit.effort import Effort
from tests.support.workspace import eventually

OFF = {"enabled": False}
COMMON = (Effort.LOW, Effort.MEDIUM, Effort.HIGH)


async def test_a_turn_is_judged_once_even_across_a_restart(start_judged, jev, ada):
    bot = await start_judged()
    first = await bot.take(ada, "Why does it deadlock?", key="1.1")
    await bot.stop()
    jev.effort = "low"
    assert await (await start_judged()).take(ada, "Why does it deadlock?", key="1.1") == first
    assert len(jev.requests) == 1
    assert quiet_line(first) == "Effort: high · picked by effortless (jev, 90% sure)"


async def test_a_follow_up_keeps_the_effort_of_its_own_conversation(start_judged, jev, ada, ben):
    bot = await start_judged()
    await bot.take(ada, "Why does it deadlock?")
    jev.effort = "low"
    assert (await bot.take(ada, "ok, go")).effort is Effort.HIGH
    assert (await bot.take(ada, "ok, go", thread_ts="1.2")).effort is Effort.LOW
    assert (await bot.take(ben, "ok, go")).effort is Effort.LOW


async def test_a_failed_judge_keeps_the_effort_and_is_named(start_judged, jev, ada):
    bot = await start_judged()
    await bot.take(ada, "max effort")
    jev.status = 500
    assert quiet_line(await bot.take(ada, "And then what happens?"), COMMON) == (
        "Effort: high (this model's nearest to max) · kept from the turn before"
        " · jev is busy or down (HTTP 500); embedded is not ready"
    )


async def test_adaptive_runs_beside_the_turn_on_the_task_alone(start_judged, jev, ada, workspace):
    bot = await start_judged(OFF, {"mode": "once"})
    jev.hang()
    first = await asyncio.wait_for(bot.take(ada, "Rewrite the scheduler"), 20)
    assert first.picker is Picker.MODEL_DEFAULT
    jev.hold.set()
    assert (await ada.wait_for_message("adaptive picked high effort (jev, 90% sure)")).is_ephemeral

    second = await bot.take(ada, "Now the tests")
    assert (second.effort, second.picker, second.judge) == (Effort.HIGH, Picker.ADAPTIVE, "jev")
    (request,) = jev.requests
    assert request.body["state"] == "Rewrite the scheduler"
    assert b"what was said before" not in request.raw

    await bot.take(ada, "effort: low")
    workspace.clock.advance(timedelta(hours=8))
    next_day = await bot.take(ada, "Something new")
    assert (next_day.effort, next_day.picker) == (Effort.HIGH, Picker.ADAPTIVE_DEFAULT)
    await jev.wait_for_requests(2)


async def test_adaptive_says_when_its_judge_fails(start_judged, jev, ada):
    bot = await start_judged(OFF, {"mode": "always"})
    jev.status = 401
    await bot.take(ada, "Rewrite the scheduler")
    await ada.wait_for_message("adaptive left the effort as it was: jev refused the key")
    assert (await bot.take(ada, "And the tests")).effort is None


async def test_without_notify_the_pick_lands_in_silence(start_judged, jev, ada, workspace):
    bot = await start_judged(OFF, {"mode": "once", "notify": False})
    await bot.take(ada, "Rewrite the scheduler")
    await jev.wait_for_requests(1)
    await bot.stop()
    await start_judged(OFF)
    assert "Picked high" in (await ada.command("/adaptive history")).text
    assert not workspace.log.calls_to("chat.postEphemeral")


async def test_repeated_tool_errors_raise_the_next_turn(start_judged, jev, ada):
    bot = await start_judged(OFF, {"mode": "once"})
    jev.effort = "low"
    turn = bot.turn(ada, "File these")
    await turn.choose()
    await eventually(ada.messages)
    await turn.tools_ran(Effort.LOW, errors=2)
    await ada.wait_for_message("raised the effort to medium")
    assert (await bot.take(ada, "Try the other one")).effort is Effort.MEDIUM


async def test_think_harder_climbs_the_models_rungs_up_to_the_ceiling(start_judged, ada):
    bot = await start_judged({"effort_ceiling": "xhigh"})
    above = bot.rung_above
    assert above(Effort.MINIMAL, COMMON) is Effort.MEDIUM
    assert above(Effort.LOW, (Effort.LOW, Effort.HIGH)) is above(None, COMMON) is Effort.HIGH
    assert [above(Effort.HIGH, COMMON), above(Effort.XHIGH), above(Effort.LOW, ())] == [None] * 3
    await bot.turn(ada, "Why?").think_harder(Effort.XHIGH)
    assert (await bot.take(ada, "go on")).effort is Effort.XHIGH
