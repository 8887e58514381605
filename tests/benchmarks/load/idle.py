"""What a bot with nothing to do costs, and whether a named time is still kept."""

import asyncio
import time
from datetime import timedelta

import psutil
from sqlalchemy import event

from bot.app import running_bot
from cells.hyperactive.items import filing
from cells.kit.clock import system_clock
from tests.benchmarks.figures import show
from tests.benchmarks.load import baselines
from tests.support.bot import credentials_of, environment_for, settings_for_tests
from tests.support.company import ANY_HOUR, at_time, company

SECONDS = 30


async def share_of_a_core(*pids):
    def used():
        return [sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids]

    await asyncio.sleep(10)
    before = used()
    await asyncio.sleep(SECONDS)
    return [(after - start) / SECONDS for start, after in zip(before, used(), strict=True)]


async def statements_and_lateness(firm):
    (person,) = firm.hire(1)
    settings = settings_for_tests(database_url=firm.database_url, hyperactive=ANY_HOUR)
    async with running_bot(settings, credentials_of(firm.sandbox)) as bot:
        due = system_clock() + timedelta(seconds=14)
        firm.file(person, lambda ctx: filing.file_promise(ctx, "on the dot", due=at_time(due)))
        await asyncio.sleep(2)
        statements = []
        for engine in (bot.services.database.engine, bot.services.database.reading_engine):
            event.listen(engine, "before_cursor_execute", lambda *_: statements.append(None))
        await asyncio.sleep(10)
        rate = len(statements) / 10
        await person.wait_for_dm("on the dot")
        return rate, time.time() - due.timestamp()


async def measure():
    async with company() as firm, company() as other:
        bot = await firm.start_bot(agents={"port": 0})
        bare = await baselines.launch(baselines.only_acknowledge, environment_for(other.sandbox))
        ours, theirs = await share_of_a_core(bot.process.pid, bare.pid)
        bare.kill()
    show("a bare slack-bolt app, share of a core", f"{theirs:.2%}")
    show("Cellbot, share of a core", f"{ours:.2%}", "0.75%", ours <= 0.0075)
    async with company() as firm:
        rate, lateness = await statements_and_lateness(firm)
    show("SQL statements a second", f"{rate:.1f}", "5", rate <= 5)
    show("a named time's DM comes after", f"{lateness:.2f} s", "1 s", lateness <= 1)
