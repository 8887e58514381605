"""Reading and locking people's rows."""

from collections.abc import Collection
from typing import TypeAlias, TypeVar

from sqlalchemy import ColumnElement, bindparam
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from storage.database import insert_if_absent
from storage.tables.people import Person

T = TypeVar("T")
PersonKey: TypeAlias = tuple[str, str]
"""(team_id, user_id)"""

# What nearly every request runs is built once: building a statement takes longer than running it.
_PERSON = select(Person).where(Person.team_id == bindparam("team"), Person.user_id == bindparam("user"))
_LOCKED_PERSON = _PERSON.with_for_update().execution_options(populate_existing=True)


def find_person(session: Session, team_id: str, user_id: str) -> Person | None:
    return session.exec(_PERSON, params={"team": team_id, "user": user_id}).first()


def lock_person(session: Session, team_id: str, user_id: str) -> Person:
    """The person's row, made if need be, and held until the transaction ends."""
    key = {"team": team_id, "user": user_id}
    person = session.exec(_LOCKED_PERSON, params=key).first()
    if person is None:
        insert_if_absent(session, Person(team_id=team_id, user_id=user_id))
        person = session.exec(_LOCKED_PERSON, params=key).one()
    return person


def find_people(
    session: Session, keys: Collection[PersonKey], *, lock: bool = False
) -> dict[PersonKey, Person]:
    """Many people in one query."""
    query = select(Person).where(among_people(keys))
    if lock:
        query = _locking(query).execution_options(populate_existing=True)
    return {(person.team_id, person.user_id): person for person in session.exec(query)}


def lock_without_loading(session: Session, keys: Collection[PersonKey]) -> None:
    session.exec(_locking(select(Person.user_id).where(among_people(keys)))).all()


def find_dms(session: Session, keys: Collection[PersonKey]) -> dict[PersonKey, str | None]:
    query = select(Person.team_id, Person.user_id, Person.dm_channel).where(among_people(keys))
    return {(team_id, user_id): channel for team_id, user_id, channel in session.exec(query)}


def among_people(keys: Collection[PersonKey]) -> ColumnElement[bool]:
    teams, users = {team_id for team_id, _ in keys}, {user_id for _, user_id in keys}
    return col(Person.team_id).in_(teams) & col(Person.user_id).in_(users)


def _locking(query: SelectOfScalar[T]) -> SelectOfScalar[T]:
    # Locks are taken in one order, so that two batches can't deadlock.
    return query.order_by(Person.team_id, Person.user_id).with_for_update()
