"""Makes a double tap, a form that is sent twice, or a replayed request act once.

Call each function in the transaction that does the deed. A ticket is what a button stands for. It lasts
for a week, until it is used, or until its owner is forgotten.
"""

from datetime import timedelta
from typing import Any, Protocol
from uuid import uuid4

from sqlmodel import Session, col, delete

from storage.database import insert_if_absent
from storage.outbox import real_now
from storage.tables.home import Ticket
from storage.tables.people import OnceKey

LIFE = timedelta(days=7)
PRUNE_SECONDS = 3600
NOBODY = ""
"""Owns the keys that say nothing of a person, and so outlast their being forgotten."""
SIGNATURE_KEPT_SECONDS = 900
"""A signature is taken for five minutes either side of its time, and replicas' clocks may differ."""


class Owner(Protocol):
    @property
    def team_id(self) -> str: ...
    @property
    def user_id(self) -> str: ...


def issue_ticket(session: Session, owner: Owner, content: dict[str, Any]) -> str:
    key = uuid4().hex
    session.add(_ticket(owner.team_id, owner.user_id, key, content))
    return key


def keep_ticket(session: Session, owner: Owner, key: str, content: dict[str, Any]) -> None:
    """Under a key of the caller's choosing, in place of any that is there."""
    session.merge(_ticket(owner.team_id, owner.user_id, key, content))


def find_ticket(session: Session, owner: Owner, key: str) -> Ticket | None:
    return session.get(Ticket, (owner.team_id, owner.user_id, key))


def use_ticket(session: Session, owner: Owner, key: str) -> bool:
    """False if there was no such ticket."""
    theirs = (col(Ticket.team_id) == owner.team_id, col(Ticket.owner_id) == owner.user_id)
    return bool(session.exec(delete(Ticket).where(*theirs, col(Ticket.key) == key)).rowcount)


def first_submission(session: Session, owner: Owner, form_key: str) -> bool:
    """True once for each form or message. Its mark is pruned like a ticket, long after any retry."""
    return insert_if_absent(session, _ticket(owner.team_id, owner.user_id, f"form/{form_key}"))


def was_submitted(session: Session, owner: Owner, form_key: str) -> bool:
    return find_ticket(session, owner, f"form/{form_key}") is not None


def prune(session: Session) -> None:
    session.exec(delete(Ticket).where(col(Ticket.expires_at) < real_now()))


def first_time(session: Session, team_id: str, owner_id: str, key: str) -> bool:
    """True once for each person and key, for good. Cellbot itself uses marks that are pruned."""
    return insert_if_absent(session, OnceKey(team_id=team_id, owner_id=owner_id, key=key))


def first_with_signature(session: Session, team_id: str, signed_at: int, signature: str) -> bool:
    """True once for each signed request. Keys start with their time, by which the spent ones are deleted."""
    is_spent = col(Ticket.key) < f"{signed_at - SIGNATURE_KEPT_SECONDS:012}"
    session.exec(
        delete(Ticket).where(col(Ticket.team_id) == team_id, col(Ticket.owner_id) == NOBODY, is_spent)
    )
    return insert_if_absent(session, _ticket(team_id, NOBODY, f"{signed_at:012}/{signature}"))


def prove_writable(session: Session) -> None:
    """Gives the transaction something to commit, and leaves no row."""
    probe = _ticket(NOBODY, NOBODY, uuid4().hex)
    session.add(probe)
    session.flush()
    session.delete(probe)


def _ticket(team_id: str, owner_id: str, key: str, content: dict[str, Any] | None = None) -> Ticket:
    return Ticket(
        team_id=team_id, owner_id=owner_id, key=key, content=content or {}, expires_at=real_now() + LIFE
    )
