"""A ticket stands behind a button for a week, until it is used, or until its owner is forgotten."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

from sqlalchemy import delete
from sqlmodel import Session, col

from cells.kit.actor import Actor
from storage.database import insert_if_absent
from storage.outbox import real_now
from storage.tables.home import Ticket

LIFE = timedelta(days=7)
PRUNE_SECONDS = 3600


def issue(session: Session, owner: Actor, content: dict[str, Any]) -> str:
    key = uuid4().hex
    session.add(_ticket(owner, key, content))
    return key


def find(session: Session, owner: Actor, key: str) -> Ticket | None:
    return session.get(Ticket, (owner.team_id, owner.user_id, key))


def use_up(session: Session, owner: Actor, key: str) -> bool:
    """False if there was no such ticket."""
    theirs = (col(Ticket.team_id) == owner.team_id, col(Ticket.owner_id) == owner.user_id)
    return bool(session.exec(delete(Ticket).where(*theirs, col(Ticket.key) == key)).rowcount)


def first_submission(session: Session, owner: Actor, form_key: str) -> bool:
    """True once for each form. Its mark is pruned like a ticket, long after the form has closed."""
    mark = _ticket(owner, f"form/{form_key}", {})
    return insert_if_absent(session, mark)


def prune(session: Session) -> None:
    session.exec(delete(Ticket).where(col(Ticket.expires_at) < real_now()))


def _ticket(owner: Actor, key: str, content: dict[str, Any]) -> Ticket:
    return Ticket(
        team_id=owner.team_id, owner_id=owner.user_id, key=key, content=content, expires_at=real_now() + LIFE
    )
