"""Who may act in a channel."""

from collections.abc import Collection

from cells.actions.core import Core
from cells.actions.inputs import ChannelRef, Input
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.membership import why_closed
from cells.kit.actor import Actor
from cells.kit.errors import Refusal


class InChannel(Input):
    channel: ChannelRef


def require_full_member(ctx: PersonContext) -> None:
    if ctx.person.is_outsider:
        raise Refusal("Only a full member of this workspace can do that.")


def require_open(ctx: PersonContext, channel: str) -> None:
    require_full_member(ctx)
    if cause := why_closed(ctx.session, channel):
        raise Refusal(cause)


async def channels_meant(core: Core, actor: Actor, channel: str | None) -> Collection[str]:
    """That one, if the actor is in it. With none, all of theirs."""
    if channel is None:
        return await core.hyperactive.membership.channels_of(actor)
    await core.hyperactive.membership.require_member(actor, channel)
    return [channel]
