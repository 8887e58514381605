"""100 ordinary messages a second in a watched channel, with the embedded model loaded."""

import asyncio
import random
import time

import psutil

from bot.sandbox.wire import TEAM_ID
from cells.hyperactive.noticing.limits import set_watched
from storage.tables import metadata
from tests.benchmarks.figures import percentile, show
from tests.benchmarks.load import baselines
from tests.support.bot import environment_for
from tests.support.company import company
from tests.support.workspace import GENERAL, Workspace
from training.corpus import messages

RATE = 100
SECONDS = 15
NAMING_A_DAY = ("I'll be out tomorrow", "Sam will send it on Friday", "I pushed a fix today")


async def chatter(sandbox, people):
    """One message in five names a day, and so costs a reading by the encoder. Gives the p99 of the acks."""
    chance, plain, began = random.Random(0), messages("no-skill"), time.perf_counter()
    sandbox.log.acks.clear()
    for n in range(RATE * SECONDS):
        await asyncio.sleep(began + n / RATE - time.perf_counter())
        await people[n % len(people)].say(chance.choice(plain if n % 5 else NAMING_A_DAY), channel=GENERAL)
    await asyncio.sleep(3)
    return percentile([ack.seconds for ack in sandbox.log.acks], 0.99)


def all_rows(database):
    with database.transaction() as session:
        return [session.connection().execute(table.select()).all() for table in metadata.sorted_tables]


async def measure():
    async with company() as firm:
        process = await baselines.launch(baselines.only_acknowledge, environment_for(firm.sandbox))
        await Workspace(firm.sandbox).connected()
        bare = await chatter(firm.sandbox, firm.hire(50))
        process.kill()
        await process.wait()
    async with company() as firm:
        people = firm.hire(50)
        with firm.database.transaction() as session:
            set_watched(session, TEAM_ID, GENERAL, True)
        bot = await firm.start_bot(embedded={"enabled": True})
        while not any("Track it" in each.buttons for each in people[0].messages(GENERAL)):
            await people[0].say("I'll send the deck tomorrow", channel=GENERAL)  # until the model has loaded
            await asyncio.sleep(2)
        before = all_rows(firm.database)
        p99, allowed = await chatter(firm.sandbox, people), max(3 * bare, 0.05)
        untouched = all_rows(firm.database) == before
        megabytes = psutil.Process(bot.process.pid).memory_info().rss / 1e6
    show("bare slack-bolt: acknowledgement, p99", f"{bare * 1000:.1f} ms")
    show(
        "Cellbot: acknowledgement, p99",
        f"{p99 * 1000:.1f} ms",
        f"within {allowed * 1000:.0f} ms",
        p99 <= allowed,
    )
    show("the database's rows", "unchanged" if untouched else "changed", "unchanged", untouched)
    show("memory", f"{megabytes:.0f} MB", "under 450 MB", megabytes < 450)
