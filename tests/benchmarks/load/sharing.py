"""One person's wait for an answer, alone and beside another's 128 slow mentions or 30 large panels."""

import asyncio
import statistics
import time

from tests.benchmarks.figures import show
from tests.support.company import company
from tests.support.model_server import ModelServer, Reply
from tests.support.panel_models import PanelModels
from tests.support.workspace import GENERAL, eventually

ANSWER_SECONDS = 0.5
SLOW_SECONDS = 10
MENTIONS, PANELS = 128, 30
ROUNDS = 7
PAUSE_SECONDS = 2.4
"""Between questions, so that they span the end of a wave of slow calls."""
LARGE = " ".join(f"--seat s{n}" for n in range(12)) + " --lineup model-a,model-b,model-c,model-d"


async def mention(user):
    for n in range(MENTIONS):
        await user.say(f"@Cellbot count to {n}", channel=GENERAL)


async def start_panels(user):
    for n in range(PANELS):
        await user.command(f"/storm Ship {n}? {LARGE}", channel=GENERAL, wait=False)

    def asking():
        return [each for each in user.messages(GENERAL) if "Run the panel" in each.buttons]

    await eventually(lambda: len(asking()) == PANELS, timeout=120)
    for panel in asking():
        await user.tap(panel, "Run the panel", wait=False)


async def wait_of(user, channel):
    started = time.perf_counter()
    said = await user.say("@Cellbot ping", channel=channel)
    thread = said if channel else None
    await user.wait_for_message("Pong", channel=said.channel, thread=thread, after=said, timeout=120)
    return time.perf_counter() - started


async def waits_of(user):
    """In the DM, and in the channel that the other person is filling."""
    waits = {None: [], GENERAL: []}
    for _ in range(ROUNDS):
        for channel, seconds in waits.items():
            seconds.append(await wait_of(user, channel))
            await asyncio.sleep(PAUSE_SECONDS / 2)
    return waits


async def compare(what, load, limits):
    """Two bots, one idle and one loaded, are asked together, so that the machine's own load falls on both."""
    async with (
        company(rate_limits=limits) as idle,
        company(rate_limits=limits) as loaded,
        ModelServer() as server,
    ):
        models = PanelModels(server)
        models.delay, as_panel = SLOW_SECONDS, server.respond

        def respond(request):
            if "tools" not in request.body:
                return as_panel(request)
            is_ping = "ping" in str(request.messages[-1])
            return Reply("Pong.", delay=ANSWER_SECONDS) if is_ping else Reply("Done.", delay=SLOW_SECONDS)

        server.respond = respond
        settings = models.settings() | {"daily_model_calls": 10_000, "slack": {"pace": limits}}
        (lone,), (busy, other) = idle.hire(1), loaded.hire(2)
        await asyncio.gather(idle.start_bot(**settings), loaded.start_bot(**settings))
        await asyncio.gather(wait_of(lone, None), wait_of(other, None))
        await load(busy)
        alone, beside = await asyncio.gather(waits_of(lone), waits_of(other))
        for channel, waits in beside.items():
            usual, median = statistics.median(alone[channel]), statistics.median(waits)
            place = f"{what}: {'channel' if channel else 'DM'}"
            show(
                f"{place} (alone {usual:.2f} s, worst {max(alone[channel]):.2f})",
                f"{median:.2f} s, worst {max(waits):.2f}",
                "within 2 times",
                median <= 2 * usual,
            )


async def measure():
    for limits in (False, True):
        print(f"  Slack's limits {'on' if limits else 'off'}, median of {ROUNDS}", flush=True)
        await compare(f"{MENTIONS} mentions", mention, limits)
        await compare(f"{PANELS} panels", start_panels, limits)
