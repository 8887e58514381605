"""Builds the judges that the cells ask for, and closes them."""

import asyncio
from collections.abc import Mapping

from cells.kit.embedded import Embedded
from cells.kit.judges.breaker import Breaker
from cells.kit.judges.chat_wire import ChatWire
from cells.kit.judges.connections import Backend, Dialect, JudgeConnection, resolve
from cells.kit.judges.decision_wire import DecisionWire
from cells.kit.judges.in_process import EmbeddedJudge
from cells.kit.judges.judge import Judge
from cells.kit.judges.remote import RemoteJudge
from cells.kit.metering import Meter


class Judges:
    def __init__(
        self, environment: Mapping[str, str], embedded: Embedded, meter: Meter | None = None
    ) -> None:
        self._meter = meter
        self._environment = environment
        self._embedded = embedded
        self._remote: list[RemoteJudge] = []

    def has_key(self, connection: JudgeConnection) -> bool:
        return bool(resolve(connection, self._environment).key)

    def embedded(self, timeout: float) -> EmbeddedJudge:
        return EmbeddedJudge(self._embedded, timeout)

    def connect(self, connection: JudgeConnection, cell: str = "other") -> Judge:
        """Nothing is imported or sent until the judge is warmed or asked. Its calls count as `cell`'s."""
        if connection.backend is Backend.EMBEDDED:
            return self.embedded(connection.timeout)
        endpoint = resolve(connection, self._environment)
        wire = ChatWire(endpoint) if endpoint.dialect is Dialect.CHAT else DecisionWire(endpoint)
        judge = RemoteJudge(endpoint, wire, Breaker(), self._meter, cell)
        self._remote.append(judge)
        return judge

    async def warm(self) -> None:
        """Make every judge built so far ready for its first question."""
        for judge in self._remote:
            await judge.warm()
        await self._embedded.load()

    async def aclose(self) -> None:
        await asyncio.gather(*(judge.close() for judge in self._remote))
