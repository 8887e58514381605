"""The bot on a thread of its own, so that its CPU time and statements can be told from the sandbox's."""

import asyncio
import time
from concurrent.futures import Future
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import wraps
from unittest import mock

from sqlalchemy import event

from bot import app
from bot.cli.terminal import keep_collections_short
from cells.actions.approval import NeedsTap
from cells.actions.catalogue import catalogue
from cells.kit.errors import Refusal

QUIET_SECONDS = 0.01
QUIET_CPU = 0.0004
POLL = "SELECT EXISTS"


@dataclass(frozen=True)
class Cost:
    seconds: float
    statements: list[str]


@dataclass
class Calls:
    """Which actions have run, or were stopped only to wait for a tap."""

    names: set[str] = field(default_factory=set)
    refusal: str = ""

    def watch(self, action):
        """A sentence or a tap calls `work`, and the other entrances call `run`."""

        def noting(function, name):
            @wraps(function)
            def work(*arguments):
                with self._noting(name):
                    return function(*arguments)

            return work

        def noting_async(function, name):
            @wraps(function)
            async def run(*arguments):
                with self._noting(name):
                    return await function(*arguments)

            return run

        vars(action).update(
            work=action.work and noting(action.work, action.name), run=noting_async(action.run, action.name)
        )

    @contextmanager
    def _noting(self, name):
        try:
            yield
        except NeedsTap:
            self.names.add(name)
            raise
        except Refusal as refusal:
            self.refusal = str(refusal)
            raise
        self.names.add(name)


class MeteredBot:
    def __init__(self, bot, router, loop):
        self.services, self.core, self.commands = bot.services, bot.services.core, router.commands
        self.calls, self._loop, self._statements = Calls(), loop, []
        for action in catalogue().values():
            self.calls.watch(action)
        self._engines = self.services.database.engine, self.services.database.reading_engine
        for engine in self._engines:
            event.listen(engine, "before_cursor_execute", self._count)

    async def run(self, coroutine):
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(coroutine, self._loop))

    async def cost_of(self, act):
        """With all that follows from it, such as a teammate's DM."""
        await self.quiet()
        self.calls.names, self.calls.refusal, self._statements, before = set(), "", [], _cpu()
        await act()
        await self.quiet()
        return Cost(_cpu() - before, [*self._statements])

    async def quiet(self):
        while True:
            before = _cpu()
            await asyncio.sleep(QUIET_SECONDS)
            await self.run(asyncio.sleep(0))  # On a busy machine, no CPU time may only mean no turn.
            is_at_work = self.services.background._finishing or any(
                e.pool.checkedout() for e in self._engines
            )
            if not is_at_work and _cpu() - before < QUIET_CPU:
                return

    def _count(self, _connection, _cursor, statement, *_):
        if not statement.startswith(POLL):
            self._statements.append(statement)


def _cpu():
    """Of all threads but this one, on which the sandbox runs."""
    return time.process_time() - time.thread_time()


@asynccontextmanager
async def metered_bot(settings, credentials):
    started, stopped, routers, build_router = Future(), Future(), [], app.build_router

    def keep_router(*arguments):
        routers.append(build_router(*arguments))
        return routers[0]

    async def serve():
        async with app.running_bot(settings, credentials) as bot:
            await bot.services.embedded.load()
            keep_collections_short()
            started.set_result(MeteredBot(bot, routers[0], asyncio.get_running_loop()))
            await asyncio.wrap_future(stopped)

    with mock.patch.object(app, "build_router", keep_router):
        async with asyncio.TaskGroup() as group:
            group.create_task(asyncio.to_thread(asyncio.run, serve()))
            try:
                yield await asyncio.wrap_future(started)
            finally:
                stopped.set_result(None)
