"""The outbox: a change of state and the message that it owes are one transaction.

A letter is open until it is delivered or given up. It is then deleted, unless an attempt was ever in doubt:
such a letter is kept, closed, so that copies which Slack takes late can be told from the one that counts.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cache
from uuid import uuid4

from sqlalchemy import (
    ColumnElement,
    ScalarSelect,
    bindparam,
    case,
    delete,
    exists,
    func,
    insert,
    literal,
    tuple_,
    update,
)
from sqlalchemy.orm import Mapped, aliased
from sqlmodel import Session, UTCDateTime, col, select
from sqlmodel.sql.expression import Select

from storage.database import LETTER_QUEUED
from storage.people import PersonKey
from storage.tables.outbox import Letter, Priority

FIRST_SWEEP = timedelta(seconds=5)
SWEEP_WINDOW = timedelta(hours=1)
AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)
"""When a new letter may go. The present moment would hold it up if the system clock then stepped back."""


@dataclass(frozen=True, slots=True)
class BacklogRoom:
    """What a claim may take of the letters that come after their owner's first, and of bulk edits."""

    count: int
    closed_channels: Collection[str] = ()


def real_now() -> datetime:
    return datetime.now(UTC)


def enqueue(session: Session, letter: Letter) -> None:
    """Owes `letter`. An edit is merged into one that already waits for the same message."""
    session.info[LETTER_QUEUED] = True
    letter.available_at = AT_ONCE
    letter.lane = _lane(letter.team_id, letter.channel or letter.owner_id)
    if letter.edits_ts:
        letter.lane += f"/{letter.edits_ts}"
        # An update, not a read: its lock keeps a sender from drawing the state that we are changing.
        merged = session.exec(
            update(Letter)
            .where(col(Letter.lane) == letter.lane, col(Letter.lease_token).is_(None))
            .values(kind=letter.kind, payload=letter.payload, priority=letter.priority)
        )
        if merged.rowcount:
            return
    letter.round = _next_round(session, letter)
    session.add(letter)


def _latest_round(*among: ColumnElement[bool]) -> ScalarSelect[int]:
    # Adding 0 keeps the planner off the priority's index, which would walk through everyone's letters.
    is_alike = col(Letter.lane).is_not(None), col(Letter.priority) + 0 == bindparam("priority")
    return select(func.coalesce(func.max(Letter.round), -1)).where(*is_alike, *among).scalar_subquery()


_LATEST_ROUNDS = select(
    _latest_round(col(Letter.team_id) == bindparam("team_id"), col(Letter.owner_id) == bindparam("owner_id")),
    _latest_round(col(Letter.lane) == bindparam("lane"), col(Letter.thread_ts) == bindparam("thread_ts")),
)


def _next_round(session: Session, letter: Letter) -> int:
    """After its owner's other letters, and not before anyone's in its thread, which must read in order."""
    place = {name: getattr(letter, name) for name in ("priority", "team_id", "owner_id", "lane", "thread_ts")}
    owners, threads = session.exec(_LATEST_ROUNDS, params=place).one()
    return max(int(owners) + 1, int(threads))


def _order(letter: type[Letter]) -> tuple[Mapped[int], ...]:
    return col(letter.priority), col(letter.round), col(letter.id)


def enqueue_dms(session: Session, kind: str, priorities: Mapping[PersonKey, Priority]) -> None:
    """Owes each of these people a DM with an empty payload, in one statement."""
    if not priorities:
        return
    session.info[LETTER_QUEUED] = True
    rows = [
        {"team_id": team, "owner_id": user, "lane": _lane(team, user), "priority": priority}
        for (team, user), priority in priorities.items()
    ]
    session.connection().execute(insert(Letter).values(kind=kind, available_at=AT_ONCE), rows)


def hurry(session: Session, key: PersonKey, kind: str, priority: Priority) -> bool:
    """Raises the person's open DMs of that kind to at least `priority`. False if there is none."""
    raised = case((col(Letter.priority) > priority, priority), else_=col(Letter.priority))
    theirs = update(Letter).where(col(Letter.lane) == _lane(*key), col(Letter.kind) == kind)
    return session.exec(theirs.values(priority=raised)).rowcount > 0


def _lane(team_id: str, place: str) -> str:
    return f"{team_id}/{place}"


