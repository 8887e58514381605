"""The way in for every door: a command, a button, a form or a model's tool."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Concatenate, ParamSpec, TypeVar

from sqlmodel import Session

from cells.hyperactive.desk import Desk
from cells.hyperactive.schedule import open_desk, view_desk
from cells.hyperactive.settings import HyperactiveSettings
from cells.kit.actor import Actor
from cells.kit.clock import Clock
from storage.database import Database

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Hyperactive:
    """Runs a function of this cell at the actor's desk: `await cell.change(actor, progress.done, 12)`."""

    database: Database
    settings: HyperactiveSettings
    clock: Clock

    async def change(
        self, actor: Actor, work: Callable[Concatenate[Desk, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """One transaction. If `work` raises, a `Refusal` or anything else, nothing is stored."""

        def run(session: Session) -> T:
            with open_desk(session, actor, self.settings, self.clock()) as desk:
                return work(desk, *args, **kwargs)

        return await self.database.write(run)

    async def look(
        self, actor: Actor, work: Callable[Concatenate[Desk, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        def run(session: Session) -> T:
            return work(view_desk(session, actor, self.settings, self.clock()), *args, **kwargs)

        return await self.database.read(run)
