"""What a conversation remembers, and for how long."""

import json
from datetime import datetime
from typing import Any

from sqlalchemy import delete
from sqlmodel import Session, col, select

from storage.tables.conversation import Proposal, Turn


def history_before(session: Session, turn: Turn, budget: int) -> list[Any]:
    """The steps of earlier turns, in at most `budget` characters.

    Past the budget, the older half goes at once and for good. Dropping one turn at a time would change
    the start of every request, and no provider could cache it.
    """
    query = select(Turn).where(Turn.conversation == turn.conversation, col(Turn.in_context))
    earlier = list(session.exec(query.where(Turn.id < (turn.redoes_id or turn.id)).order_by(col(Turn.id))))
    sizes = [_words_in(each.steps) for each in earlier]
    if sum(sizes) > budget:
        while sum(sizes) > (budget // 2 if len(sizes) > 1 else budget):
            earlier.pop(0).in_context = False
            sizes.pop(0)
    return [step for each in earlier for step in each.steps]


def remember(session: Session, turn: Turn, steps: list[Any]) -> None:
    """Adds an answered turn to its conversation. A second answer takes the place of the first."""
    turn.steps = steps
    if turn.redoes_id is None:
        turn.in_context = bool(steps)
    elif original := session.get(Turn, turn.redoes_id):
        original.steps = steps


def prune(session: Session, before: datetime) -> int:
    """Deletes the answered turns and the proposals that are older than `before`, and counts the turns."""
    session.exec(delete(Proposal).where(col(Proposal.created_at) < before))
    old = delete(Turn).where(col(Turn.created_at) < before, col(Turn.available_at).is_(None))
    return session.exec(old).rowcount


def _words_in(steps: list[Any]) -> int:
    said = [part.get("content") or part.get("args") for step in steps for part in step["parts"]]
    return len(json.dumps(said))
