"""A search among 20,000 decisions of a channel and among 100, by word and by meaning, and after a restart.

The real encoder reads each query and each distinct choice and reason. The decisions repeat those texts, and a
repeat's vector is remembered, which spares the setup minutes of encoding. Every vector is still scored.
"""

import time
from contextlib import closing
from itertools import cycle, product
from tempfile import TemporaryDirectory

import numpy as np
from sqlalchemy import insert

from cells.actions.core import Core, CoreSettings
from cells.actions.decisions.logs import DecisionQuery, find_decisions
from cells.hyperactive.decisions.scopes import log_versions
from cells.kit.actor import Actor
from storage.database import Database
from storage.migrate import migrate
from storage.tables.decisions import DecisionLog, SharedDecision
from tests.benchmarks.figures import show

ROUNDS = 100
SIZES = {"CSMALL": 100, "CLARGE": 20_000}
CHOICES = ("Use PostgreSQL", "Hire a contractor", "Ship on Thursdays", "Raise the price", "Host on AWS")
AREAS = (
    "billing",
    "search",
    "onboarding",
    "the mobile app",
    "support",
    "payroll",
    "analytics",
    "the website",
)
REASONS = ("it costs less", "the team knows it", "customers asked for it")
QUERIES = {"by word": "postgres billing", "by meaning": "which database"}


def fill(session, now):
    for channel, size in SIZES.items():
        session.add(DecisionLog(team_id="T", channel=channel, revision=1))
        same = {"team_id": "T", "owner_id": "UOWNER", "channel": channel, "decided_at": now, "tz": "UTC"}
        rows = [
            same | {"item_id": n, "choice": f"{choice} for {area}", "why": why, "dissent": f"ticket{n}"}
            for n, (why, area, choice) in zip(range(size), cycle(product(REASONS, AREAS, CHOICES)))
        ]
        session.connection().execute(insert(SharedDecision), rows)


async def prepare(core):
    """Gives the seconds that encoding one decision takes."""
    embed, known, seconds = core.embedded.embed, {}, []

    async def remembering(texts):
        if (key := tuple(texts)) not in known:
            started = time.perf_counter()
            known[key] = await embed(texts)
            seconds.append(time.perf_counter() - started)
        return known[key]

    core.embedded.embed = remembering
    await core.decision_search.prepare(await core.database.read(log_versions, "T"))
    core.embedded.embed = embed
    return np.median(seconds)


async def measure():
    async def channels_of(actor):
        return frozenset([actor.user_id])  # Each searcher is named after their one channel.

    async def start():
        core = Core(CoreSettings(), database)
        core.hyperactive.membership.channels_of = channels_of
        await core.embedded.load()
        return core

    async def search_time(channel, words):
        started, cpu = time.perf_counter(), time.process_time()
        found = await find_decisions(core, Actor("T", channel), DecisionQuery(words=words))
        assert found.is_by_meaning and "PostgreSQL" in found.decisions[0].choice
        return time.perf_counter() - started, time.process_time() - cpu

    with TemporaryDirectory() as folder, closing(Database(f"sqlite:///{folder}/decisions.db")) as database:
        migrate(database.engine)
        core = await start()
        await database.write(fill, core.clock())
        show("encoding one decision, once", f"{await prepare(core) * 1000:.1f} ms")
        await core.aclose()
        core = await start()
        for channel, size in SIZES.items():
            seconds, cpu = await search_time(channel, QUERIES["by meaning"])
            show(f"first search of {size:,} after a restart, whole", f"{seconds:.2f} s, CPU {cpu:.2f} s")
        for name, words in QUERIES.items():
            rounds = [[await search_time(channel, words) for channel in SIZES] for _ in range(ROUNDS)]
            # On a busy machine the wait for a core hides a difference, which CPU time still shows.
            for clock, (few, many) in zip(("time", "CPU"), np.median(rounds, axis=0).T * 1000, strict=True):
                figure = f"{few:.1f} and {many:.1f} ms"
                show(f"{name}, {clock} among 100 and 20,000", figure, "within 5 times", many <= 5 * few)
        await core.aclose()
