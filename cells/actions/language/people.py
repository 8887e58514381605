"""The teammates and the channel that a clause names."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from cells.actions.declaration import ActionCall
from cells.actions.language.plans import Plan, one_of
from cells.actions.language.wishes import Wish
from cells.actions.names import MOST_NAMESAKES, find_channel, teammates_named, unknown_person
from cells.actions.replies import Problem, Remark
from cells.actions.teammate_zone import their_zone
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.names import Member
from cells.hyperactive.language.references import numbers_in
from cells.hyperactive.language.words import as_person
from cells.hyperactive.when import WhenReader
from cells.hyperactive.when.words import names_their_time
from cells.kit.errors import Refusal

WHICH_CHANNEL = "Which channel? Say it again with the channel in it, such as “in #general”."
WHOM = "Whom do you mean? Say it again with their name."


@dataclass(frozen=True, slots=True)
class Named:
    said: str
    members: tuple[Member, ...]
    """Empty for somebody who is not in Slack. Several have the same name."""


async def teammates_of(wish: Wish) -> list[Named]:
    return [Named(said, await teammates_named(wish.core, wish.actor, said)) for said in wish.take("person")]


def for_one_of(named: Named, call: Callable[[str], ActionCall]) -> Plan:
    """`call` takes a user id."""
    if not named.members:
        return [Problem(unknown_person(named.said))]
    calls = [call(member.id) for member in named.members[:MOST_NAMESAKES]]
    others = len(named.members) - len(calls)
    more = (
        [Remark(f"{others} more have that name. Give a surname, or mention them with @.")] if others else []
    )
    return [*one_of(calls, f"Which {as_person(named.said)[:40]} do you mean?"), *more]


async def for_teammate(wish: Wish, call: Callable[[str], ActionCall]) -> Plan:
    """For each who is named."""
    if not (people := await teammates_of(wish)):
        raise Refusal(WHOM)
    return [part for named in people for part in for_one_of(named, call)]


async def as_mention(wish: Wish, name: str) -> str:
    """The name as it is, unless exactly one teammate has it."""
    with suppress(Refusal):
        match await teammates_named(wish.core, wish.actor, name):
            case [member] if member.id != wish.actor.user_id:
                return f"<@{member.id}>"
    return name


async def channel_of(wish: Wish) -> str | None:
    """The one that it names, or else the one in which it was written."""
    named = [said for said in wish.take("channel") if said.startswith(("<#", "#"))]
    if len(set(named)) > 1:
        raise Refusal("That goes to one channel at a time.")
    if named and named[0].startswith("<#"):
        return named[0].strip("<#>").partition("|")[0]
    if named:
        return await find_channel(wish.core, wish.actor, named[0])
    for said in wish.take("channel"):
        name = "-".join(
            word for word in said.lower().split() if word not in ("the", "this", "channel", "here")
        )
        if name:
            return await find_channel(wish.core, wish.actor, f"#{name}")
    return wish.said.channel


async def required_channel(wish: Wish) -> str:
    if channel := await channel_of(wish):
        return channel
    raise Refusal(WHICH_CHANNEL)


async def with_their_zone(wish: Wish) -> WhenReader:
    """For "10 her time": that of the one teammate who is named, or else whom the item shown concerns."""
    if not names_their_time(wish.text):
        return wish.reader
    names = [span.text for span in wish.spans("person")] or wish.without("time", "repeat").split()
    mentions = " ".join([await as_mention(wish, name) for name in names])
    numbers = [number for span in wish.spans("item") for number in numbers_in(span.text)]
    shown = wish.situation.focus.item_ids
    item = (
        numbers[0]
        if numbers
        else Pin(shown[0])
        if len(shown) == 1 and not wish.has("title", "item")
        else None
    )
    return replace(
        wish.reader, their_zone=await their_zone(wish.core, wish.actor, f"{wish.text} {mentions}", item)
    )
