"""`/hyperactive` for a person with 5,000 items and with 50, from the command to its visible reply."""

import asyncio
import time
from datetime import timedelta
from functools import partial
from statistics import median

from cells.hyperactive.cards import asking
from cells.hyperactive.items import filing
from cells.hyperactive.vocabulary import Horizon
from tests.benchmarks.figures import show
from tests.support.company import company, on_day, watch_messages

ROUNDS = 200


def file_items(ctx, count):
    for n in range(count // 5):
        later = on_day(ctx.now + timedelta(days=2 + n % 300))
        goal = filing.file_goal(ctx, f"Goal {n}", Horizon.QUARTER).item.number
        filing.file_promise(ctx, f"Promise {n}", due=later, goal=goal)
        filing.file_follow_up(ctx, f"Follow-up {n}", later, goal=goal)
        filing.file_decision(ctx, f"Decision {n}", revisit=later, goal=goal)
        asking.file_card(ctx, f"Card {n}?", goal=goal)


async def measure():
    async with company() as firm:
        light, heavy = firm.hire(2)
        firm.file(light, partial(file_items, count=50))
        firm.file(heavy, partial(file_items, count=5000))
        replies = asyncio.Queue()
        watch_messages(firm.sandbox, lambda message: message.only_for and replies.put_nowait(message))
        await firm.start_bot()

        async def reply_time(user):
            started = time.perf_counter()
            await user.command("/hyperactive", wait=False)
            assert "Promise" in (await replies.get()).blocks_json
            return time.perf_counter() - started

        rounds = [(await reply_time(light), await reply_time(heavy)) for _ in range(ROUNDS)]
    few, many = (median(seconds) for seconds in zip(*rounds, strict=True))
    show("50 items", f"{few * 1000:.1f} ms")
    show("5,000 items", f"{many * 1000:.1f} ms")
    show("ratio", f"{many / few:.2f}", "within 3 times", many <= 3 * few)
