"""50 commands a second for a minute, while 10 panels run and 1,000 nudges go out."""

import asyncio
import time
from contextlib import suppress
from datetime import timedelta

from bot.sandbox.delivery import Unanswered
from cells.hyperactive.items import filing
from cells.kit.clock import system_clock
from tests.benchmarks.figures import percentile, show
from tests.benchmarks.load import baselines
from tests.support.bot import environment_for
from tests.support.company import company, on_day, watch_messages
from tests.support.model_server import ModelServer
from tests.support.panel_models import PanelModels
from tests.support.workspace import GENERAL, Workspace, eventually

RATE = 50
SECONDS = 60
TYPISTS = 500
PANELS = 10
NUDGES = 1000
CALL_SECONDS = 5
COMMANDS = (
    "/hyperactive promise send the deck by Friday",
    "/hyperactive",
    "/hyperactive goal week Ship the beta --follow-up tomorrow",
    "/hyperactive done 1",
    "/hyperactive decide use SQLite --revisit in a month",
    "/hyperactive",
)
PANEL = '/storm Should we ship? --seat "ops: deploys" --seat "support: the queue" --seat "law: risk"'


async def type_commands(sandbox, typists):
    """Gives the seconds to each acknowledgement, and to each visible reply."""
    acks, replies, typed_at = [], [], {}

    def on_message(message):
        if message.only_for in typed_at:
            replies.append(time.perf_counter() - typed_at.pop(message.only_for))

    async def type_one(user, command):
        typed_at[user.id] = started = time.perf_counter()
        with suppress(Unanswered):
            await user.command(command, wait=False)
        acks.append(time.perf_counter() - started)

    watch_messages(sandbox, on_message)
    began = time.perf_counter()
    async with asyncio.TaskGroup() as group:
        for n in range(RATE * SECONDS):
            await asyncio.sleep(began + n / RATE - time.perf_counter())
            # Each person types once in ten seconds, and each kind of command is spread over the minute.
            group.create_task(
                type_one(typists[n % TYPISTS], COMMANDS[(n // TYPISTS + n % TYPISTS) % len(COMMANDS)])
            )
    await asyncio.sleep(3)
    return acks, replies


async def keep_a_panel_running(user, head_start):
    await asyncio.sleep(head_start)
    while True:
        await user.command(PANEL, channel=GENERAL, wait=False)
        await asyncio.sleep(2 * CALL_SECONDS)


async def bare_acks():
    async with company() as firm:
        process = await baselines.launch(baselines.only_acknowledge, environment_for(firm.sandbox))
        await Workspace(firm.sandbox).connected()
        acks, _ = await type_commands(firm.sandbox, firm.hire(TYPISTS))
        process.kill()
        await process.wait()
    return acks


async def under_load():
    async with company() as firm, ModelServer() as models:
        PanelModels(models).delay = CALL_SECONDS
        typists, askers, (first, *others) = firm.hire(TYPISTS), firm.hire(PANELS, "a"), firm.hire(NUDGES, "n")
        due = system_clock() + timedelta(seconds=SECONDS * 2 / 3)
        firm.file(first, lambda ctx: filing.file_promise(ctx, "Send the deck", due=on_day(due)))
        firm.copy_items(first, others)
        await firm.start_bot(
            model="alpha/a",
            providers={"alpha": models.provider()},
            storm={"lineup": ["alpha/a", "alpha/b"]},
            embedded={"enabled": True},
        )
        panels = [asyncio.create_task(keep_a_panel_running(user, n)) for n, user in enumerate(askers)]
        await eventually(lambda: len(models.requests) >= 6 * PANELS, timeout=60)
        assert system_clock() < due, "the bot started too late"
        acks, replies = await type_commands(firm.sandbox, typists)
        for task in panels:
            task.cancel()
        show("meanwhile: nudges sent", f"{sum(len(user.dms()) for user in (first, *others)):,}")
        show(
            "meanwhile: verdicts", f"{sum('Adopt as decision' in m.buttons for m in first.messages(GENERAL))}"
        )
    return acks, replies


async def measure():
    bare = percentile(await bare_acks(), 0.99)
    acks, replies = await under_load()
    p99, allowed, count = percentile(acks, 0.99), 1.5 * bare, RATE * SECONDS
    in_a_second = sum(seconds <= 1 for seconds in replies) / count
    show("bare slack-bolt: acknowledgement, p99", f"{bare * 1000:.1f} ms")
    show(
        "Cellbot: acknowledgement, p99",
        f"{p99 * 1000:.1f} ms",
        "within 1.5 times",
        p99 <= allowed,
    )
    show("slowest acknowledgement", f"{max(acks) * 1000:.0f} ms", "none past 3 s", max(acks) < 3)
    show("visible replies", f"{len(replies):,} of {count:,}", "all", len(replies) == count)
    slow = percentile(replies, 0.99)
    show("Cellbot: visible reply, p99", f"{slow * 1000:.0f} ms", "within 10 times", slow <= 10 * bare)
    show("within a second", f"{in_a_second:.1%}", "99%", in_a_second >= 0.99)
