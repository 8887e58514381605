"""A submitted item form, turned into a call of the cell. Each refusal stands under the input at fault."""

from functools import partial
from typing import Any

from bot.hyperactive.forms.inputs import under
from bot.hyperactive.forms.item_form import Filled
from bot.hyperactive.forms.responses import Store
from bot.hyperactive.forms.state import FormState
from bot.slack.requests import Form
from cells.hyperactive import cards, editing, filing
from cells.hyperactive.context import PersonContext
from cells.hyperactive.editing import KEEP, Keep
from cells.hyperactive.entries import Receipt, show
from cells.hyperactive.lookup import find_open
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import When, WhenReader
from storage.tables.hyperactive import Item

NOBODY: dict[str, Any] = {"team_id": "", "owner_id": ""}


def save_new(reader: WhenReader, form_state: FormState, form: Form, link: str | None) -> Store:
    filled = Filled.of_form(form)
    _check(form_state.kind, filled)
    when = _when(reader, form_state.kind, filled)
    return partial(_file, kind=form_state.kind, filled=filled, when=when, link=link)


def save_edit(reader: WhenReader, form_state: FormState, form: Form) -> Store:
    """Passes on only what the person changed, so that the rest stays as it is now, not as the form saw it."""
    filled = Filled.of_form(form)
    changed = form_state.changed(filled.parts())
    if not changed:
        return lambda ctx: show(ctx, form_state.pin)
    _check(form_state.kind, filled)
    when = _when(reader, form_state.kind, filled) if "when" in changed else KEEP
    return partial(_edit, form_state=form_state, filled=filled, changed=changed, when=when)


def _when(reader: WhenReader, kind: Kind, filled: Filled) -> When | None:
    return filled.when.read_required(reader) if kind == Kind.FOLLOW_UP else filled.when.read(reader)


def _file(ctx: PersonContext, kind: Kind, filled: Filled, when: When | None, link: str | None) -> Receipt:
    text, goal = filled.text, filled.goal.read(ctx)
    match kind:
        case Kind.GOAL:
            return filing.file_goal(
                ctx, text, filled.horizon, parent=goal, follow_up=when, why=filled.why, link=link
            )
        case Kind.FOLLOW_UP if when:
            return filing.file_follow_up(ctx, text, when, goal=goal, link=link)
        case Kind.DECISION:
            return filing.file_decision(ctx, text, revisit=when, why=filled.why, goal=goal, link=link)
        case Kind.CARD:
            with under("teammate" if filled.teammate else "text"):
                return cards.file_card(
                    ctx,
                    text,
                    options=filled.options,
                    recommend=filled.recommend,
                    stakes=filled.stakes,
                    teammate=filled.teammate or None,
                    goal=goal,
                    link=link,
                )
    return filing.file_promise(ctx, text, due=when, to=filled.to, goal=goal, link=link)


def _edit(
    ctx: PersonContext, form_state: FormState, filled: Filled, changed: set[str], when: When | Keep | None
) -> Receipt:
    find_open(ctx, form_state.pin)
    with under(filled.goal.field if "goal" in changed else "text"):
        return editing.edit(
            ctx,
            form_state.pin,
            text=filled.text if "text" in changed else None,
            why=filled.why if "why" in changed else None,
            to=filled.to if "to" in changed else None,
            horizon=filled.horizon if "horizon" in changed else None,
            when=when,
            goal=filled.goal.read(ctx) if "goal" in changed else KEEP,
            options=(filled.options or cards.YES_NO) if "options" in changed else None,
            recommend=(filled.recommend or None) if "recommend" in changed else KEEP,
            stakes=filled.stakes if "stakes" in changed else None,
        )


def _check(kind: Kind, filled: Filled) -> None:
    """The cell's own checks, one input at a time."""
    with under("text"):
        filing.required_text(filled.text, f"The {kind}")
    with under("why"):
        filing.optional_text(filled.why, "The reason")
    with under("to"):
        filing.optional_text(filled.to, "The name", filing.MAX_NAME)
    trial_card = Item(**NOBODY)
    with under("options"):
        cards.set_options(trial_card, filled.options, None)
    with under("recommend"):
        cards.set_options(trial_card, filled.options, filled.recommend)
