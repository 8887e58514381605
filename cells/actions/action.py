"""What an action is: `await action(core, actor, input)` gives a result, or raises a `Refusal`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from typing import Any, TypeAlias, TypeVar

from sqlmodel import Session

from cells.actions.approval import (
    NeedsTap,
    is_low_stakes_card,
    require_tap_after_reading,
    require_tap_if_weighty,
)
from cells.actions.core import Core
from cells.actions.public_decisions import require_tap_if_public, settle_public_decisions
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import TEAMMATE_HEARS
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.audit import was_erased_since
from storage.once import first_submission
from storage.people import lock_person

In = TypeVar("In")
Out = TypeVar("Out")

Action: TypeAlias = Callable[[Core, Actor, In], Awaitable[Out]]


@dataclass(frozen=True, slots=True)
class Caller(Actor):
    """An actor, with what else an action must know about the request."""

    is_delegate: bool = False
    """A model acts for the person, so some changes wait for the person's own tap."""
    has_read_material: bool = False
    """A page or a file is in the delegate's conversation, so every change waits for that tap."""
    own_links: frozenset[str] = frozenset()
    """The links that a person wrote in that conversation."""
    record: Callable[[Session, Any], None] | None = None
    """Gets the result inside the transaction of the change, so that both are stored or neither is."""
    once_key: str | None = None
    """Names a request that may arrive twice, such as a form. The second raises `AlreadyDone`."""

    @classmethod
    def of(cls, actor: Actor, **more: Any) -> "Caller":
        return cls(actor.team_id, actor.user_id, actor.is_outsider, **more)


def is_delegate(actor: Actor) -> bool:
    return isinstance(actor, Caller) and actor.is_delegate


class AlreadyDone(Exception):
    """The request has been met before, so nothing changed."""


def require_first_time(session: Session, actor: Actor) -> None:
    key = actor.once_key if isinstance(actor, Caller) else None
    if key and not first_submission(session, actor, key):
        raise AlreadyDone


def refuse_if_forgotten(session: Session, actor: Actor, since: datetime) -> None:
    """For the transaction that stores what came of slow work, such as a model's call, begun at `since`."""
    lock_person(session, actor.team_id, actor.user_id)
    if was_erased_since(session, (actor.team_id, actor.user_id), since):
        raise Refusal("Your data was deleted while I worked on that, so I kept none of it.")


def record(session: Session, actor: Actor, result: Out, *, was_low_stakes: bool = False) -> Out:
    """The last step of every transaction in which an action changes something."""
    public_item_id = settle_public_decisions(session)
    if is_delegate(actor):
        require_tap_if_public(result, public_item_id)
        require_tap_if_weighty(result, was_low_stakes=was_low_stakes)
    if isinstance(actor, Caller) and actor.has_read_material:
        require_tap_after_reading(result, actor.own_links)
    if isinstance(actor, Caller) and actor.record:
        actor.record(session, result)
    return result


def changes(work: Callable[[PersonContext, In], Out]) -> Action[In, Out]:
    """Makes an action of a function that changes the person's items, in one transaction."""

    @wraps(work)
    async def action(core: Core, actor: Actor, given: In) -> Out:
        def change(ctx: PersonContext) -> Out:
            require_first_time(ctx.session, actor)
            was_low_stakes = is_delegate(actor) and is_low_stakes_card(ctx, given)
            return record(ctx.session, actor, work(ctx, given), was_low_stakes=was_low_stakes)

        return await core.hyperactive.change(actor, change)

    return action


def as_delegate(ctx: PersonContext, work: Callable[[PersonContext, In], Out], given: In) -> Out:
    """Makes a change in the caller's transaction, within a delegate's limits.

    The caller must roll back if it raises.
    """
    ctx.session.info.pop(TEAMMATE_HEARS, None)  # An earlier change's, which was rolled back.
    was_low_stakes = is_low_stakes_card(ctx, given)
    result = work(ctx, given)
    require_tap_if_public(result, settle_public_decisions(ctx.session))
    require_tap_if_weighty(result, was_low_stakes=was_low_stakes)
    return result


def reads(work: Callable[[PersonContext, In], Out]) -> Action[In, Out]:
    """Makes an action of a function that only reads the person's items."""

    @wraps(work)
    async def action(core: Core, actor: Actor, given: In) -> Out:
        return await core.hyperactive.look(actor, work, given)

    return action


async def attempt(action: Action[In, Out], core: Core, actor: Actor, given: In) -> Out | Refusal | NeedsTap:
    """Any of the three outcomes as a value. After the last two, nothing has changed."""
    try:
        return await action(core, actor, given)
    except (Refusal, NeedsTap) as outcome:
        return outcome
