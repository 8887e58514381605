"""The actions that show a person their items."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from cells.actions.action import changes, reads
from cells.actions.inputs import Input, Nothing, OneItem
from cells.hyperactive import digest, entries
from cells.hyperactive.context import PersonContext
from cells.hyperactive.overview import LISTED_KINDS, Overview, Page, overview, page
from cells.hyperactive.pulse import request_pulse
from cells.hyperactive.review import Review, review
from cells.hyperactive.vocabulary import MAX_OPEN_ITEMS, Kind
from cells.kit.errors import Refusal

OVERVIEW_ROWS = 10
PAGE_ROWS = 6


@reads
def show(ctx: PersonContext, given: OneItem) -> entries.Receipt:
    """One item in full."""
    return entries.show(ctx, given.item)


class Listing(Input):
    kind: str = Field(default="", json_schema_extra={"enum": [kind.value for kind in LISTED_KINDS]})
    offset: int = Field(default=0, ge=0, le=MAX_OPEN_ITEMS)
    rows: SkipJsonSchema[int | None] = None


@reads
def list_items(ctx: PersonContext, given: Listing) -> Overview | Page:
    """The writer's open items, with their numbers: an overview, or a page of one kind."""
    if not given.kind:
        return overview(ctx, given.rows or OVERVIEW_ROWS)
    if given.kind not in LISTED_KINDS:
        raise Refusal(f"The kinds of item are: {', '.join(LISTED_KINDS)}.")
    return page(ctx, Kind(given.kind), offset=given.offset, limit=given.rows or PAGE_ROWS)


@reads
def why(ctx: PersonContext, _: Nothing) -> digest.Explanation | None:
    """Why the last reminder was sent."""
    return digest.why(ctx)


@changes
def send_due(ctx: PersonContext, _: Nothing) -> int:
    """Send the writer what is due now, with buttons."""
    return request_pulse(ctx)


@changes
def review_week(ctx: PersonContext, _: Nothing) -> Review:
    """Send the writer their week: promises kept, late and dropped, and goals moved."""
    return review(ctx)
