"""A ticket stands behind a button for a week, until it is used, or until its owner is forgotten."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from sqlalchemy import delete
from sqlmodel import Session, col

from cells.kit.actor import Actor
from storage.outbox import real_now
from storage.tables.home import Ticket

LIFE = timedelta(days=7)
PRUNE_SECONDS = 3600


def issue(session: Session, owner: Actor, content: dict[str, Any]) -> str:
    key, expires_at = uuid4().hex, real_now() + LIFE
    session.add(
        Ticket(team_id=owner.team_id, owner_id=owner.user_id, key=key, content=content, expires_at=expires_at)
    )
    return key


def find(session: Session, owner: Actor, key: str) -> Ticket | None:
    return session.get(Ticket, (owner.team_id, owner.user_id, key))


def use_up(session: Session, owner: Actor, key: str) -> bool:
    """False if there was no such ticket."""
    theirs = (col(Ticket.team_id) == owner.team_id, col(Ticket.owner_id) == owner.user_id)
    return bool(session.exec(delete(Ticket).where(*theirs, col(Ticket.key) == key)).rowcount)


def prune(session: Session) -> None:
    session.exec(delete(Ticket).where(col(Ticket.expires_at) < real_now()))
