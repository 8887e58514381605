"""The actions of watching a channel, and of answering what was noticed there."""

from cells.actions.action import changes
from cells.actions.channels.access import InChannel
from cells.actions.core import Core
from cells.actions.declaration import Group, HeardBy, Question, declare
from cells.actions.inputs import Input, Nothing
from cells.actions.items.goal_offers import files
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import filing
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.language.stated import StatedItem, StatedKind
from cells.hyperactive.noticing import limits
from cells.kit.actor import Actor
from cells.kit.errors import Refusal
from storage.outbox import enqueue
from storage.tables.outbox import Letter

WATCH_LETTER = "watch"
"""Tells a channel that it is watched, or no longer."""


@declare(
    "watch",
    Group.CHANNELS,
    heard_by=HeardBy.CHANNEL,
    question=Question("Watch {channel} for promises and decisions?", "Watch it"),
)
async def watch(core: Core, actor: Actor, given: InChannel) -> bool:
    """Have me notice promises and decisions in a channel, and offer to track them."""
    if not actor.is_outsider:
        await core.hyperactive.membership.join_to_watch(given.channel)
    return await set_watched(core, actor, given, watched=True)


@declare(
    "unwatch", Group.CHANNELS, heard_by=HeardBy.CHANNEL, question=Question("Stop watching {channel}?", "Stop")
)
async def unwatch(core: Core, actor: Actor, given: InChannel) -> bool:
    """Have me stop watching a channel."""
    return await set_watched(core, actor, given, watched=False)


async def set_watched(core: Core, actor: Actor, given: InChannel, *, watched: bool) -> bool:
    """False if it was so already. The channel is told in the same transaction."""

    def change(ctx: PersonContext, given: InChannel) -> bool:
        if ctx.person.is_outsider:
            raise Refusal("Only a full member of this workspace can change whether I watch a channel.")
        is_new = limits.set_watched(ctx.session, ctx.person.team_id, given.channel, watched)
        if is_new:
            letter = Letter(
                **ctx.owner, kind=WATCH_LETTER, payload={"watched": watched}, channel=given.channel
            )
            enqueue(ctx.session, letter)
        return is_new

    is_new = await changes(change)(core, actor, given)
    await core.hyperactive.membership.audience_changed()
    return is_new


class OwnOffers(Input):
    wanted: bool


def _whether_to_offer(offers: OwnOffers) -> Question:
    asked = "Offer to track your promises" if offers.wanted else "Leave your messages alone"
    return Question(f"{asked} in the channels that I watch?", "Yes")


@declare("offers", Group.CHANNELS, takes_tap=True, has_subcommand=False, question=_whether_to_offer)
async def set_own_offers(core: Core, actor: Actor, offers: OwnOffers) -> None:
    """Opt out of my offers in every watched channel, or back in."""
    await changes(lambda ctx, _: limits.set_opted_out(ctx, not offers.wanted))(core, actor, offers)
    await core.hyperactive.membership.audience_changed()


class Accepted(Input):
    item: StatedItem
    link: str

    @property
    def text(self) -> str:
        return self.item.text

    @property
    def goal(self) -> None:
        return None


@files
def accept_offer(ctx: PersonContext, offer: Accepted) -> Receipt:
    """File what was noticed."""
    item = offer.item
    limits.note_answer(ctx, accepted=True)
    if item.kind is StatedKind.DECISION:
        return filing.file_decision(ctx, item.text, revisit=item.when, why=item.why or "", link=offer.link)
    return filing.file_promise(ctx, item.text, due=item.when, to=item.to or "", link=offer.link)


@changes
def decline_offer(ctx: PersonContext, _: Nothing) -> None:
    """Say no to what was noticed, and so get fewer offers."""
    limits.note_answer(ctx, accepted=False)
