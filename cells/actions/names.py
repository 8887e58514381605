"""Finds a teammate or a channel by name."""

from collections.abc import Iterable

from cells.actions.core import Core
from cells.actions.inputs import USER_ID
from cells.hyperactive.language.names import MENTION, Member, Roster
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

MOST_NAMESAKES = 5


async def members_named(core: Core, actor: Actor, said: str) -> tuple[Member, ...]:
    """A guest may not see everybody, so must mention whom they mean."""
    if actor.is_outsider or MENTION.fullmatch(said.strip()):
        return Roster(()).named(said)
    return (await core.hyperactive.membership.roster()).named(said)


async def teammates_named(core: Core, actor: Actor, said: str) -> tuple[Member, ...]:
    """The actor is among them only if nobody else has that name."""
    members = await members_named(core, actor, said)
    return tuple(member for member in members if member.id != actor.user_id) or members


async def find_teammate(core: Core, actor: Actor, said: str) -> str:
    """Their user id."""
    if given := USER_ID.fullmatch(said.strip()):
        return given[1]
    members = await teammates_named(core, actor, said)
    if not members:
        raise Refusal(unknown_person(said))
    if members[1:]:
        names = ", ".join(f"{member.name} (@{member.handle})" for member in members[:MOST_NAMESAKES])
        more = ", and others" if members[MOST_NAMESAKES:] else ""
        raise Refusal(f"{len(members)} people are called {said[:40]}: {names}{more}. Say which.")
    return members[0].id


async def find_teammates(core: Core, actor: Actor, names: Iterable[str]) -> tuple[str, ...]:
    """Their user ids. A name that is nobody's may be a user group's, which gives all of its members."""
    found: list[str] = []
    for said in names:
        is_a_person = actor.is_outsider or USER_ID.fullmatch(said) or await members_named(core, actor, said)
        group = None if is_a_person else await core.hyperactive.membership.members_of_group(said)
        if group == ():
            raise Refusal(f"{said[:40]} has no members.")
        found += group or [await find_teammate(core, actor, said)]
    return tuple(dict.fromkeys(found))


def unknown_person(said: str) -> str:
    return f"I don't know who {said[:40]} is. Mention them with @, picked from Slack's list."


async def find_channel(core: Core, actor: Actor, said: str) -> str:
    """Only among the actor's own, so that nobody learns of a private channel by guessing its name."""
    wanted = said.strip("<#> ").partition("|")[0]
    for channel, name in (await core.hyperactive.membership.channel_names(actor)).items():
        if wanted == channel or wanted.casefold() == name.casefold():
            return channel
    raise Refusal(f"You are in no channel {said[:80]} that I can see. If it is private, invite me to it.")
