"""A submitted item form, read into the input of an action. Each refusal stands under the input at fault."""

from typing import Any

from bot.hyperactive.forms.item_form import Filled
from bot.hyperactive.forms.state import FormState
from bot.hyperactive.forms.submissions import Submission
from bot.slack.requests import Form, under
from cells.actions.inputs import OneItem
from cells.actions.items import changing, filing
from cells.actions.lists import looking
from cells.actions.shared import requests
from cells.hyperactive.items import card_options
from cells.hyperactive.items.filing import MAX_NAME, optional_text, required_text
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.vocabulary import Kind, noun_of
from cells.hyperactive.when import When, WhenReader
from storage.tables.hyperactive import Item

NOBODY: dict[str, Any] = {"team_id": "", "owner_id": ""}


def save_new(reader: WhenReader, form_state: FormState, form: Form, link: str | None) -> Submission:
    filled = Filled.of_form(form)
    _check(form_state.kind, filled)
    text, why, goal, when = filled.text, filled.why, filled.goal.ref, _when(reader, form_state.kind, filled)
    match form_state.kind:
        case Kind.GOAL:
            new = filing.NewGoal(
                title=text, horizon=filled.horizon, parent=goal, follow_up=when, why=why, link=link
            )
            return Submission(filing.file_goal, new)
        case Kind.FOLLOW_UP if when:
            follow_up = filing.NewFollowUp(text=text, when=when, goal=goal, link=link)
            return Submission(filing.file_follow_up, follow_up)
        case Kind.DECISION:
            decision = filing.NewDecision(text=text, revisit=when, why=why, goal=goal, link=link)
            return Submission(filing.file_decision, decision)
        case Kind.REQUEST:
            request = requests.NewRequest(who=filled.teammate, text=text, due=when, goal=goal, link=link)
            return Submission(requests.file_request, request, "teammate")
        case Kind.WAIT:
            return Submission(
                requests.file_wait, requests.NewWait(text=text, chase=when, goal=goal, link=link)
            )
        case Kind.CARD:
            card = filing.NewCard(
                question=text,
                options=filled.options,
                recommend=filled.recommend,
                stated_stakes=filled.stakes,
                who=filled.teammate or None,
                goal=goal,
                link=link,
            )
            return Submission(filing.file_card, card, "teammate" if filled.teammate else "text")
    promise = filing.NewPromise(text=text, due=when, to=filled.to, goal=goal, link=link)
    return Submission(filing.file_promise, promise)


def save_edit(reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    """Passes on only what the person changed, so that the rest stays as it is now, not as the form saw it."""
    filled = Filled.of_form(form)
    changed = form_state.changed(filled.parts())
    if not changed:
        return Submission(looking.show, OneItem(item=form_state.pin))
    _check(form_state.kind, filled)
    values = filled.parts() | {
        "when": _when(reader, form_state.kind, filled) if "when" in changed else None,
        "goal": filled.goal.ref,
        "options": filled.options,
        "recommend": filled.recommend or None,
    }
    if filled.stakes == Stakes.LOW and changed & {"text", "options", "recommend"}:
        changed = changed | {"stakes"}  # They say it of the new words too.
    edits = {name: values[name] for name in changed - {"teammate"}}
    return Submission(changing.edit, changing.Edit.model_validate({"item": form_state.pin, **edits}))


def _when(reader: WhenReader, kind: Kind, filled: Filled) -> When | None:
    return filled.when.read_required(reader) if kind == Kind.FOLLOW_UP else filled.when.read(reader)


def _check(kind: Kind, filled: Filled) -> None:
    """The cell's own checks, one input at a time."""
    with under("text"):
        required_text(filled.text, f"The {noun_of(kind)}")
    with under("why"):
        optional_text(filled.why, "The reason")
    with under("to"):
        optional_text(filled.to, "The name", MAX_NAME)
    trial_card = Item(**NOBODY)
    with under("options"):
        card_options.set_options(trial_card, filled.options, None)
    with under("recommend"):
        card_options.set_options(trial_card, filled.options, filled.recommend)
