"""The check-in, reminder or poll that a clause is about."""

from collections.abc import Awaitable, Callable
from typing import Any

from cells.actions.channels.naming import MOST_NAMED, Finder, N
from cells.actions.declaration import Declaration
from cells.actions.language.people import channel_of
from cells.actions.language.plans import Plan, one_of
from cells.actions.language.wishes import Wish
from cells.actions.replies import Remark


async def for_one_named(
    wish: Wish,
    find: Finder,
    action: Declaration[N, Any],
    given: N,
    complete: Callable[[N], Awaitable[N]] | None = None,
) -> Plan:
    """The call, or a choice. `complete` adds what depends on which one it is."""
    which = " ".join([*wish.take("item"), *([] if "kind" in wish.taken else wish.take("kind"))])
    named = given.model_copy(update={"channel": await channel_of(wish), "which": which})
    return await choice_among(wish, find, action, named, complete)


async def choice_among(
    wish: Wish,
    find: Finder,
    action: Declaration[N, Any],
    given: N,
    complete: Callable[[N], Awaitable[N]] | None = None,
) -> Plan:
    found, calls = await find(wish.core, wish.actor, given), []
    for each in found[:MOST_NAMED]:
        whole = await complete(each.fill(given)) if complete else each.fill(given)
        calls.append(action.on(await action.located(wish.core, wish.actor, whole)))
    others = len(found) - len(calls)
    more = [Remark(f"{others} more fit that. Say it again with its channel, or words from it.")] * bool(
        others
    )
    return [*one_of(calls, "Which do you mean?"), *more]
