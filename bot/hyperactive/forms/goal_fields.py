"""Choosing a goal, however many there are: a menu of the newest, and a box that finds any other."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.hyperactive.forms.inputs import menu
from bot.slack.blocks import MENU_OPTIONS, Block, Element, form_field, option, plain_text, text_box
from bot.slack.requests import Request
from cells.actions.core import Core
from cells.actions.lists.looking import ChoiceOfGoals, FormChoices, form_choices
from cells.hyperactive.items.entries import GoalTitle
from cells.hyperactive.items.lookup import Pin, Ref
from cells.hyperactive.vocabulary import LOOSE_ENDS, Kind
from cells.kit.actor import Actor
from storage.tables.item_kinds import CommonData

GOAL, OTHER_GOAL = "goal", "other_goal"
NO_GOAL = "0"
MOST_IN_MENU = 300
"""A view holds 250 kB."""


@dataclass(frozen=True, slots=True)
class GoalChoice:
    id: str = NO_GOAL
    typed: str = ""
    """A goal's number or words. It goes before the menu."""

    @classmethod
    def of_item(cls, item: CommonData) -> "GoalChoice":
        return cls(str(item.goal_id or NO_GOAL))

    @classmethod
    def of_form(cls, form: Request) -> "GoalChoice":
        return cls(form.field(GOAL) or NO_GOAL, form.field(OTHER_GOAL) or "")

    @property
    def field(self) -> str:
        return OTHER_GOAL if self.typed else GOAL

    @property
    def ref(self) -> Ref | None:
        return self.typed or (None if self.id == NO_GOAL else Pin(int(self.id)))

    async def among_others(self, core: Core, actor: Actor, moving_id: int = 0) -> FormChoices:
        wanted = ChoiceOfGoals(most=MOST_IN_MENU + 1, chosen_id=int(self.id), moving_id=moving_id)
        return await form_choices(core, actor, wanted)


def goal_fields(kind: Kind, goals: Sequence[GoalTitle], choice: GoalChoice) -> list[Block]:
    label, nothing = ("Part of", "No larger goal") if kind == Kind.GOAL else ("Goal", LOOSE_ENDS)
    labels = {NO_GOAL: nothing}
    labels |= {str(goal.id): f"#{goal.number} {' '.join(goal.text[:200].split())}" for goal in goals}
    blocks = [form_field(GOAL, label, _grouped_menu(labels, choice.id))]
    if choice.typed or len(goals) >= MOST_IN_MENU:
        box = text_box(choice.typed[:200], "Its number, or a few of its words")
        blocks.append(form_field(OTHER_GOAL, "Or another goal", box, optional=True))
    return blocks


def _grouped_menu(labels: dict[str, str], chosen: str) -> Element:
    """A menu holds 100 options, but 100 groups of as many."""
    chosen = chosen if chosen in labels else NO_GOAL
    if len(labels) <= MENU_OPTIONS:
        return menu(labels, chosen)
    options = [option(label, value) for value, label in labels.items()]
    element = menu({chosen: labels[chosen]}, chosen)
    del element["options"]
    element["option_groups"] = [
        {
            "label": plain_text("Older" if start else "Newest", 75),
            "options": options[start : start + MENU_OPTIONS],
        }
        for start in range(0, len(options), MENU_OPTIONS)
    ]
    return element
