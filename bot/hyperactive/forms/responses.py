"""The short forms, each beside what its submission does: a note, Stuck, Revise, Keep, a snooze, a pause."""

from collections.abc import Callable, Sequence
from typing import TypeAlias
from zoneinfo import ZoneInfo

from bot.hyperactive.forms import ids
from bot.hyperactive.forms.errand import Errand
from bot.hyperactive.forms.goal_fields import GoalChoice, goal_fields
from bot.hyperactive.forms.inputs import long_text, long_text_fields, under
from bot.hyperactive.forms.when_fields import DAY, Picked, when_fields
from bot.hyperactive.wording import ICONS, facts_of, titled, words
from bot.slack.blocks import Block, View, context, divider, modal, section
from bot.slack.requests import FieldRefusal, Form
from cells.hyperactive import blockers, editing, preferences, progress
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Entry, Receipt
from cells.hyperactive.filing import optional_text
from cells.hyperactive.preferences import Preferences
from cells.hyperactive.vocabulary import Kind
from storage.tables.hyperactive import Item

Save: TypeAlias = Callable[[Desk, Errand, Form], Receipt | Preferences]


def note_form(errand: Errand, entry: Entry) -> View:
    note = long_text_fields("note", "What has moved?", example="Sent the draft to Kim", tall=True)
    return _about(entry, errand, "Add a note", note, ids.NOTE_FORM, "Save")


def save_note(desk: Desk, errand: Errand, form: Form) -> Receipt:
    return progress.add_note(desk, errand.pin, long_text(form, "note"))


def stuck_form(errand: Errand, entry: Entry) -> View:
    blocks = [
        *long_text_fields("blocker", "What's in the way?", example="Waiting for legal", tall=True),
        *long_text_fields(
            "step", "One small step you could take", example="Ask Kim for a date", optional=True
        ),
        *when_fields("Take it by", Picked(), entry.hours.zone, repeats=False),
    ]
    return _about(entry, errand, "Get unstuck", blocks, ids.STUCK_FORM, "Save")


def save_stuck(desk: Desk, errand: Errand, form: Form) -> Receipt:
    noted = blockers.note_blocker(desk, errand.pin, long_text(form, "blocker"))
    step, due = long_text(form, "step"), Picked.of_form(form).read(desk)
    if due and not step:
        raise FieldRefusal("step", "Name the step, or clear its day and time.")
    with under("step"):
        return blockers.file_next_step(desk, errand.pin, step, due) if step else noted


def revise_form(errand: Errand, entry: Entry, choice: str = "", why: str = "") -> View:
    blocks = [
        *long_text_fields("choice", "The new choice", choice),
        *long_text_fields("why", "Why", why, optional=True),
        *when_fields("Revisit on", Picked(), entry.hours.zone),
    ]
    return _about(entry, errand, "Revise a decision", blocks, ids.REVISE_FORM, "Revise")


def save_revision(desk: Desk, errand: Errand, form: Form) -> Receipt:
    with under("why"):
        why = optional_text(long_text(form, "why"), "The reason")
    revisit = Picked.of_form(form).read(desk)
    return progress.revise_decision(desk, errand.pin, long_text(form, "choice"), why=why, revisit=revisit)


def keep_form(errand: Errand, entry: Entry) -> View:
    when = when_fields("Revisit on", Picked(), entry.hours.zone)
    return _about(entry, errand, "Keep a decision", when, ids.KEEP_FORM, "Keep")


def save_keeping(desk: Desk, errand: Errand, form: Form) -> Receipt:
    return progress.keep_decision(desk, errand.pin, Picked.of_form(form).read(desk))


def snooze_form(errand: Errand, entry: Entry) -> View:
    when = when_fields("Until", Picked(), entry.hours.zone, repeats=False)
    return _about(entry, errand, "Snooze", when, ids.SNOOZE_FORM, "Snooze")


def save_snooze(desk: Desk, errand: Errand, form: Form) -> Receipt:
    return progress.snooze(desk, errand.pin, Picked.of_form(form).read_required(desk))


def move_form(errand: Errand, entry: Entry, goals: Sequence[Item]) -> View:
    choice = goal_fields(Kind(entry.item.kind), goals, GoalChoice.of_item(entry.item))
    return _about(entry, errand, "Move", choice, ids.MOVE_FORM, "Move")


def save_move(desk: Desk, errand: Errand, form: Form) -> Receipt:
    choice = GoalChoice.of_form(form)
    with under(choice.field):
        return editing.move(desk, errand.pin, choice.read(desk))


def pause_form(errand: Errand, zone: ZoneInfo) -> View:
    blocks = [
        section("I'll send you nothing until then. Whatever comes due will wait."),
        *when_fields("Until", Picked(), zone, repeats=False),
    ]
    return modal("Pause", blocks, ids.PAUSE_FORM, "Pause", errand.model_dump_json())


def save_pause(desk: Desk, _errand: Errand, form: Form) -> Preferences:
    with under(DAY):
        return preferences.pause(desk, Picked.of_form(form).read_required(desk))


SAVES: dict[str, Save] = {
    ids.NOTE_FORM: save_note,
    ids.STUCK_FORM: save_stuck,
    ids.REVISE_FORM: save_revision,
    ids.KEEP_FORM: save_keeping,
    ids.SNOOZE_FORM: save_snooze,
    ids.MOVE_FORM: save_move,
    ids.PAUSE_FORM: save_pause,
}


def _about(
    entry: Entry, errand: Errand, title: str, inputs: Sequence[Block], callback_id: str, submit: str
) -> View:
    item = entry.item
    facts = [facts_of(entry), item.note and f"Last note: {words(item.note, 300)}"]
    blocks = [
        section(f"{ICONS[item.kind]} {titled(item, 300)}"),
        *map(context, filter(None, facts)),
        divider(),
    ]
    return modal(
        title, [*blocks, *inputs], callback_id, submit, errand.but(item_id=item.id).model_dump_json()
    )
