"""The action that shows a person, word for word, what sharing a decision would post."""

from dataclasses import dataclass

from cells.actions.approval import ChangesNothing
from cells.actions.core import Core
from cells.actions.declaration import Group, HeardBy, declare
from cells.actions.inputs import ChannelRef, OneItem
from cells.actions.tool_results import AWAITS_A_TAP
from cells.hyperactive.context import PersonContext
from cells.hyperactive.decision_log.reasons import why_and_dissent
from cells.hyperactive.decisions.sharing import find_unshared
from cells.hyperactive.items.lookup import Pin
from cells.kit.actor import Actor


class ToShare(OneItem):
    channel: ChannelRef | None = None
    """None if the person has yet to pick one."""


@dataclass(frozen=True, slots=True)
class SharePreview(ChangesNothing):
    pin: Pin
    """Sharing by this pin fails once the decision has changed, so only these words can go out."""
    number: int
    channel: str | None
    choice: str
    why: str
    dissent: str
    link: str | None


@declare(
    "share", Group.DECISIONS, heard_by=HeardBy.CHANNEL, requires=("channel",), data=lambda _: AWAITS_A_TAP
)
async def preview_share(core: Core, actor: Actor, given: ToShare) -> SharePreview:
    """Post a decision in a channel, and enter it in that channel's log.

    The writer is first shown the words.
    """
    shown = await core.hyperactive.look(actor, preview_of, given)
    if given.channel:
        await core.hyperactive.membership.require_open(actor, given.channel)
    return shown


def preview_of(ctx: PersonContext, given: ToShare) -> SharePreview:
    item = find_unshared(ctx, given.item, given.channel)
    why, dissent = why_and_dissent(item.why)
    return SharePreview(Pin.of(item), item.number, given.channel, item.text, why, dissent, item.link)
