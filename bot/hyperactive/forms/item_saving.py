"""A submitted item form, turned into a call of the cell. Each refusal stands under the input at fault."""

from bot.hyperactive.forms.errand import Errand
from bot.hyperactive.forms.inputs import under
from bot.hyperactive.forms.item_form import Filled
from cells.hyperactive import cards, editing, filing
from cells.hyperactive.desk import Desk
from cells.hyperactive.editing import KEEP
from cells.hyperactive.entries import Receipt, show
from cells.hyperactive.lookup import find_open
from cells.hyperactive.vocabulary import Kind
from storage.tables.hyperactive import Item


def file_item(desk: Desk, kind: Kind, filled: Filled, link: str | None) -> Receipt:
    _check(desk, kind, filled)
    text, goal, when = filled.text, filled.goal.read(desk), filled.when.read(desk)
    match kind:
        case Kind.GOAL:
            return filing.file_goal(
                desk, text, filled.horizon, parent=goal, follow_up=when, why=filled.why, link=link
            )
        case Kind.FOLLOW_UP:
            return filing.file_follow_up(desk, text, filled.when.read_required(desk), goal=goal, link=link)
        case Kind.DECISION:
            return filing.file_decision(desk, text, revisit=when, why=filled.why, goal=goal, link=link)
        case Kind.CARD:
            with under("teammate" if filled.teammate else "text"):
                return cards.file_card(
                    desk,
                    text,
                    options=filled.options,
                    recommend=filled.recommend,
                    stakes=filled.stakes,
                    teammate=filled.teammate or None,
                    goal=goal,
                    link=link,
                )
    return filing.file_promise(desk, text, due=when, to=filled.to, goal=goal, link=link)


def edit_item(desk: Desk, errand: Errand, filled: Filled) -> Receipt:
    """Passes on only what the person changed, so that the rest stays as it is now, not as the form saw it."""
    changed = errand.changed(filled.parts())
    if not changed:
        return show(desk, errand.pin)
    find_open(desk, errand.pin)
    _check(desk, errand.kind, filled)
    read_when = filled.when.read_required if errand.kind == Kind.FOLLOW_UP else filled.when.read
    with under(filled.goal.field if "goal" in changed else "text"):
        return editing.edit(
            desk,
            errand.pin,
            text=filled.text if "text" in changed else None,
            why=filled.why if "why" in changed else None,
            to=filled.to if "to" in changed else None,
            horizon=filled.horizon if "horizon" in changed else None,
            when=read_when(desk) if "when" in changed else KEEP,
            goal=filled.goal.read(desk) if "goal" in changed else KEEP,
            options=(filled.options or cards.YES_NO) if "options" in changed else None,
            recommend=(filled.recommend or None) if "recommend" in changed else KEEP,
            stakes=filled.stakes if "stakes" in changed else None,
        )


def _check(desk: Desk, kind: Kind, filled: Filled) -> None:
    """The cell's own checks, one input at a time."""
    with under("text"):
        filing.required_text(filled.text, f"The {kind}")
    with under("why"):
        filing.optional_text(filled.why, "The reason")
    with under("to"):
        filing.optional_text(filled.to, "The name", filing.MAX_NAME)
    trial_card = Item(**desk.owner)
    with under("options"):
        cards.set_options(trial_card, filled.options, None)
    with under("recommend"):
        cards.set_options(trial_card, filled.options, filled.recommend)
