"""One person's command while another sends the costliest texts to parse, beside the same command alone."""

import asyncio
import statistics
import time
from collections import defaultdict

from tests.benchmarks.figures import percentile, show
from tests.support.company import company, watch_messages

ROUNDS = 60
AT_ONCE = 4
USUAL = "/hyperactive promise send the deck by Friday"
COSTLY = {
    "pause and 5,980 numbers": "/hyperactive pause " + "1 " * 5_980,
    "promise and 1,990 numbers": "/hyperactive promise " + "1 " * 1_990,
    "ooo and 5,980 numbers": "/hyperactive ooo " + "1 " * 5_980,
}


async def measure():
    async with company() as firm:
        await firm.start_bot()
        replies = defaultdict(asyncio.Queue)

        def on_message(message):
            if not message.text.startswith("You typed"):
                replies[message.only_for].put_nowait(message)

        async def seconds_for(user, command):
            started = time.perf_counter()
            await user.command(command, wait=False)
            await replies[user.id].get()
            return time.perf_counter() - started

        async def waits(user):
            seconds = []
            for _ in range(ROUNDS):
                seconds.append(await seconds_for(user, USUAL))
                await asyncio.sleep(0.05)
            return statistics.median(seconds), percentile(seconds, 0.95)

        async def keep_sending(user, command, is_over):
            while not is_over.is_set():
                await seconds_for(user, command)
                await asyncio.sleep(0.2)

        watch_messages(firm.sandbox, on_message)
        other, sender = firm.hire(2)
        await seconds_for(other, USUAL)
        alone = await waits(other)
        show("alone: median, p95", "{:.0f} ms, {:.0f} ms".format(*(1000 * each for each in alone)))
        for name, command in COSTLY.items():
            is_over = asyncio.Event()
            senders = [asyncio.create_task(keep_sending(sender, command, is_over)) for _ in range(AT_ONCE)]
            beside = await waits(other)
            is_over.set()
            await asyncio.gather(*senders)
            figure = "{:.0f} ms, {:.0f} ms".format(*(1000 * each for each in beside))
            show(f"beside {name}", figure, "median within twice", beside[0] <= 2 * alone[0])
