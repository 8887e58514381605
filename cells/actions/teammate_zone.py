"""Whose clock "10 her time" is on."""

import re
from zoneinfo import ZoneInfo

from cells.actions.core import Core
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.lookup import Ref, find
from cells.hyperactive.when.words import names_their_time
from cells.kit.actor import Actor
from storage.people import find_person

_MENTION = re.compile(r"@([UW][A-Z0-9]{2,})\b")


async def their_zone(core: Core, actor: Actor, text: str, item: Ref | None = None) -> ZoneInfo | None:
    """That of the one teammate whom `text` mentions or, with no mention, whom the item concerns."""
    if not names_their_time(text):
        return None
    mentioned = _others_in(text, actor)
    if item and not mentioned:
        mentioned = _others_in(await core.hyperactive.look(actor, _people_of, item), actor)
    if len(mentioned) != 1:
        return None
    await core.hyperactive.membership.look_up(mentioned)
    return await core.hyperactive.look(actor, _zone_of, mentioned.pop())


def _others_in(text: str, actor: Actor) -> set[str]:
    return set(_MENTION.findall(text)) - {actor.user_id}


def _people_of(ctx: PersonContext, ref: Ref) -> str:
    item = find(ctx, ref)
    return f"<@{item.teammate_id}>" if item.teammate_id else item.to_whom or item.text


def _zone_of(ctx: PersonContext, user_id: str) -> ZoneInfo | None:
    person = find_person(ctx.session, ctx.person.team_id, user_id)
    return person.zone if person and person.profile_checked_at else None
