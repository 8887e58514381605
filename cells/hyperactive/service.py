"""Runs this cell's functions for one person, each in a transaction of its own."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from sqlmodel import Session

from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.membership import (
    CHECKED,
    MEMBERS,
    ChannelUnchecked,
    Membership,
    MembersUnlisted,
)
from cells.hyperactive.schedule import open_context, view_context
from cells.hyperactive.settings import HyperactiveSettings
from cells.hyperactive.when import WhenReader
from cells.kit.actor import Actor
from cells.kit.clock import Clock
from storage.database import Database

P = ParamSpec("P")
T = TypeVar("T")

_PARSERS = ThreadPoolExecutor(4, "parse")


@dataclass(frozen=True, slots=True)
class Hyperactive:
    """Runs a function of this cell in the actor's context: `await cell.change(actor, progress.done, 12)`."""

    database: Database
    settings: HyperactiveSettings
    clock: Clock
    membership: Membership = field(default_factory=Membership)
    _parsing: WeakValueDictionary[str, asyncio.Lock] = field(
        default_factory=WeakValueDictionary, init=False, repr=False, compare=False
    )

    async def parse(
        self,
        actor: Actor,
        work: Callable[Concatenate[WhenReader, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Turns text into values, outside any transaction and off the event loop.

        A person's texts are read one at a time, so that nobody takes all of the threads.
        """
        async with self._parsing.setdefault(actor.user_id, asyncio.Lock()):
            reading = partial(work, await self.look(actor, _when_reader), *args, **kwargs)
            return await asyncio.get_running_loop().run_in_executor(_PARSERS, reading)

    async def change(
        self,
        actor: Actor,
        work: Callable[Concatenate[PersonContext, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """One transaction. If `work` raises, a `Refusal` or anything else, nothing is stored."""
        checked: dict[str, str | None] = {}
        members: dict[str, frozenset[str]] = {}

        def run(session: Session) -> T:
            session.info[CHECKED], session.info[MEMBERS] = checked, members
            with open_context(session, actor, self.settings, self.clock()) as ctx:
                return work(ctx, *args, **kwargs)

        while True:
            try:
                return await self.database.write(run)
            except ChannelUnchecked as unchecked:
                checked[unchecked.channel] = await self.membership.why_closed(actor, unchecked.channel)
            except MembersUnlisted as unlisted:
                members[unlisted.channel] = await self.membership.members_of(unlisted.channel)

    async def look(
        self,
        actor: Actor,
        work: Callable[Concatenate[PersonContext, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        def run(session: Session) -> T:
            return work(view_context(session, actor, self.settings, self.clock()), *args, **kwargs)

        return await self.database.read(run)


def _when_reader(ctx: PersonContext) -> WhenReader:
    return ctx.when_reader