@cache
def _first_of_each_lane(edits: bool) -> Select[int, bool, str | None]:
    other = aliased(Letter)
    goes_first = tuple_(*_order(other)) < tuple_(*_order(Letter))
    lane_is_held = exists().where(
        col(other.lane) == Letter.lane, goes_first | col(other.lease_token).is_not(None)
    )
    lease_ran_out = col(Letter.lease_token).is_not(None)
    is_backlog = col(Letter.round) > 0
    if edits:  # Many people's bulk edits would take each turn as it came free, and leave none spare.
        is_backlog |= col(Letter.priority) == Priority.BULK
    return (
        select(col(Letter.id), is_backlog, col(Letter.channel))
        .where(col(Letter.available_at) <= bindparam("now"), lease_ran_out | ~lane_is_held)
        .where(col(Letter.edits_ts).is_not(None) if edits else col(Letter.edits_ts).is_(None))
        .order_by(*_order(Letter))
        .limit(bindparam("limit"))
        .with_for_update(skip_locked=True, of=Letter)
    )


def claim(
    session: Session, *, edits: bool, limit: int, lease: timedelta, backlog: BacklogRoom | None = None
) -> Sequence[Letter]:
    """Leases the first letter of up to `limit` lanes: posts, or edits."""
    now = real_now()
    backlog = backlog or BacklogRoom(limit)
    rows = session.exec(_first_of_each_lane(edits), params={"now": now, "limit": limit}).all()
    later = [key for key, is_later, channel in rows if is_later and channel not in backlog.closed_channels]
    ids = [key for key, is_later, _ in rows if not is_later] + later[: backlog.count]
    if not ids:
        return []
    claimed = update(Letter).where(col(Letter.id).in_(ids))
    if not edits:
        # Their last sender died or froze, perhaps after posting.
        lease_ran_out = claimed.where(col(Letter.lease_token).is_not(None))
        session.connection().execute(lease_ran_out.values(doubted_at=now, must_look=True))
    first_try = func.coalesce(Letter.first_tried_at, literal(now, UTCDateTime))
    leased = claimed.values(lease_token=uuid4().hex, available_at=now + lease, first_tried_at=first_try)
    options = {"synchronize_session": False, "populate_existing": True}
    letters = session.scalars(leased.returning(Letter), execution_options=options)
    return sorted(letters, key=lambda letter: (letter.priority, letter.round, letter.id))


def delete_if_undisputed(session: Session, delivered: Sequence[Letter]) -> set[int]:
    """Deletes the posts that were never in doubt, and so never changed hands, and gives their ids."""
    ids = [letter.id for letter in delivered if not letter.edits_ts]
    statement = delete(Letter).where(col(Letter.id).in_(ids), col(Letter.doubted_at).is_(None))
    return set(session.connection().scalars(statement.returning(col(Letter.id)))) if ids else set()


def lock_letters(session: Session, ids: Collection[int]) -> dict[int, Letter]:
    query = select(Letter).where(col(Letter.id).in_(ids)).order_by(col(Letter.id)).with_for_update()
    return {letter.id: letter for letter in session.exec(query)} if ids else {}


def doubt(letter: Letter) -> None:
    """Notes that an attempt may have posted."""
    letter.doubted_at = real_now()
    letter.must_look = True


def has_doubts(session: Session) -> bool:
    return session.exec(select(exists().where(col(Letter.doubted_at).is_not(None)))).one()


def release(letter: Letter, wait: timedelta) -> None:
    letter.lease_token = None
    letter.available_at = real_now() + wait


def close(session: Session, letter: Letter) -> None:
    if letter.doubted_at is None:
        session.delete(letter)
        return
    letter.lane = letter.available_at = letter.lease_token = None
    letter.sweep_at = real_now() + FIRST_SWEEP


def claim_sweeps(session: Session, limit: int, lease: timedelta) -> Sequence[Letter]:
    now = real_now()
    query = select(Letter).where(col(Letter.sweep_at) <= now).order_by(col(Letter.sweep_at)).limit(limit)
    letters = session.exec(query.with_for_update(skip_locked=True)).all()
    for letter in letters:
        letter.sweep_at = now + lease
    return letters


def finish_sweep(session: Session, letter_id: int, swept_at: datetime) -> None:
    """Plans the next look at a widening gap, or deletes the letter once its window has been covered."""
    letter = session.get(Letter, letter_id, with_for_update=True)
    if letter is None or letter.doubted_at is None:
        return
    age = swept_at - letter.doubted_at
    if age >= SWEEP_WINDOW:
        session.delete(letter)
    else:
        letter.sweep_at = min(swept_at + max(2 * age, FIRST_SWEEP), letter.doubted_at + SWEEP_WINDOW)


def count_open(session: Session) -> int:
    return session.exec(select(func.count(col(Letter.lane)))).one()
