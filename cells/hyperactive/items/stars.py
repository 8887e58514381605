"""A starred item comes first, in a DM and in a list. A star changes no time, and only its owner sees it."""

from sqlmodel import col

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import changing
from cells.hyperactive.items.entries import Receipt, receipt_for
from cells.hyperactive.items.lookup import Ref, find_open
from cells.hyperactive.vocabulary import ChangeKind
from cells.kit.errors import Refusal
from storage.tables.hyperactive import Item

STARRED_FIRST = col(Item.starred).desc()


def set_star(ctx: PersonContext, ref: Ref, *, starred: bool) -> Receipt:
    item = find_open(ctx, ref)
    if item.asked_by:
        raise Refusal(f"#{item.number} is an agent's card. It has a DM to itself, so it takes no star.")
    if item.starred == starred:
        raise Refusal(f"#{item.number} {'has a star already' if starred else 'has no star'}.")
    with changing(ctx, item, ChangeKind.STARRED if starred else ChangeKind.UNSTARRED):
        item.starred = starred
    return receipt_for(ctx, item)
