"""A batch is one request that went to several people. Its asker has an item for each of them."""

from dataclasses import dataclass

from sqlalchemy import exists
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from cells.hyperactive.vocabulary import Status
from storage.tables.hyperactive import Item, SharedItem

_EARLIER = aliased(Item)
STANDS_FOR_ITS_BATCH = col(Item.batch_id).is_(None) | ~exists().where(
    col(_EARLIER.batch_id) == Item.batch_id, col(_EARLIER.id) < Item.id, col(_EARLIER.status) == Status.OPEN
)
"""A list shows a batch as one row: its first that is open."""


@dataclass(frozen=True, slots=True)
class Standing:
    """How far one of the people has got."""

    teammate: str
    status: str
    is_accepted: bool


def standings_in(session: Session, batch_id: int | None) -> tuple[Standing, ...]:
    if batch_id is None:
        return ()
    query = select(Item.teammate_id, Item.status, SharedItem.is_accepted).select_from(Item)
    query = query.outerjoin(SharedItem, col(SharedItem.id) == Item.shared_id)
    query = query.where(Item.batch_id == batch_id, Item.status != Status.WITHDRAWN).order_by(col(Item.id))
    return tuple(Standing(who or "", status, bool(accepted)) for who, status, accepted in session.exec(query))
