"""The effort that a person is told of is the one that the model is sent, for as long as they were told."""

import pytest

from cells.effortless.choice import Picker
from cells.kit.effort import Effort
from tests.support.model_server import ModelServer

COMMANDS = ["/think high", "/think", "/effortless", "/effortless status", "/effortless test", "/adaptive"]


async def test_each_command_says_that_the_model_is_sent_no_effort(start_bot, jev, ada):
    async with ModelServer() as model:
        await start_bot(model="alpha/a", providers={"alpha": model.provider()})
        for typed in [*COMMANDS, "/adaptive choose rewrite the scheduler"]:
            reply = (await ada.command(typed)).text
            assert "alpha/a is sent no effort" in reply
            assert "effort_carrier" not in reply
            assert "I'll think at" not in reply


async def test_think_names_the_rung_that_is_sent(start_bot, ada):
    async with ModelServer() as model:
        await start_bot(
            model="alpha/a", providers={"alpha": model.provider(effort_carrier="reasoning_effort")}
        )
        assert "is sent *high*, its nearest to max" in (await ada.command("/think max")).text
        plain = (await ada.command("/think high")).text
        assert "I'll think at *high*" in plain
        assert ":warning:" not in plain


async def test_with_effortless_off_a_level_lasts_one_message(start_judged, ada):
    bot = await start_judged({"enabled": False})
    assert (await bot.take(ada, "max effort: why?")).effort is Effort.MAX
    assert (await bot.take(ada, "What day is it?")).picker is Picker.MODEL_DEFAULT
    await bot.turn(ada, "What day is it?").think_harder(Effort.HIGH)
    assert (await bot.take(ada, "And the month?")).picker is Picker.MODEL_DEFAULT


@pytest.mark.parametrize("enabled", [False, True])
@pytest.mark.parametrize("message", ["What day is it?", "ok, go"])
async def test_think_auto_ends_a_pick_though_no_judge_is_sure(start_judged, jev, ada, enabled, message):
    bot = await start_judged({"enabled": enabled})
    jev.confidence = 0.2
    await ada.command("/think high")
    assert (await bot.take(ada, "Why?")).effort is Effort.HIGH
    await ada.command("/think auto")
    assert (await bot.take(ada, message)).picker is Picker.MODEL_DEFAULT
