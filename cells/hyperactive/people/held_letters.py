"""A DM that nobody asked for, and that is no item's, waits here until its owner may be messaged."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from cells.hyperactive.schedule import view_contexts
from cells.hyperactive.settings import HyperactiveSettings
from cells.kit.actor import Actor
from storage.outbox import enqueue
from storage.people import PersonKey
from storage.tables.outbox import HeldLetter, Letter, Priority

LOOK_AGAIN_AFTER = timedelta(minutes=10)
"""At the latest, since a pause or Do Not Disturb can be ended early."""


def hold(session: Session, owner: Actor, kind: str, payload: dict[str, Any]) -> None:
    session.add(HeldLetter(team_id=owner.team_id, owner_id=owner.user_id, kind=kind, payload=payload))


def owners_due(session: Session, team_id: str, now: datetime) -> set[PersonKey]:
    """Their Do Not Disturb has to be read before `release`."""
    owners = session.exec(select(HeldLetter.owner_id).filter_by(team_id=team_id).where(_is_due(now)))
    return {(team_id, owner_id) for owner_id in owners}


def release(
    session: Session, owners: Collection[PersonKey], settings: HyperactiveSettings, now: datetime
) -> None:
    """Moves to the outbox what may go now. The letters of somebody who can't be reached are dropped."""
    contexts = view_contexts(session, owners, settings, now)
    for team_id, owner_id in sorted(owners):
        ctx = contexts.get((team_id, owner_id))
        opens_at = ctx.hours.next_message_at(now) if ctx and ctx.person.reachable else None
        theirs = select(HeldLetter).filter_by(team_id=team_id, owner_id=owner_id)
        for held in session.exec(theirs.order_by(col(HeldLetter.id)).with_for_update()).all():
            if opens_at and opens_at > now:
                held.look_at = min(opens_at, now + LOOK_AGAIN_AFTER)
                continue
            if opens_at:
                enqueue(session, Letter(**held.model_dump(exclude={"id", "look_at"}), priority=Priority.BULK))
            session.delete(held)


def _is_due(now: datetime) -> ColumnElement[bool]:
    return col(HeldLetter.look_at).is_(None) | (col(HeldLetter.look_at) <= now)
