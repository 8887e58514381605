"""One person's DMs while another, who has 1,000 requests, is forgotten from a database of some size."""

import asyncio
import time
from itertools import count
from statistics import median

from cells.hyperactive.items import filing
from cells.hyperactive.shared.requests import file_request
from tests.benchmarks.figures import show
from tests.support.company import company, watch_messages

ASKED, REQUESTS_EACH = 50, 20
BYSTANDERS, ITEMS_EACH = 1000, 20
ALONE = 30
PAUSE_SECONDS = 0.15


def ask(ctx, teammates):
    for teammate in teammates:
        for n in range(REQUESTS_EACH):
            file_request(ctx, teammate.id, f"Send the okapi report {n}")


async def measure():
    async with company() as firm:
        leaver, other, *asked = firm.hire(2 + ASKED)
        first, *bystanders = firm.hire(BYSTANDERS, "b")
        firm.file(first, lambda ctx: [filing.file_promise(ctx, f"Task {n}") for n in range(ITEMS_EACH)])
        firm.copy_items(first, bystanders)
        firm.file(leaver, lambda ctx: ask(ctx, asked))
        replies, numbers, delivery = asyncio.Queue(), count(), firm.sandbox.delivery
        watch_messages(firm.sandbox, lambda each: each.channel == other.dm and replies.put_nowait(each))
        await firm.start_bot(embedded={"enabled": True})
        await asked[-1].wait_for_dm("okapi", timeout=120)
        send, acknowledgements = delivery.send, []

        async def timed_send(*arguments, **options):
            started = time.perf_counter()
            try:
                return await send(*arguments, **options)
            finally:
                acknowledgements.append(time.perf_counter() - started)

        async def wait_for_an_answer():
            await asyncio.sleep(PAUSE_SECONDS)
            while not replies.empty():  # An answer in two messages would pass for the next one.
                replies.get_nowait()
            started = time.perf_counter()
            await other.say(f"remind me tomorrow at 9 to call supplier {next(numbers)}")
            while (await replies.get()).user == other.id:
                pass
            return time.perf_counter() - started

        alone = [await wait_for_an_answer() for _ in range(2 * ALONE)][ALONE:]
        question = await leaver.command("/hyperactive forget")
        delivery.send, beside, began = timed_send, [], time.perf_counter()
        await leaver.tap(question, "Delete everything", wait=False)
        while "deleted everything" not in question.text:
            beside.append(await wait_for_an_answer())
        seconds, files = time.perf_counter() - began, list(firm.folder.glob("*.db*"))
        megabytes = sum(file.stat().st_size for file in files) / 1e6
        is_erased = not any(b"okapi" in file.read_bytes() for file in files)
        alone += [await wait_for_an_answer() for _ in range(ALONE)]
    show(f"forgetting, in a database of {megabytes:.0f} MB", f"{seconds:.1f} s", "no trace left", is_erased)
    for name, pick in (("median", median), ("slowest", max)):
        figure = f"{pick(beside) * 1000:.0f} and {pick(alone) * 1000:.0f} ms"
        show(
            f"a DM's answer meanwhile and alone, {name}",
            figure,
            "within 2 times",
            pick(beside) <= 2 * pick(alone),
        )
    slowest = max(acknowledgements)
    show("slowest acknowledgement meanwhile", f"{slowest * 1000:.0f} ms", "within 3 s", slowest < 3)
