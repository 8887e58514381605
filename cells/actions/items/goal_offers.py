"""Adds to a new item's receipt the goal that it plainly belongs to."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Protocol, TypeVar

from cells.actions.action import Action, changes
from cells.actions.core import Core
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import GoalTitle, Receipt, open_goals
from cells.hyperactive.items.lookup import Ref
from cells.hyperactive.vocabulary import ChangeKind
from cells.kit.actor import Actor


class NewUnderGoal(Protocol):
    @property
    def text(self) -> str: ...

    @property
    def goal(self) -> Ref | None: ...


New = TypeVar("New", bound=NewUnderGoal)


def files(work: Callable[[PersonContext, New], Receipt]) -> Action[New, Receipt]:
    """As `changes`. The goal is found first, because a confirmation may be queued within the transaction."""

    @wraps(work)
    async def action(core: Core, actor: Actor, new: New) -> Receipt:
        likely = None
        if new.goal is None and core.embedded.ready:
            goals = await core.hyperactive.look(actor, open_goals)
            likely = await core.goal_matcher.likely(new.text, goals)

        def file(ctx: PersonContext, given: New) -> Receipt:
            return _offering(work(ctx, given), likely)

        return await changes(file)(core, actor, new)

    return action


async def with_likely_goal(core: Core, receipt: Receipt) -> Receipt:
    """For a new item that was read again after it was filed."""
    if receipt.item.last_action != ChangeKind.FILED:
        return receipt
    return _offering(receipt, await core.goal_matcher.likely(receipt.item.text, receipt.other_goals))


def _offering(receipt: Receipt, likely: GoalTitle | None) -> Receipt:
    still_open = (goal for goal in receipt.other_goals if likely and goal.id == likely.id)
    return replace(receipt, likely_goal=next(still_open, None))
