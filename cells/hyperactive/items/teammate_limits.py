"""Whether one person may put a card, request or promise on another's list."""

from sqlalchemy import func
from sqlmodel import col

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.filing import has_room
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item, SharedItem

MAX_OPEN_FROM_ONE_ASKER = 20


def refuse_unless_open_to(theirs: PersonContext, asker: str, more: int) -> None:
    """Whether the asker may put `more` cards to this person or, with 0, reword one that is there."""
    name = theirs.person.name or "That person"
    if theirs.person.is_bot or not theirs.person.reachable:
        cause = "is a bot" if theirs.person.is_bot else "is deactivated" if theirs.person.deactivated else ""
        name = f"{name} {cause}, and" if cause else name
        raise Refusal(f"{name} can't get messages from me.")
    if asker in theirs.profile.muted or (more and not has_room(theirs, more)):
        raise Refusal(f"{name} isn't taking cards or requests from you at the moment.")
    if more and _open_cards_from(theirs, asker) + more > MAX_OPEN_FROM_ONE_ASKER:
        raise Refusal(
            f"{name} has {MAX_OPEN_FROM_ONE_ASKER} open cards and requests from you, which is the limit. "
            "Wait for an answer, or drop one."
        )


def refuse_unless_taking_cards_from(ctx: PersonContext, asker: str) -> None:
    """The same rules from the other side, for a person who has just reopened that asker's cards."""
    if asker in ctx.profile.muted:
        raise Refusal("You have muted the person who asked that. Unmute them first.")
    if _open_cards_from(ctx, asker) > MAX_OPEN_FROM_ONE_ASKER:
        raise Refusal(f"That would leave you over {MAX_OPEN_FROM_ONE_ASKER} open cards from one person.")


def _open_cards_from(ctx: PersonContext, asker: str) -> int:
    """All that the asker has put on this person's list: cards, requests and promises that were told."""
    cards = ctx.open_items().join(SharedItem, col(SharedItem.id) == Item.shared_id)
    cards = cards.where(SharedItem.owner_id == asker)
    return ctx.session.scalar(cards.with_only_columns(func.count(), maintain_column_froms=True)) or 0
