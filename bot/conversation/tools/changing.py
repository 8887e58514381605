"""The tools that change an item that is already filed."""

from typing import Literal

from pydantic import Field

from bot.conversation.tools.calls import ChangeTool, ContextTool, GoalRef, ItemRef, Outcome
from bot.conversation.tools.offers import AWAITS_A_TAP
from bot.hyperactive.confirmation import confirmation, undo_confirmation
from bot.hyperactive.wording import words
from bot.slack.blocks import context
from bot.slack.message import Message
from cells.hyperactive import cards, editing, progress
from cells.hyperactive.context import PersonContext
from cells.hyperactive.editing import KEEP
from cells.hyperactive.entries import Receipt, receipt_for
from cells.hyperactive.lookup import find_open
from cells.hyperactive.planning import is_low_stakes
from cells.hyperactive.undo import undo
from cells.hyperactive.vocabulary import Horizon, Kind
from cells.kit.errors import Refusal


class SparingCards(ChangeTool):
    """A model may do this to a card only if the stakes are low and no teammate would hear of it."""

    item: ItemRef

    def act(self, ctx: PersonContext) -> Outcome:
        item = find_open(ctx, self.item)
        if item.kind not in (Kind.CARD, Kind.QUESTION) or is_low_stakes(item):
            return super().act(ctx)
        card = confirmation(receipt_for(ctx, item), expanded=True)
        return Outcome(AWAITS_A_TAP, Message(card.text, [context(self.suggestion()), *card.blocks]))

    def suggestion(self) -> str:
        return "I've changed nothing: this card takes your own tap."


class Answer(SparingCards):
    """Answer one of the writer's cards as they said. One that is not low-stakes is only proposed."""

    name = "ha_answer"
    option: str

    def change(self, ctx: PersonContext) -> Receipt:
        return cards.answer(ctx, self.item, self.option)

    def suggestion(self) -> str:
        return f"This card takes your own tap. The answer I heard is *{words(self.option, 75)}*."


class Drop(SparingCards):
    """Give an item up."""

    name = "ha_drop"

    def change(self, ctx: PersonContext) -> Receipt:
        return progress.drop(ctx, self.item)


class Edit(SparingCards):
    """Change an item, or move it to another goal. Give only what changes."""

    name = "ha_edit"
    when_field = "when"
    text: str = ""
    when: str = ""
    to: str = ""
    why: str = ""
    horizon: Horizon | None = None
    goal: GoalRef = ""

    def change(self, ctx: PersonContext) -> Receipt:
        return editing.edit(
            ctx,
            self.item,
            text=self.text or None,
            why=self.why or None,
            to=self.to or None,
            horizon=self.horizon,
            when=self._when or KEEP,
            goal=self.goal or KEEP,
        )


class Done(ChangeTool):
    """Close a promise, goal or check-in that is finished."""

    name = "ha_done"
    item: ItemRef

    def change(self, ctx: PersonContext) -> Receipt:
        return progress.done(ctx, self.item)


class Snooze(ChangeTool):
    """Put off an item's next reminder."""

    name = "ha_snooze"
    when_field = "when"
    item: ItemRef
    when: str = ""

    def change(self, ctx: PersonContext) -> Receipt:
        return progress.snooze(ctx, self.item, self._when)


class Note(ChangeTool):
    """Note progress on an item."""

    name = "ha_note"
    item: ItemRef
    text: str

    def change(self, ctx: PersonContext) -> Receipt:
        return progress.add_note(ctx, self.item, self.text)


class Decision(ChangeTool):
    """Keep or revise a decision that is already recorded."""

    name = "ha_decision"
    when_field = "revisit"
    item: ItemRef
    action: Literal["keep", "revise"]
    choice: str = Field(default="", description="The new choice")
    why: str = ""
    revisit: str = ""

    def change(self, ctx: PersonContext) -> Receipt:
        revisit = self._when
        if self.action == "keep":
            return progress.keep_decision(ctx, self.item, revisit)
        return progress.revise_decision(ctx, self.item, self.choice, why=self.why or None, revisit=revisit)


class Undo(ContextTool):
    """Take back the last change, to one item or to any."""

    name = "ha_undo"
    item: ItemRef = ""

    def act(self, ctx: PersonContext) -> Outcome:
        undone = undo(ctx, self.item or None)
        if undone.receipt and undone.receipt.item.teammate_id:  # The refusal rolls it back.
            raise Refusal("A teammate would hear of that, so it takes your own Undo, or /hyperactive undo.")
        return Outcome("Done.", undo_confirmation(undone))
