"""Each person's own examples: tasks that they ran with a skill, or said which skill fits, if any."""

from datetime import datetime

from sqlmodel import Session, col, delete, select

from cells.kit.actor import Actor
from cells.kit.embedded import NO_SKILL
from storage.people import lock_person
from storage.tables.effort import SkillExample

MAX_LEARNED = 200


def learn(session: Session, actor: Actor, task: str, skill: str | None, now: datetime) -> None:
    """A task is an example of the last skill named for it, or of none. Past the limit the oldest goes."""
    lock_person(session, actor.team_id, actor.user_id)
    task = " ".join(task.split())
    rows = _newest_first(session, actor)
    repeats = [row for row in rows if row.task.casefold() == task.casefold()]
    others = [row for row in rows if row.task.casefold() != task.casefold()]
    for row in repeats + others[MAX_LEARNED - 1 :]:
        session.delete(row)
    name = skill.lower() if skill else NO_SKILL
    session.add(
        SkillExample(team_id=actor.team_id, owner_id=actor.user_id, skill=name, task=task, learned_at=now)
    )


def examples_of(session: Session, actor: Actor) -> dict[str, list[str]]:
    """By a skill's name in lower case, or under `NO_SKILL`."""
    examples: dict[str, list[str]] = {}
    for row in _newest_first(session, actor):
        examples.setdefault(row.skill, []).append(row.task)
    return examples


def prune(session: Session, before: datetime) -> int:
    return session.exec(delete(SkillExample).where(col(SkillExample.learned_at) < before)).rowcount


def _newest_first(session: Session, actor: Actor) -> list[SkillExample]:
    theirs = SkillExample.team_id == actor.team_id, SkillExample.owner_id == actor.user_id
    return list(session.exec(select(SkillExample).where(*theirs).order_by(col(SkillExample.id).desc())))
