"""5,000 people due at once, beside bare `chat.postMessage` calls of the same messages."""

import json
import time
from datetime import timedelta
from statistics import median

from bot.sandbox.wire import BOT_USER_ID
from cells.hyperactive.items import filing
from cells.kit.clock import system_clock
from tests.benchmarks.figures import show
from tests.benchmarks.load import baselines
from tests.support.bot import environment_for
from tests.support.company import company, on_day, watch_messages
from tests.support.workspace import eventually

PEOPLE = 5000
LEAD = timedelta(seconds=12)
PACED_SECONDS = 150
ROUNDS = 3
BARE = (baselines.post_as_shipped, baselines.post_on_kept_connections)


async def start_morning(firm, **settings):
    """Everyone's promise falls due at one moment. Gives that moment, and the DMs to come."""
    first, *others = firm.hire(PEOPLE)
    bot = await firm.start_bot(**settings)
    due = system_clock() + LEAD
    firm.file(first, lambda ctx: filing.file_promise(ctx, "Send the deck", due=on_day(due), to="Sam"))
    firm.copy_items(first, others)
    sent = []
    watch_messages(firm.sandbox, lambda message: message.user == BOT_USER_ID and sent.append(message))
    assert system_clock() < due, "the items were stored too late"
    return bot, due.timestamp(), sent


async def bare_rate(baseline, sandbox, sent):
    messages = [
        {"channel": each.channel, "text": each.text, "blocks": each.blocks, "metadata": each.metadata}
        for each in sent
    ]
    process = await baselines.launch(baseline, environment_for(sandbox))
    seconds, _ = await process.communicate(json.dumps(messages).encode())
    return len(messages) / float(seconds)


async def one_morning():
    """Messages a second: Cellbot's, and each baseline's."""
    async with company() as firm:
        bot, due, sent = await start_morning(firm)
        await eventually(lambda: len(sent) >= PEOPLE, timeout=300)
        await bot.kill()
        assert len({message.channel for message in sent}) == len(sent) == PEOPLE
        seconds = float(sent[-1].ts) - due
        return PEOPLE / seconds, *[await bare_rate(each, firm.sandbox, sent[:PEOPLE]) for each in BARE]


async def measure_unlimited():
    rate, shipped, tuned = map(median, zip(*[await one_morning() for _ in range(ROUNDS)], strict=True))
    show("Cellbot, from the due time to the last DM", f"{rate:.0f} a second")
    share = rate / shipped
    show("bare slack-sdk", f"{shipped:.0f} a second: {share:.0%}", "half or better", share >= 0.5)
    show("the same, tuned to keep its connections alive", f"{tuned:.0f} a second: {rate / tuned:.0%}")


async def measure_paced():
    async with company(rate_limits=True) as firm:
        _, due, sent = await start_morning(firm, slack={"pace": True, "timeout_seconds": 10})
        await eventually(lambda: time.time() > due + PACED_SECONDS, timeout=2 * PACED_SECONDS)
        refused = len(firm.sandbox.log.refusals)
        last_minute = sum(float(message.ts) > time.time() - 60 for message in sent)
    show(f"limits on: calls refused in {PACED_SECONDS} s", f"{refused}", "no 429", refused == 0)
    minutes = PACED_SECONDS / 60 + (PEOPLE - len(sent)) / last_minute
    show(f"limits on: time to drain, at {last_minute} DMs a minute", f"{minutes:.1f} min")


async def measure():
    await measure_unlimited()
    await measure_paced()
