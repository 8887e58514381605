"""The actions that file a new item."""

from datetime import timedelta

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from cells.actions.action import changes
from cells.actions.declaration import ActionCall, Group, HeardBy, Question, declare
from cells.actions.inputs import Ahead, GoalRef, Input, ItemRef, Nothing, Time, user_id_in
from cells.actions.items.goal_offers import files
from cells.hyperactive.cards import asking
from cells.hyperactive.cards.effects import Effect, EffectKind
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import filing
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Ref, find_goal
from cells.hyperactive.language.stated import StatedItem, StatedKind
from cells.hyperactive.reminders.pulse import pulse_on_demand
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import Horizon
from cells.hyperactive.when import When

PRACTICE = "Try Cellbot: tap Done to keep your first promise"
SEVERAL = Question("File {this}?", "File them")


class NewItem(Input):
    link: SkipJsonSchema[str | None] = None
    time_problem: SkipJsonSchema[str] = ""
    """Why the time that was given with it could not be read. The person is then asked for one."""


class NewPromise(NewItem):
    text: str
    due: Time[When | None] = None
    to: str = Field(default="", description="To whom")
    warning: Ahead[timedelta | None] = None
    goal: GoalRef[Ref | None] = None


@declare("promise", Group.FILING, is_main=True, question=Question("File this promise?", "File it", SEVERAL))
@files
def file_promise(ctx: PersonContext, new: NewPromise) -> Receipt:
    """File something that you will do."""
    warning = None if new.time_problem else new.warning  # It is then set with the time that is asked for.
    return filing.file_promise(
        ctx, new.text, due=new.due, to=new.to, goal=new.goal, link=new.link, warning=warning
    )


@changes
def file_practice(ctx: PersonContext, _: Nothing) -> None:
    """Give a newcomer a promise to practise on, and its reminder at once."""
    if not ctx.profile.last_number:
        # Due today with no time, so that it counts as kept. The pulse is asked for, so no hours delay it.
        filing.file_promise(ctx, PRACTICE, due=When(ctx.now, has_time=False, has_day=True, fixed=False))
        pulse_on_demand(ctx)


class NewGoal(NewItem):
    title: str
    horizon: Horizon = Horizon.WEEK
    follow_up: Time[When | None] = Field(default=None, description="When to check in")
    parent: GoalRef[Ref | None] = None
    why: str = ""


@declare("goal", Group.FILING, is_main=True, question=Question("File this goal?", "File it", SEVERAL))
def file_goal(ctx: PersonContext, new: NewGoal) -> Receipt:
    """Set a goal for a day, week, month, quarter or year.

    One "by Tuesday" has follow_up "tuesday".
    """
    return filing.file_goal(
        ctx, new.title, new.horizon, parent=new.parent, follow_up=new.follow_up, why=new.why, link=new.link
    )


class NewFollowUp(NewItem):
    text: str
    when: Time[When]
    warning: Ahead[timedelta | None] = None
    goal: GoalRef[Ref | None] = None


@declare("followup", Group.FILING, is_main=True, question=Question("File this check-in?", "File it", SEVERAL))
@files
def file_follow_up(ctx: PersonContext, new: NewFollowUp) -> Receipt:
    """Have me check in on a goal, once or repeatedly.

    It also serves as a reminder, such as "every weekday at 9".
    """
    goal = None if new.text else find_goal(ctx, new.goal)
    return filing.file_follow_up(
        ctx, goal.text if goal else new.text, new.when, goal=new.goal, link=new.link, warning=new.warning
    )


class NewDecision(NewItem):
    text: str
    revisit: Time[When | None] = Field(default=None, description="When to revisit it")
    why: str = ""
    goal: GoalRef[Ref | None] = None


@declare(
    "decide", Group.DECISIONS, is_main=True, question=Question("File this decision?", "File it", SEVERAL)
)
@files
def file_decision(ctx: PersonContext, new: NewDecision) -> Receipt:
    """Record a decision that was made."""
    return filing.file_decision(ctx, new.text, revisit=new.revisit, why=new.why, goal=new.goal, link=new.link)


class NewCard(NewItem):
    question: str
    options: tuple[str, ...] = Field(
        default=(), description="Leave out for yes/no, or for an answer in words"
    )
    recommend: str | None = None
    stakes: Stakes = Stakes.UNSTATED
    stated_stakes: SkipJsonSchema[Stakes] = Stakes.UNSTATED
    """What the person typed or picked, where `stakes` are a model's guess. Only this lets a card settle."""
    who: str | None = Field(default=None, description="The teammate's @name, as the writer mentioned them")
    goal: GoalRef[Ref | None] = None
    action: EffectKind | None = Field(default=None, description="What the first option does to `target`")
    target: ItemRef[Ref] = ""

    @property
    def text(self) -> str:
        return self.question


def _whether_to_ask(new: NewCard) -> Question:
    return (
        Question("Send this card to {who}?", "Send it") if new.who else Question("File this card?", "File it")
    )


@declare("ask", Group.FILING, heard_by=HeardBy.SHARERS, question=_whether_to_ask)
@files
def file_card(ctx: PersonContext, new: NewCard) -> Receipt:
    """Put a question to yourself or a teammate, as a card with buttons."""
    return asking.file_card(
        ctx,
        new.question,
        options=new.options,
        recommend=new.recommend,
        stakes=new.stated_stakes,
        guessed_stakes=new.stakes,
        effect=Effect(new.action, new.target) if new.action else None,
        teammate=user_id_in(new.who) if new.who else None,
        goal=new.goal,
        link=new.link,
    )


def call_to_file(stated: StatedItem, link: str | None = None) -> ActionCall:
    text, when, why = stated.text, stated.when, stated.why or ""
    match stated.kind:
        case StatedKind.PROMISE:
            call = file_promise.on(NewPromise(text=text, due=when, to=stated.to or ""))
        case StatedKind.GOAL:
            call = file_goal.on(NewGoal(title=text, horizon=Horizon(stated.horizon), follow_up=when, why=why))
        case StatedKind.DECISION:
            call = file_decision.on(NewDecision(text=text, revisit=when, why=why))
    return call.changed(link=link, time_problem=stated.when_problem or "")
