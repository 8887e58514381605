"""Writes agents' calls to the audit log, in batches, so that no call waits for the disk."""

import asyncio
from collections.abc import Sequence

from sqlmodel import Session, col, insert, select

from bot.services import Services
from cells.actions.agents.tokens import Agent
from cells.kit.slots import working_for
from storage.tables.admin import AuditEntry, AuditEvent
from storage.tables.agents import Token

GATHER_SECONDS = 0.2


class CallLog:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._unwritten: list[AuditEntry] = []
        self._is_flush_due = False

    def note(self, agent: Agent, tool: str, ending: str) -> None:
        entry = AuditEntry(
            at=self._services.clock(),
            event=AuditEvent.AGENT_CALL,
            team_id=agent.team_id,
            user_id=agent.user_id,
            token_id=agent.token.id,
            detail=f"{tool}: {ending}",
        )
        self._unwritten.append(entry)
        if not self._is_flush_due:
            self._is_flush_due = True
            with working_for(None):
                self._services.background.spawn(self._flush_soon())  # A stop waits for it.

    async def _flush(self) -> None:
        batch, self._unwritten = self._unwritten, []
        try:
            if batch:
                await self._services.database.write(_store, batch)
        except Exception:
            self._unwritten[:0] = batch  # They go with the next.
            raise

    async def _flush_soon(self) -> None:
        await asyncio.sleep(GATHER_SECONDS)
        self._is_flush_due = False
        await self._flush()


def _store(session: Session, batch: Sequence[AuditEntry]) -> None:
    """The name is looked up now, since a long wait may end after its owner was erased."""
    held = select(Token.id, Token.name).where(col(Token.id).in_({entry.token_id for entry in batch}))
    names: dict[int | None, str] = dict(session.exec(held).all())
    rows = [entry.model_dump(exclude={"id"}) | {"token_name": names.get(entry.token_id)} for entry in batch]
    session.connection().execute(insert(AuditEntry), rows)
