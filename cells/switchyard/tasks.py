"""Routed tasks, kept until their owner runs one with a skill."""

from datetime import datetime

from sqlmodel import Session, col, delete

from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.people import lock_person
from storage.tables.effort import RoutedTask


def keep(session: Session, actor: Actor, task: str, now: datetime) -> int:
    lock_person(session, actor.team_id, actor.user_id)
    row = RoutedTask(team_id=actor.team_id, owner_id=actor.user_id, task=task, routed_at=now)
    session.add(row)
    session.flush()
    assert row.id is not None
    return row.id


def stored_task(session: Session, actor: Actor, task_id: int) -> str:
    row = session.get(RoutedTask, task_id)
    if row is None or (row.team_id, row.owner_id) != (actor.team_id, actor.user_id):
        raise Refusal("I no longer have that task. Route it again with /switchyard.")
    return row.task


def prune(session: Session, before: datetime) -> int:
    return session.exec(delete(RoutedTask).where(col(RoutedTask.routed_at) < before)).rowcount
