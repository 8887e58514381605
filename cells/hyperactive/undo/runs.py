"""A run is the changes that one message made. They are undone together."""

from sqlalchemy import func
from sqlmodel import select

from cells.hyperactive.context import PersonContext
from storage.once import find_ticket, keep_ticket
from storage.tables.hyperactive import Change


def last_change_id(ctx: PersonContext) -> int:
    return ctx.session.exec(select(func.max(Change.id)).where(ctx.owns(Change))).one() or 0


def close_run(ctx: PersonContext, after: int) -> range:
    """Makes a run of the person's changes since the one with the id `after`, and gives their ids' range."""
    query = select(Change.id).where(ctx.owns(Change), Change.id > after)
    ids = ctx.session.exec(query).all()
    if len(ids) > 1:
        keep_ticket(ctx.session, ctx.person, f"run/{max(ids)}", {"first": min(ids)})
    return range(min(ids), max(ids) + 1) if ids else range(0)


def run_ending_at(ctx: PersonContext, change_id: int) -> range | None:
    ticket = find_ticket(ctx.session, ctx.person, f"run/{change_id}")
    return range(ticket.content["first"], change_id + 1) if ticket else None
