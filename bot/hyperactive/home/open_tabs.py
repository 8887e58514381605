"""Which Home tabs are in use, and which of them no longer show the present state.

Every change is logged, so comparing the log with what a tab last drew catches them all, in any process.
"""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeAlias

from sqlalchemy import ColumnElement, delete, func, update
from sqlmodel import Session, col, select

from bot.hyperactive.home.place import Place
from bot.polling import real_time_ago
from cells.kit.actor import Actor
from storage.outbox import real_now
from storage.people import lock_person
from storage.tables.home import HomeTab
from storage.tables.hyperactive import Change, Pulse

PlaceChange: TypeAlias = Callable[[Place], Place]
Marks: TypeAlias = tuple[int, int]
"""The ids of a person's latest change and latest pulse."""

IN_USE_FOR = timedelta(hours=12)
"""Slack doesn't say when a tab is left. It does say when it is opened again, which draws it afresh."""
IS_IN_USE = col(HomeTab.used_at) > real_time_ago(IN_USE_FOR)
LEAST_GAP = timedelta(seconds=2)


def note_visit(session: Session, actor: Actor, change: PlaceChange) -> None:
    lock_person(session, actor.team_id, actor.user_id)
    now = real_now()
    tab = session.get(HomeTab, (actor.team_id, actor.user_id))
    tab = tab or HomeTab(team_id=actor.team_id, owner_id=actor.user_id, used_at=now, drawn_at=now)
    tab.place, tab.used_at, tab.drawn_at = change(Place.from_text(tab.place)).to_text(), now, now
    session.add(tab)


def place_and_marks(session: Session, actor: Actor) -> tuple[Place, Marks]:
    query = select(HomeTab.place, _latest(Change), _latest(Pulse)).where(_is_of(actor))
    place, change_id, pulse_id = session.exec(query).first() or ("", 0, 0)
    return Place.from_text(place), (change_id, pulse_id)


def note_drawn(session: Session, actor: Actor, marks: Marks) -> None:
    values = {"change_id": marks[0], "pulse_id": marks[1], "drawn_at": real_now()}
    session.exec(update(HomeTab).where(_is_of(actor)).values(values))


def outdated(session: Session, limit: int) -> list[Actor]:
    now = real_now()
    has_changed = (col(HomeTab.change_id) != _latest(Change)) | (col(HomeTab.pulse_id) != _latest(Pulse))
    query = select(HomeTab.team_id, HomeTab.owner_id).where(
        IS_IN_USE, HomeTab.drawn_at <= now - LEAST_GAP, has_changed
    )
    return [Actor(*key) for key in session.exec(query.order_by(col(HomeTab.drawn_at)).limit(limit))]


def claim(session: Session, actor: Actor) -> bool:
    """True for one process at a time, and at most once in `LEAST_GAP`."""
    now = real_now()
    is_free = col(HomeTab.drawn_at) <= now - LEAST_GAP
    return bool(session.exec(update(HomeTab).where(_is_of(actor), is_free).values(drawn_at=now)).rowcount)


def stop_redrawing(session: Session, actor: Actor) -> bool:
    """False if the person had never opened the tab."""
    return bool(session.exec(delete(HomeTab).where(_is_of(actor))).rowcount)


def _is_of(actor: Actor) -> ColumnElement[bool]:
    return (col(HomeTab.team_id) == actor.team_id) & (col(HomeTab.owner_id) == actor.user_id)


def _latest(table: type[Change | Pulse]) -> ColumnElement[int]:
    theirs = (col(table.team_id) == HomeTab.team_id, col(table.owner_id) == HomeTab.owner_id)
    return func.coalesce(select(func.max(table.id)).where(*theirs).scalar_subquery(), 0)
