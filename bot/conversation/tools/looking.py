"""The tools that read a person's items."""

from pydantic import Field

from bot.conversation.tools.calls import ContextTool, ItemRef, Outcome
from bot.hyperactive.confirmation import confirmation
from bot.hyperactive.overview_view import OVERVIEW_ROWS, PAGE_ROWS, list_message, overview_message
from bot.hyperactive.pulse_view import why_message
from bot.slack.message import notice
from bot.slack.text import counted
from cells.hyperactive import digest
from cells.hyperactive.context import PersonContext
from cells.hyperactive.entries import show
from cells.hyperactive.overview import LISTED_KINDS, overview, page
from cells.hyperactive.pulse import request_pulse
from cells.hyperactive.vocabulary import MAX_OPEN_ITEMS, Kind
from cells.kit.errors import Refusal


class List(ContextTool):
    """The writer's open items, with their numbers: an overview, or a page of one kind."""

    name = "ha_list"
    kind: str = Field(default="", json_schema_extra={"enum": [kind.value for kind in LISTED_KINDS]})
    offset: int = Field(default=0, ge=0, le=MAX_OPEN_ITEMS)

    def act(self, ctx: PersonContext) -> Outcome:
        if not self.kind:
            return Outcome("", overview_message(overview(ctx, OVERVIEW_ROWS)), is_only_a_look=True)
        if self.kind not in LISTED_KINDS:
            raise Refusal(f"The kinds of item are: {', '.join(LISTED_KINDS)}.")
        kind = Kind(self.kind)
        listed = list_message(kind, page(ctx, kind, offset=self.offset, limit=PAGE_ROWS))
        return Outcome("", listed, is_only_a_look=True)


class Show(ContextTool):
    """One item in full."""

    name = "ha_show"
    item: ItemRef

    def act(self, ctx: PersonContext) -> Outcome:
        return Outcome("", confirmation(show(ctx, self.item), expanded=True), is_only_a_look=True)


class Why(ContextTool):
    """Why the last reminder was sent."""

    name = "ha_why"

    def act(self, ctx: PersonContext) -> Outcome:
        return Outcome("", why_message(digest.why(ctx)), is_only_a_look=True)


class Due(ContextTool):
    """Send the writer what is due now, with buttons."""

    name = "ha_due"

    def act(self, ctx: PersonContext) -> Outcome:
        count = request_pulse(ctx)
        said = f"{counted(count, 'item')} due, in a message of its own." if count else "Nothing new is due."
        return Outcome("", notice(said), is_only_a_look=True)
