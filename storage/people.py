"""Reading and locking people's rows."""

from collections.abc import Collection
from typing import TypeAlias

from sqlmodel import Session, col, select

from storage.database import insert_if_absent
from storage.tables.people import Person

PersonKey: TypeAlias = tuple[str, str]
"""(team_id, user_id)"""


def lock_person(session: Session, team_id: str, user_id: str) -> Person:
    """The person's row, made if need be, and held until the transaction ends."""
    key = (team_id, user_id)
    person = session.get(Person, key, with_for_update=True, populate_existing=True)
    if person is None:
        insert_if_absent(session, Person(team_id=team_id, user_id=user_id))
        person = session.get_one(Person, key, with_for_update=True)
    return person


def find_people(
    session: Session, keys: Collection[PersonKey], *, lock: bool = False
) -> dict[PersonKey, Person]:
    """Many people in one query. Locks are taken in one order, so that two batches can't deadlock."""
    query = select(Person).where(
        col(Person.team_id).in_({team_id for team_id, _ in keys}),
        col(Person.user_id).in_({user_id for _, user_id in keys}),
    )
    if lock:
        query = query.order_by(Person.team_id, Person.user_id).with_for_update()
        query = query.execution_options(populate_existing=True)
    return {(person.team_id, person.user_id): person for person in session.exec(query)}
