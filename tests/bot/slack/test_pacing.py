import asyncio
from types import SimpleNamespace

import pytest

from bot.slack.api import pacing
from bot.slack.api.pacing import POST, UPDATE, Pacer
from bot.slack.settings import SlackSettings


@pytest.fixture(autouse=True)
def _still_clock(monkeypatch):
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: 1000.0))


@pytest.mark.parametrize(("replicas", "most"), [(1, 50), (3, 17)])
def test_no_minute_holds_more_calls_than_this_process_may_make(replicas, most):
    pacer = Pacer(SlackSettings(replicas=replicas))
    turns = [pacer.reserve(UPDATE, None) for _ in range(200)]
    assert most - 2 <= max(sum(start <= turn < start + 60 for turn in turns) for start in turns) <= most


def test_a_busy_channel_holds_up_no_other():
    pacer = Pacer(SlackSettings())
    busy = [pacer.reserve(POST, "C1") for _ in range(6)]
    assert busy[-1] >= 4
    assert pacer.reserve(POST, "C2") == 0


def test_free_turns_are_those_that_need_no_wait():
    pacer = Pacer(SlackSettings())
    free = pacer.free_turns(UPDATE, 100)
    assert [pacer.reserve(UPDATE, None) > 1e-6 for _ in range(free + 1)] == [False] * free + [True]


@pytest.mark.parametrize("pace", [True, False])
def test_retry_after_is_obeyed_even_without_pacing(pace):
    pacer = Pacer(SlackSettings(pace=pace))
    pacer.pause(POST, 7)
    assert pacer.wait(POST) == pytest.approx(7)
    assert pacer.free_turns(POST, 10) == 0


@pytest.mark.parametrize("method", pacing.CALLS_PER_MINUTE)
async def test_a_person_never_waits_behind_background_calls(method):
    pacer = Pacer(SlackSettings())

    async def background_call():
        await pacer.until_spare(method)
        pacer.reserve(method, None)

    calls = [asyncio.create_task(background_call()) for _ in range(200)]
    await asyncio.sleep(0.01)
    assert any(call.done() for call in calls)
    assert pacer.reserve(method, None) == pytest.approx(0)
    for call in calls:
        call.cancel()
