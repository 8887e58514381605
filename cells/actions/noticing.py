"""The actions of watching a channel, and of answering what was noticed there."""

from cells.actions.action import changes
from cells.actions.inputs import Input, Nothing
from cells.actions.items.goal_offers import files
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import filing
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.language.plain_words import StatedItem, StatedKind
from cells.hyperactive.noticing import limits
from cells.kit.errors import Refusal


class WatchChange(Input):
    channel: str
    watched: bool


@changes
def set_watching(ctx: PersonContext, wanted: WatchChange) -> bool:
    """Start or stop noticing promises in a channel. False if it was so already."""
    if ctx.person.is_outsider:
        raise Refusal("Only a full member of this workspace can change whether I watch a channel.")
    return limits.set_watched(ctx.session, ctx.person.team_id, wanted.channel, wanted.watched)


class OwnOffers(Input):
    wanted: bool


@changes
def set_own_offers(ctx: PersonContext, offers: OwnOffers) -> None:
    """Opt out of offers in every channel, or back in."""
    limits.set_opted_out(ctx, not offers.wanted)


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
