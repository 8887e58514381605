"""The actions that show a person their items."""

from dataclasses import dataclass
from zoneinfo import ZoneInfo

from pydantic import Field

from cells.actions import tool_results
from cells.actions.action import changes, reads
from cells.actions.core import Core
from cells.actions.declaration import Group, Question, declare
from cells.actions.inputs import GoalRef, Input, Nothing, OneItem
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import entries
from cells.hyperactive.items.entries import GoalTitle
from cells.hyperactive.items.lookup import Ref, find_goal, find_open
from cells.hyperactive.lists.overview import LISTED_KINDS, Overview, Page, due_now, overview, page
from cells.hyperactive.lists.review import Review, review
from cells.hyperactive.reminders import pulse_dm
from cells.hyperactive.reminders.pulse import pulse_on_demand
from cells.hyperactive.vocabulary import MAX_OPEN_ITEMS, Kind
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

OVERVIEW_ROWS = 10
PAGE_ROWS = 6


@declare("show", Group.FINDING, only_reads=True)
def show(ctx: PersonContext, given: OneItem) -> entries.Receipt:
    """Show one item in full."""
    return entries.show(ctx, given.item)


class OpenItem(OneItem):
    kinds: tuple[Kind, ...] = ()


@reads
def find_item(ctx: PersonContext, given: OpenItem) -> entries.Entry:
    """Refuses an item that is closed or, if kinds are given, of another kind."""
    return entries.entries_for(ctx, [find_open(ctx, given.item, *given.kinds)])[0]


class Listing(Input):
    kind: str = Field(default="", json_schema_extra={"enum": [kind.value for kind in LISTED_KINDS]})
    offset: int = Field(default=0, ge=0, le=MAX_OPEN_ITEMS)


@reads
def list_all(ctx: PersonContext, _: Nothing) -> Overview:
    return overview(ctx, OVERVIEW_ROWS)


@reads
def list_kind(ctx: PersonContext, given: Listing) -> Page:
    if given.kind not in LISTED_KINDS:
        raise Refusal(f"The kinds of item are: {', '.join(LISTED_KINDS)}.")
    return page(ctx, Kind(given.kind), offset=given.offset, limit=PAGE_ROWS)


@declare(
    "list", Group.FINDING, only_reads=True, is_main=True, question=Question("Show your list?", "Show it")
)
async def list_items(core: Core, actor: Actor, given: Listing) -> Overview | Page:
    """List what is open.

    It gives an overview with the items' numbers, or a page of one kind.
    """
    return await (list_kind(core, actor, given) if given.kind else list_all(core, actor, Nothing()))


@reads
def list_due(ctx: PersonContext, most: int) -> list[entries.Entry]:
    return due_now(ctx, most)


class GoalQuery(Input):
    goal: GoalRef[Ref | None]


@reads
def find_goal_id(ctx: PersonContext, given: GoalQuery) -> int:
    """0 for Loose ends."""
    goal = find_goal(ctx, given.goal)
    return goal.id if goal else 0


class ChoiceOfGoals(Input):
    most: int
    chosen_id: int = 0
    moving_id: int = 0


@dataclass(frozen=True, slots=True)
class FormChoices:
    goals: list[GoalTitle]
    zone: ZoneInfo


@reads
def form_choices(ctx: PersonContext, given: ChoiceOfGoals) -> FormChoices:
    """The newest goals, but for the one that is moving. The chosen one leads, even if it is old or closed."""
    chosen = ctx.item(given.chosen_id)
    goals = [
        *([GoalTitle(chosen.id, chosen.number, chosen.text)] if chosen else []),
        *entries.open_goals(ctx, given.most),
    ]
    distinct = {goal.id: goal for goal in goals if goal.id != given.moving_id}
    return FormChoices(list(distinct.values()), ctx.hours.zone)


@declare("why", Group.FINDING, only_reads=True, data=tool_results.explanation)
def why(ctx: PersonContext, _: Nothing) -> pulse_dm.Explanation | None:
    """Say why I last spoke."""
    return pulse_dm.why(ctx)


class SentPulse(Input):
    ts: str


@reads
def read_pulse(ctx: PersonContext, given: SentPulse) -> pulse_dm.PulseDM | None:
    return pulse_dm.delivered_dm(ctx, given.ts)


@changes
def send_more(ctx: PersonContext, given: SentPulse) -> int | None:
    return pulse_dm.show_more(ctx, given.ts)


@declare("due", Group.FINDING, data=lambda count: {"newly_due_items_sent": count})
def send_due(ctx: PersonContext, _: Nothing) -> int:
    """Send what is due now, whatever the hour."""
    return pulse_on_demand(ctx)


@declare("review", Group.FINDING)
def review_week(ctx: PersonContext, _: Nothing) -> Review:
    """Send your week: promises kept, late and dropped, and goals moved."""
    return review(ctx)
