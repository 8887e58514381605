"""The tools that file a new item."""

import re

from pydantic import Field

from bot.conversation.steps import Steps
from bot.conversation.tools.calls import Call, ChangeTool, GoalRef, Outcome
from bot.conversation.tools.offers import AWAITS_A_TAP, offer
from bot.hyperactive.wording import words
from cells.hyperactive import cards, filing
from cells.hyperactive.context import PersonContext
from cells.hyperactive.effects import Effect, EffectKind
from cells.hyperactive.entries import Receipt
from cells.hyperactive.stakes import Stakes
from cells.hyperactive.vocabulary import MAX_TEXT, Horizon
from cells.kit.errors import Refusal

_USER_ID = re.compile(r"<?@?([UW][A-Z0-9]+)(?:\|[^>]*)?>?")


class Promise(ChangeTool):
    """File something that the writer owes or has promised."""

    name = "ha_promise"
    when_field = "due"
    text: str
    due: str = Field(default="", description="When, in the writer's words")
    to: str = Field(default="", description="To whom")
    goal: GoalRef = ""

    def change(self, ctx: PersonContext) -> Receipt:
        return filing.file_promise(ctx, self.text, due=self._when, to=self.to, goal=self.goal or None)


class Goal(ChangeTool):
    """File a goal. One "by Tuesday" has follow_up "tuesday"."""

    name = "ha_goal"
    when_field = "follow_up"
    title: str
    horizon: Horizon = Horizon.WEEK
    follow_up: str = Field(default="", description="When to check in")
    parent: GoalRef = ""
    why: str = ""

    def change(self, ctx: PersonContext) -> Receipt:
        when, parent = self._when, self.parent or None
        return filing.file_goal(ctx, self.title, self.horizon, parent=parent, follow_up=when, why=self.why)


class FollowUp(ChangeTool):
    """File a check-in or reminder, once or repeating ("every weekday at 9")."""

    name = "ha_followup"
    when_field = "when"
    text: str
    when: str
    goal: GoalRef = ""

    def change(self, ctx: PersonContext) -> Receipt:
        assert self._when, "`when` is required"
        return filing.file_follow_up(ctx, self.text, self._when, goal=self.goal or None)


class Decide(ChangeTool):
    """Record a decision that was made."""

    name = "ha_decide"
    when_field = "revisit"
    text: str
    revisit: str = Field(default="", description="When to revisit it")
    why: str = ""
    goal: GoalRef = ""

    def change(self, ctx: PersonContext) -> Receipt:
        return filing.file_decision(ctx, self.text, revisit=self._when, why=self.why, goal=self.goal or None)


class Ask(ChangeTool):
    """File a card: a question for the writer to answer by a tap. With `who`, propose one to a teammate."""

    name = "ha_ask"
    question: str
    options: tuple[str, ...] = Field(default=(), description="Leave out for yes/no")
    recommend: str = ""
    stakes: Stakes = Stakes.UNSTATED
    who: str = Field(default="", description="The teammate's <@U…> code, as the writer mentioned them")
    goal: GoalRef = ""
    action: EffectKind | None = Field(default=None, description="What the first option does to `target`")
    target: str = Field(default="", description="An item's number")

    async def run(self, call: Call) -> Steps:
        if teammate := self._teammate():
            await call.cells.services.directory.person(teammate)
        return await super().run(call)

    def act(self, ctx: PersonContext) -> Outcome:
        teammate = self._teammate()
        if teammate in (None, ctx.person.user_id):
            return super().act(ctx)
        options = [words(option, cards.MAX_OPTION_LENGTH) for option in self.options[: cards.MAX_OPTIONS]]
        facts = [f"Options: {', '.join(options or cards.YES_NO)}"]
        facts += [f"Recommended: {words(self.recommend, cards.MAX_OPTION_LENGTH)}"] if self.recommend else []
        question = words(filing.required_text(self.question, "The question"), 2 * MAX_TEXT)
        ask = f"*Send this card to <@{teammate}>?*\n{question}"
        arguments = self.model_dump(mode="json")
        return Outcome(
            AWAITS_A_TAP, offer(ctx, self.name, arguments, mrkdwn=ask, facts=facts, label="Send it")
        )

    def change(self, ctx: PersonContext) -> Receipt:
        return cards.file_card(
            ctx,
            self.question,
            options=self.options,
            recommend=self.recommend or None,
            stakes=self.stakes,
            effect=Effect(self.action, self.target) if self.action else None,
            teammate=self._teammate(),
            goal=self.goal or None,
        )

    def _teammate(self) -> str | None:
        return user_id_in(self.who) if self.who else None


def user_id_in(who: str) -> str:
    if match := _USER_ID.fullmatch(who.strip()):
        return match[1]
    raise Refusal(f"I don't know who {who[:40]} is. Mention them with @, picked from Slack's list.")
