import asyncio
import threading

from bot.slack.api.pacing import POST, UPDATE, Pacer
from bot.slack.settings import SlackSettings
from cells.kit.slots import working_for
from storage.threads import SharedThreads


async def test_a_newcomer_waits_for_one_unit_of_a_backlog():
    threads, gate, order = SharedThreads(1, "test"), threading.Event(), []

    async def work(name):
        with working_for(("T", name)):
            await threads.run(lambda: gate.wait(30) and order.append(name))

    all_work = asyncio.gather(*map(work, ["ada"] * 5 + ["ben"]))
    await asyncio.sleep(0)
    gate.set()
    await all_work
    threads.shutdown()
    assert order == ["ada", "ben", "ada", "ada", "ada", "ada"]


def test_a_backlog_leaves_turns_at_slack_free():
    pacer = Pacer(SlackSettings())
    while pacer.spare_turns(UPDATE):
        pacer.reserve(UPDATE, None)
    assert pacer.wait(UPDATE) == 0
    for channel in ("C1", "D1"):
        pacer.reserve(POST, channel)
    assert pacer.crowded_channels() == {"C1"}


def test_the_only_turn_is_not_kept_from_a_backlog():
    assert Pacer(SlackSettings(replicas=10)).spare_turns(UPDATE) == 1
