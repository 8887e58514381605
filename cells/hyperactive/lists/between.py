"""What is open between a person and one teammate."""

from dataclasses import dataclass

from sqlalchemy import func
from sqlmodel import col

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import entries_for
from cells.hyperactive.lists.overview import Page
from cells.hyperactive.vocabulary import Kind
from storage.tables.hyperactive import Item


@dataclass(frozen=True, slots=True)
class Between:
    """What is open between the person and one teammate, from the person's own list alone."""

    teammate: str
    they_owe: Page
    you_owe: Page


def between(ctx: PersonContext, teammate: str, limit: int = 20) -> Between:
    theirs = (col(Item.teammate_id) == teammate) | col(Item.to_whom).contains(f"<@{teammate}>")

    def page(*kinds: Kind) -> Page:
        query = ctx.open_items(*kinds).where(theirs)
        total = ctx.session.scalar(query.with_only_columns(func.count(), maintain_column_froms=True))
        soonest = query.order_by(col(Item.due_at).nulls_last(), col(Item.id)).limit(limit)
        return Page(entries_for(ctx, ctx.session.exec(soonest).all()), total or 0)

    return Between(teammate, page(Kind.REQUEST, Kind.QUESTION, Kind.WAIT), page(Kind.PROMISE, Kind.CARD))
