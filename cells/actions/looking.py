"""The actions that read a person's items."""

from cells.actions.action import reads
from cells.actions.inputs import Nothing, OneItem
from cells.hyperactive import digest, entries
from cells.hyperactive.context import PersonContext


@reads
def show(ctx: PersonContext, given: OneItem) -> entries.Receipt:
    """One item in full."""
    return entries.show(ctx, given.item)


@reads
def why(ctx: PersonContext, _: Nothing) -> digest.Explanation | None:
    """Why the last reminder was sent."""
    return digest.why(ctx)
