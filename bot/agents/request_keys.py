"""An agent's key for a request. The result is kept under it for a week, so a retry changes nothing."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session

from cells.actions.agents.tokens import Agent
from cells.actions.tool_results import Data
from cells.kit.errors import Refusal, refuse_if_longer
from storage import once
from storage.database import insert_if_absent
from storage.outbox import real_now
from storage.tables.home import Ticket

LONGEST_KEY = 200


class KeyTaken(Exception):
    """Rolls back a retry that ran beside the first try, and came second."""


@dataclass(frozen=True, slots=True)
class RequestKey:
    agent: Agent
    name: str
    request_hash: str

    @classmethod
    def of(cls, agent: Agent, key: str, tool: str, arguments: Mapping[str, Any]) -> "RequestKey":
        refuse_if_longer(key, LONGEST_KEY, "The request's key")
        request = json.dumps([tool, arguments], sort_keys=True).encode()
        return cls(agent, f"agent/{agent.token.id}/{key}", hashlib.sha256(request).hexdigest())

    def find(self, session: Session) -> Data | None:
        ticket = once.find_ticket(session, self.agent, self.name)
        if ticket is None:
            return None
        if ticket.content["request"] != self.request_hash:
            raise Refusal("That key was used for a request with other words. A new request needs a new key.")
        return dict(ticket.content["result"])

    def keep(self, session: Session, result: Data) -> None:
        ticket = Ticket(
            team_id=self.agent.team_id,
            owner_id=self.agent.user_id,
            key=self.name,
            content={"request": self.request_hash, "result": result},
            expires_at=real_now() + once.LIFE,
        )
        if not insert_if_absent(session, ticket):
            raise KeyTaken
