"""Whether a lower effort is worth the provider's cache of the conversation, which a change throws away."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from typing import TypeAlias

from sqlmodel import Session, col, select

from cells.effortless.choice import Picker
from cells.kit.actor import Actor
from cells.kit.chat_models.prices import Tokens
from cells.kit.chat_models.settings import Price
from cells.kit.effort import Effort
from storage.tables.effort import EffortVerdict

Cost: TypeAlias = Callable[[Tokens], float | None]

MOST_TURNS_KEPT = 10
USUAL_PRICE = Price(input=1, cached_input=0.1, output=4)
USUAL_STEP = 4
"""Without prices, a cheaper model is taken to cost this many times less."""


@dataclass(frozen=True, slots=True)
class CachedPrefix:
    """What a person's last answer in a conversation left in its provider's cache."""

    effort: Effort | None
    model: str
    tokens: int
    used_at: datetime
    turns_kept: int
    """How many turns in a row have kept their effort for its sake."""


def cached_prefix(session: Session, actor: Actor, conversation: str) -> CachedPrefix | None:
    """None after a pick by hand, which must end when it is cleared."""
    query = select(EffortVerdict).filter_by(
        team_id=actor.team_id, owner_id=actor.user_id, conversation=conversation
    )
    rows = session.exec(query.order_by(col(EffortVerdict.id).desc()).limit(MOST_TURNS_KEPT)).all()
    kept = len(list(takewhile(lambda row: row.picker == Picker.CACHE, rows)))
    last = rows[0] if rows else None
    if (
        not (last and last.model and last.prefix_tokens)
        or last.picker == Picker.HAND
        or kept == MOST_TURNS_KEPT
    ):
        return None
    effort = Effort(last.effort) if last.effort else None
    return CachedPrefix(effort, last.model, last.prefix_tokens, last.decided_at, kept)


@dataclass(frozen=True, slots=True)
class Option:
    model: str
    cost: Cost
    output_tokens: int
    """What an answer at its effort is expected to take."""


def is_worth_keeping(prefix: CachedPrefix, present: Option, lower: Option) -> bool:
    """Whether reading the conversation afresh costs more than the lower effort saves.

    The saving counts once for each turn that has forgone it, so a run of easy messages moves down in the end.
    """
    cached = Tokens(prefix.tokens, prefix.tokens)
    staying = replace(cached, output=present.output_tokens)
    settled = replace(cached, output=lower.output_tokens)
    moving = replace(settled, cached=0)
    stay, settle, move = present.cost(staying), lower.cost(settled), lower.cost(moving)
    if stay is None or settle is None or move is None:
        step = 1 if present.model == lower.model else USUAL_STEP
        stay, settle, move = staying.at(USUAL_PRICE) * step, settled.at(USUAL_PRICE), moving.at(USUAL_PRICE)
    return move - settle > (stay - settle) * (prefix.turns_kept + 1)
