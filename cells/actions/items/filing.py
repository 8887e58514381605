"""The actions that file a new item."""

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from cells.actions.action import changes
from cells.actions.inputs import GoalRef, Input, ItemRef, Nothing, Time, user_id_in
from cells.actions.items.goal_offers import files
from cells.hyperactive.cards import asking
from cells.hyperactive.cards.effects import Effect, EffectKind
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items import filing
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Ref, find_goal
from cells.hyperactive.reminders.pulse import request_pulse
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import Horizon
from cells.hyperactive.when import When

PRACTICE = "Try Cellbot: tap Done to keep your first promise"


class NewItem(Input):
    link: SkipJsonSchema[str | None] = None


class NewPromise(NewItem):
    text: str
    due: Time[When | None] = None
    to: str = Field(default="", description="To whom")
    goal: GoalRef[Ref | None] = None


@files
def file_promise(ctx: PersonContext, new: NewPromise) -> Receipt:
    """File something that the writer owes or has promised."""
    return filing.file_promise(ctx, new.text, due=new.due, to=new.to, goal=new.goal, link=new.link)


@changes
def file_practice(ctx: PersonContext, _: Nothing) -> None:
    """Give a newcomer a promise to practise on, and its reminder at once."""
    if not ctx.profile.last_number:
        # Due today with no time, so that it counts as kept. The pulse is asked for, so no hours delay it.
        filing.file_promise(ctx, PRACTICE, due=When(ctx.now, has_time=False, has_day=True, fixed=False))
        request_pulse(ctx)


class NewGoal(NewItem):
    title: str
    horizon: Horizon = Horizon.WEEK
    follow_up: Time[When | None] = Field(default=None, description="When to check in")
    parent: GoalRef[Ref | None] = None
    why: str = ""


@changes
def file_goal(ctx: PersonContext, new: NewGoal) -> Receipt:
    """File a goal. One "by Tuesday" has follow_up "tuesday"."""
    return filing.file_goal(
        ctx, new.title, new.horizon, parent=new.parent, follow_up=new.follow_up, why=new.why, link=new.link
    )


class NewFollowUp(NewItem):
    text: str
    when: Time[When]
    goal: GoalRef[Ref | None] = None


@files
def file_follow_up(ctx: PersonContext, new: NewFollowUp) -> Receipt:
    """File a check-in or reminder, once or repeating ("every weekday at 9")."""
    goal = None if new.text else find_goal(ctx, new.goal)
    return filing.file_follow_up(ctx, goal.text if goal else new.text, new.when, goal=new.goal, link=new.link)


class NewDecision(NewItem):
    text: str
    revisit: Time[When | None] = Field(default=None, description="When to revisit it")
    why: str = ""
    goal: GoalRef[Ref | None] = None


@files
def file_decision(ctx: PersonContext, new: NewDecision) -> Receipt:
    """Record a decision that was made."""
    return filing.file_decision(ctx, new.text, revisit=new.revisit, why=new.why, goal=new.goal, link=new.link)


class NewCard(NewItem):
    question: str
    options: tuple[str, ...] = Field(default=(), description="Leave out for yes/no")
    recommend: str | None = None
    stakes: Stakes = Stakes.UNSTATED
    who: str | None = Field(default=None, description="The teammate's @name, as the writer mentioned them")
    goal: GoalRef[Ref | None] = None
    action: EffectKind | None = Field(default=None, description="What the first option does to `target`")
    target: ItemRef[Ref] = ""

    @property
    def text(self) -> str:
        return self.question


@files
def file_card(ctx: PersonContext, new: NewCard) -> Receipt:
    """File a card: a question for the writer to answer by a tap. With `who`, propose one to a teammate."""
    return asking.file_card(
        ctx,
        new.question,
        options=new.options,
        recommend=new.recommend,
        stakes=new.stakes,
        effect=Effect(new.action, new.target) if new.action else None,
        teammate=user_id_in(new.who) if new.who else None,
        goal=new.goal,
        link=new.link,
    )
