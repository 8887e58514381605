"""The bot in the sandbox, with its regular jobs run on demand, so that a step ends when all is done."""

import asyncio
import re
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from unittest.mock import patch

from sqlalchemy import func, select

from bot.app import running_bot
from bot.background import Background
from bot.sandbox.clock import MovableClock
from bot.sandbox.wire import BOT_USER_ID
from storage.tables import metadata
from tests.support.bot import credentials_of, settings_for_tests
from tests.support.company import company
from tests.support.model_server import ModelServer, Reply
from tests.support.panel_models import STEPS, PanelModels
from tests.support.screen import Shown
from tests.support.workspace import Workspace
from tests.walk.words import MARKER

NAMES = ("ada", "ben", "chitra")
PATIENCE_SECONDS = 60
FREQUENT_SECONDS = 2
"""Jobs that run less often only prune, and are left out."""
TIMERS = (
    ("ha_profile", "next_pulse_at"),
    ("ha_channel_schedule", "next_at"),
    ("ha_channel_round", "next_at"),
    ("ha_channel_card", "closes_at"),
)


@dataclass(frozen=True)
class Stored:
    """The few rows that acts and checks read. Profiles and items are by their owner's id."""

    profiles: dict
    items: dict
    schedules: list


class World:
    def __init__(self, firm, models):
        self.sandbox, self.models = firm.sandbox, models
        self.workspace = Workspace(firm.sandbox)
        self.clock = firm.sandbox.clock
        self.people = [self.workspace.user(name) for name in NAMES]
        self.services = None
        self.jobs, self.tasks = [], set()
        self._state = firm.sandbox.workspace
        self._engine = firm.database.reading_engine
        self._drawn = []
        for store, name in ((self._state.messages, "put"), (self._state.views, "_put")):
            setattr(store, name, self._noting(getattr(store, name)))

    def person(self, user_id):
        """As Slack has them."""
        return self._state.directory.person(user_id)

    def who_left(self, channel_id):
        return self._state.directory.channel(channel_id).left

    def shown(self, source):
        return Shown(self._state, source, live=False)

    def take_drawn(self):
        """Each message and view that the bot has posted or changed since the last call, as it was then."""
        drawn, self._drawn = self._drawn, []
        return [self.shown(each) for each in drawn if hasattr(each, "definition") or each.user == BOT_USER_ID]

    def readers_of(self, shown):
        if shown.is_view or shown.is_ephemeral:
            return {shown.source.user if shown.is_view else shown.source.only_for}
        channel = self._state.directory.channel(shown.channel)
        return {person.id for person in self.people if channel.admits(person.id)}

    def stored(self):
        with self._engine.connect() as connection:
            profiles, items, schedules = (
                connection.execute(select(table).order_by(*table.primary_key)).all()
                for table in map(metadata.tables.get, ("ha_profile", "ha_item", "ha_channel_schedule"))
            )
        owned = {each.id: [item for item in items if item.owner_id == each.id] for each in self.people}
        return Stored({profile.owner_id: profile for profile in profiles}, owned, schedules)

    def next_wake(self):
        """When the bot next means to do something by itself, if ever."""
        columns = [metadata.tables[table].c[column] for table, column in TIMERS]
        soonest = [select(func.min(each)).where(each > self.clock()).scalar_subquery() for each in columns]
        with self._engine.connect() as connection:
            return min(filter(None, connection.execute(select(*soonest)).one()), default=None)

    async def settle(self):
        """Runs the bot's jobs until they find nothing more to do. Raises TimeoutError if they never do."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            await self._finish_work()
            while True:
                for job in self.jobs:
                    await job()
                if not await self._finish_work():
                    return

    async def _finish_work(self):
        """Whether there was any."""
        had_work = False
        while (running := self.tasks | self._state.tasks._running) or self._owes_letters():
            had_work = True
            await (asyncio.wait(running) if running else asyncio.sleep(0.01))
        return had_work

    def _owes_letters(self):
        with self._engine.connect() as connection:
            return connection.scalar(select(func.count(metadata.tables["outbox"].c.lane)))

    def _noting(self, put):
        def put_and_note(source):
            old = hasattr(source, "reactions") and self._state.messages.find(source.channel, source.ts)
            if old and old.reactions != source.reactions:  # A reaction draws nothing.
                return put(source)
            self._drawn.append(stored := put(source))
            return stored

        return put_and_note


def _play_models(server):
    """Panels get their usual answers. The chat model calls a tool for two messages in three."""
    PanelModels(server)
    play_panel = server.respond

    def respond(request):
        if any(words in str(request.messages[0]["content"]) for words in STEPS):
            return play_panel(request)
        last = request.messages[-1]
        marker = MARKER.search(str(last["content"])) if last["role"] == "user" else None
        if not marker or not request.body.get("tools") or int(marker[1]) % 3 == 0:
            return "Noted."
        teammate = re.search(r"<@\w+>", str(last["content"]))
        if teammate:
            return Reply(tool_calls=[("ha_request", {"who": teammate[0], "text": f"see to {marker[0]}"})])
        return Reply(tool_calls=[("ha_promise", {"text": f"see to {marker[0]}", "due": "tomorrow"})])

    server.respond = respond


@asynccontextmanager
async def open_world(start, *, postgres, has_chat_model, has_encoder):
    async with AsyncExitStack() as stack:
        firm = await stack.enter_async_context(company(postgres=postgres))
        models = await stack.enter_async_context(ModelServer())
        _play_models(models)
        world = World(firm, models)
        # It stands still between two moves, or a step's outcome would depend on the machine's speed.
        stack.enter_context(patch.object(MovableClock, "__call__", lambda clock: start + clock.offset))
        # A busy machine is no fault of the bot's.
        firm.sandbox.workspace.delivery.ack_seconds = firm.sandbox.workspace.triggers.seconds = (
            PATIENCE_SECONDS
        )
        spawn = Background.spawn

        def spawn_and_track(background, work, **options):
            world.tasks.add(task := spawn(background, work, **options))
            task.add_done_callback(world.tasks.discard)
            return task

        def keep_job(_background, seconds, job):
            world.jobs += [job] if seconds <= FREQUENT_SECONDS else []

        stack.enter_context(patch.object(Background, "spawn", spawn_and_track))
        stack.enter_context(patch.object(Background, "every", keep_job))
        chat = {"model": "alpha/model-a", "allowed_models": ["alpha/model-*"]}
        settings = settings_for_tests(
            database_url=firm.database_url,
            agents={"port": 0},
            embedded={"enabled": has_encoder},
            slack={"timeout_seconds": PATIENCE_SECONDS},
            **(chat | {"providers": {"alpha": models.provider()}} if has_chat_model else {}),
        )
        bot = await stack.enter_async_context(
            running_bot(settings, credentials_of(firm.sandbox), world.clock)
        )
        world.services = bot.services
        await world.workspace.connected()
        await bot.services.embedded.load()
        await world.settle()
        yield world
