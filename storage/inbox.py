"""The inbox: each message is stored once, and answered in its conversation's order under a lease."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import cache
from uuid import uuid4

from sqlalchemy import bindparam, exists, func
from sqlalchemy.orm import aliased
from sqlmodel import Session, UTCDateTime, col, select
from sqlmodel.sql.expression import SelectOfScalar

from storage.database import insert_if_absent
from storage.lease import lock_leased
from storage.outbox import real_now
from storage.tables.conversation import Turn

MOST_AT_ONCE_EACH = 4
"""Of one person's turns. Each also uses Slack's small allowances of streams and edits, which all share."""


def receive(session: Session, turn: Turn, wait: timedelta = timedelta()) -> bool:
    """False if a turn with this channel and key is already stored."""
    turn.available_at = real_now() + wait
    return insert_if_absent(session, turn)


def lock_same(session: Session, turn: Turn) -> Turn | None:
    """The stored turn with this one's channel and key."""
    return session.exec(select(Turn).filter_by(channel=turn.channel, key=turn.key).with_for_update()).first()


def has_work(session: Session) -> bool:
    return session.exec(_next_turns(), params={"now": real_now(), "limit": 1}).first() is not None


@cache
def _next_turns() -> SelectOfScalar[int]:
    """The first open turn of each conversation, within its owner's share. Whoever has fewest goes first."""
    other, now = aliased(Turn), bindparam("now", type_=UTCDateTime)
    must_wait = exists().where(
        col(other.conversation) == Turn.conversation,
        col(other.available_at).is_not(None),
        (col(other.id) < Turn.id) | col(other.lease_token).is_not(None),
    )
    is_leased = col(Turn.lease_token).is_not(None)
    is_running = is_leased & (col(Turn.available_at) > now)
    place = func.row_number().over(
        partition_by=(col(Turn.team_id), col(Turn.owner_id)), order_by=(is_running.desc(), col(Turn.id))
    )
    is_open = col(Turn.available_at) > datetime.min.replace(tzinfo=UTC)  # A range, which uses the index.
    ranked = (
        select(Turn.id, Turn.available_at, place.label("place"))
        .where(is_open, is_leased | ((col(Turn.available_at) <= now) & ~must_wait))
        .subquery()
    )
    return (
        select(ranked.c.id)
        .where(ranked.c.available_at <= now, ranked.c.place <= MOST_AT_ONCE_EACH)
        .order_by(ranked.c.place, ranked.c.available_at)
        .limit(bindparam("limit"))
    )


def claim(session: Session, limit: int, lease: timedelta) -> Sequence[Turn]:
    """Leases the first open turn of up to `limit` conversations."""
    now = real_now()
    ids = session.exec(_next_turns(), params={"now": now, "limit": limit}).all()
    turns = session.exec(
        select(Turn)
        .where(col(Turn.id).in_(ids), col(Turn.available_at) <= now)  # Another process may have been first.
        .order_by(col(Turn.available_at))
        .with_for_update(skip_locked=True, of=Turn)
    ).all()
    for turn in turns:
        turn.lease_token = uuid4().hex
        turn.available_at = now + lease
        turn.attempts += 1
    return turns


def hold(session: Session, claimed: Turn) -> Turn:
    """The stored turn, locked, if it is still under the lease that it was claimed with."""
    return lock_leased(session, Turn, claimed.id, (claimed.team_id, claimed.owner_id), claimed.lease_token)


def renew(session: Session, claimed: Turn, lease: timedelta) -> None:
    hold(session, claimed).available_at = real_now() + lease


def release(session: Session, claimed: Turn, wait: timedelta) -> None:
    turn = hold(session, claimed)
    turn.lease_token, turn.available_at = None, real_now() + wait


def close(turn: Turn) -> None:
    turn.lease_token = turn.available_at = turn.draft_opening = None
