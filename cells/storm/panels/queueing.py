"""A person's panels run a few at a time, oldest first, so that many of them can't slow other people down."""

from functools import cache

from sqlalchemy import ColumnElement, func
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from storage.tables.storm import Panel, PanelState

MOST_RUNNING_EACH = 4


@cache
def must_wait() -> ColumnElement[bool]:
    """A condition on `Panel`. A panel in the terminal has a process to itself, and is not counted."""
    older = aliased(Panel)
    ahead = select(func.count()).where(
        older.team_id == Panel.team_id,
        older.owner_id == Panel.owner_id,
        older.state == PanelState.RUNNING,
        ~col(older.in_terminal),
        older.id < Panel.id,
    )
    return ahead.correlate(Panel).scalar_subquery() >= MOST_RUNNING_EACH


_IS_WAITING = select(Panel.id).where(must_wait())


def is_queued(session: Session, panel: Panel) -> bool:
    if panel.state != PanelState.RUNNING or panel.lease_token or panel.in_terminal:
        return False
    return session.exec(_IS_WAITING.where(Panel.id == panel.id)).first() is not None
