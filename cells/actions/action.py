"""What an action is: `await action(core, actor, input)` gives a result, or raises a `Refusal`."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import TypeAlias, TypeVar

from sqlmodel import Session

from cells.actions.approval import NeedsTap, require_tap_if_weighty
from cells.actions.core import Core
from cells.hyperactive.context import PersonContext
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.once import first_submission

In = TypeVar("In")
Out = TypeVar("Out")

Action: TypeAlias = Callable[[Core, Actor, In], Awaitable[Out]]


@dataclass(frozen=True, slots=True)
class Caller(Actor):
    """An actor, with what else an action must know about the request."""

    is_delegate: bool = False
    """A model acts for the person, so some changes wait for the person's own tap."""
    record: Callable[[Session, object], None] | None = None
    """Gets the result inside the transaction of the change, so that both are stored or neither is."""
    once_key: str | None = None
    """Names a request that may arrive twice, such as a form. The second raises `AlreadyDone`."""


class AlreadyDone(Exception):
    """The request has been met before, so nothing changed."""


def require_first_time(session: Session, actor: Actor) -> None:
    key = actor.once_key if isinstance(actor, Caller) else None
    if key and not first_submission(session, actor, key):
        raise AlreadyDone


def record(session: Session, actor: Actor, result: Out) -> Out:
    """The last step of every transaction in which an action changes something."""
    if isinstance(actor, Caller):
        if actor.is_delegate:
            require_tap_if_weighty(result)
        if actor.record:
            actor.record(session, result)
    return result


def changes(work: Callable[[PersonContext, In], Out]) -> Action[In, Out]:
    """Makes an action of a function that changes the person's items, in one transaction."""

    @wraps(work)
    async def action(core: Core, actor: Actor, given: In) -> Out:
        def change(ctx: PersonContext) -> Out:
            require_first_time(ctx.session, actor)
            return record(ctx.session, actor, work(ctx, given))

        return await core.hyperactive.change(actor, change)

    return action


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
