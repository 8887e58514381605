"""How long App Home takes to draw for a person with 5,000 open items, beside one with 12.

python -m tests.benchmarks.home
"""

import json
import statistics
import tempfile
import time
from datetime import UTC, datetime

from sqlalchemy import insert

from bot.hyperactive.home.place import Place
from bot.hyperactive.home.view import home_view
from cells.actions.lists.home import Screen, contents
from cells.hyperactive.cards import asking
from cells.hyperactive.items import filing
from cells.hyperactive.schedule import open_context, view_context
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.vocabulary import Horizon
from cells.kit.actor import Actor
from storage.database import Database
from storage.migrate import upgrade
from storage.tables.hyperactive import Item

NOW = datetime(2027, 1, 11, 10, tzinfo=UTC)
SETTINGS = HyperactiveSettings()
FILERS = [
    lambda ctx: filing.file_goal(ctx, "Ship the beta", Horizon.WEEK),
    lambda ctx: filing.file_promise(ctx, "Send the deck", due=ctx.read_when("today")),
    lambda ctx: filing.file_decision(ctx, "Use SQLite", revisit=ctx.read_when("friday")),
    lambda ctx: asking.file_card(ctx, "Lunch?"),
]
PEOPLE = {"12 items": (FILERS, 12), "5,000 items": (FILERS, 5_000), "5,000 goals": (FILERS[:1], 5_000)}


def measure(database, name, filers, count):
    actor, times = Actor("T1", name), []
    with database.transaction() as session, open_context(session, actor, SETTINGS, NOW) as ctx:
        firsts = [file(ctx).item.model_dump(exclude={"id"}) for file in filers]
        copies = [firsts[n % len(firsts)] | {"number": n + 1} for n in range(len(firsts), count)]
        session.connection().execute(insert(Item), copies)
    for _ in range(20):
        start = time.process_time()
        with database.transaction() as session:
            view = home_view(contents(view_context(session, actor, SETTINGS, NOW), Screen()), Place())
        times.append(time.process_time() - start)
    size = f"{len(view['blocks'])} blocks, {len(json.dumps(view)) / 1000:.0f} kB"
    print(f"{name:12} {statistics.median(times) * 1000:5.1f} ms of CPU, {size}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        database = Database(f"sqlite:///{folder}/home.db")
        with database.engine.begin() as connection:
            upgrade(connection)
        for name, (filers, count) in PEOPLE.items():
            measure(database, name, filers, count)
        database.close()
