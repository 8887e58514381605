"""All that a person has with one teammate, for a 1:1."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func
from sqlmodel import col, select
from sqlmodel.sql.expression import SelectOfScalar

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.entries import entries_for
from cells.hyperactive.lists.overview import Page
from cells.hyperactive.timing.hours import Hours
from cells.hyperactive.vocabulary import WAITING_KINDS, Kind, Status
from storage.tables.hyperactive import Item

OWED_KINDS = (Kind.PROMISE, Kind.CARD)
LOOK_BACK = timedelta(days=14)
MOST_LISTED = 10


@dataclass(frozen=True, slots=True)
class Between:
    """From the person's own list alone."""

    teammate: str
    they_owe: Page
    you_owe: Page
    points: Page
    finished: Page
    since: datetime
    has_met: bool
    """`since` is their last 1:1."""
    hours: Hours
    change_id: int | None = None
    """Set if that 1:1 has just been noted."""


def between(ctx: PersonContext, teammate: str) -> Between:
    theirs = (col(Item.teammate_id) == teammate) | col(Item.to_whom).contains(f"<@{teammate}>")

    def page(query: SelectOfScalar[Item]) -> Page:
        query = query.where(theirs)
        total = ctx.session.scalar(
            query.order_by(None).with_only_columns(func.count(), maintain_column_froms=True)
        )
        return Page(entries_for(ctx, ctx.session.exec(query.limit(MOST_LISTED)).all()), total or 0)

    def still_open(*kinds: Kind) -> Page:
        return page(ctx.open_items(*kinds).order_by(col(Item.due_at).nulls_last(), col(Item.id)))

    met_at = ctx.profile.met_at.get(teammate)
    since = datetime.fromisoformat(met_at) if met_at else ctx.now - LOOK_BACK
    finished = select(Item).where(ctx.owns(Item), Item.status == Status.DONE, Item.changed_at > since)
    return Between(
        teammate,
        still_open(*WAITING_KINDS),
        still_open(*OWED_KINDS),
        still_open(Kind.POINT),
        page(finished.order_by(col(Item.changed_at).desc(), col(Item.id))),
        since,
        bool(met_at),
        ctx.hours,
    )
