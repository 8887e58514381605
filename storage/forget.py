"""All of one person's rows, in whatever table: to hand over, or to delete."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import ColumnElement, Table, delete, select, union, update
from sqlmodel import Session, col

from storage.eraser import owe_rewrite
from storage.people import among_people
from storage.tables import metadata
from storage.tables.channels import OptOut
from storage.tables.conversation import Allowance
from storage.tables.decisions import SharedDecision
from storage.tables.noticing import OfferCount
from storage.tables.people import Person

KEPT = frozenset({Allowance.__tablename__, SharedDecision.__tablename__})
"""Deleting the day's count of model calls would renew the allowance. What was shared is the channel's too."""
OPT_OUTS = frozenset({OfferCount.__tablename__, OptOut.__tablename__})
"""Without these, a person's messages would be read again, and check-ins that they left would ask again."""


def owned_tables() -> Iterator[Table]:
    """Parents before their children. A new table is covered as soon as it has these two columns."""
    return (table for table in metadata.sorted_tables if {"team_id", "owner_id"} <= set(table.columns.keys()))


def rows_of(session: Session, table: Table, team_id: str, owner_id: str) -> list[dict[str, Any]]:
    query = select(table).where(_theirs(table, team_id, owner_id)).order_by(*table.primary_key)
    return [dict(row) for row in session.connection().execute(query).mappings()]


def teams_holding(session: Session, user_id: str) -> list[str]:
    """The workspaces in which anything of that person's is stored."""
    owned = (select(table.c.team_id).where(table.c.owner_id == user_id) for table in owned_tables())
    known = select(col(Person.team_id)).where(col(Person.user_id) == user_id)
    return sorted(session.scalars(union(known, *owned)))


def delete_rows_of(session: Session, team_id: str, owner_id: str) -> None:
    """With their cached profile, but for the tables in `KEPT` and their opt-outs."""
    session.flush()
    for table in reversed(list(owned_tables())):
        if table.name not in KEPT | OPT_OUTS:
            session.connection().execute(delete(table).where(_theirs(table, team_id, owner_id)))
    owner = {"team_id": team_id, "owner_id": owner_id}
    session.exec(delete(OfferCount).filter_by(**owner, opted_out=False))
    session.exec(update(OfferCount).filter_by(**owner).values(declined=0, day="", messages=[]))
    session.exec(delete(Person).where(among_people([(team_id, owner_id)])))
    owe_rewrite(session)


def has_opt_outs(session: Session, team_id: str, owner_id: str) -> bool:
    """After `delete_rows_of`."""
    return any(rows_of(session, metadata.tables[name], team_id, owner_id) for name in OPT_OUTS)


def delete_opt_outs(session: Session, team_id: str, owner_id: str) -> None:
    for table in (OfferCount, OptOut):
        session.exec(delete(table).filter_by(team_id=team_id, owner_id=owner_id))


def _theirs(table: Table, team_id: str, owner_id: str) -> ColumnElement[bool]:
    return (table.c.team_id == team_id) & (table.c.owner_id == owner_id)
