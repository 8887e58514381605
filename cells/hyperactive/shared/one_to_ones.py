"""What a person keeps in private for a 1:1: points to raise, and when the two last met."""

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.changes import changing
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.filing import file, new_item
from cells.hyperactive.vocabulary import ChangeKind, Kind
from cells.kit.errors import Refusal


def file_point(ctx: PersonContext, teammate: str, text: str) -> Receipt:
    refuse_oneself(ctx, teammate)
    point = new_item(ctx, Kind.POINT, text)
    point.to_whom = f"<@{teammate}>"
    return file(ctx, point)


def note_meeting(ctx: PersonContext, teammate: str) -> int | None:
    """Gives the id of the change."""
    refuse_oneself(ctx, teammate)
    with changing(ctx, None, ChangeKind.MET) as pending:
        ctx.profile.met_at = ctx.profile.met_at | {teammate: ctx.now.isoformat()}
    return pending.change_id


def refuse_oneself(ctx: PersonContext, teammate: str) -> None:
    if teammate == ctx.person.user_id:
        raise Refusal("That is you. `/hyperactive list` shows all that you have open.")
