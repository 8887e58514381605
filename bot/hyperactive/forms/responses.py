"""The short forms, each beside what its submission does: a note, Stuck, Revise, Keep, a snooze, a pause."""

from collections.abc import Callable, Sequence
from typing import TypeAlias
from zoneinfo import ZoneInfo

from bot.hyperactive.forms import ids
from bot.hyperactive.forms.errand import Errand
from bot.hyperactive.forms.goal_fields import GoalChoice, goal_fields
from bot.hyperactive.forms.inputs import long_text, long_text_fields, under
from bot.hyperactive.forms.when_fields import Picked, when_fields
from bot.hyperactive.wording import ICONS, facts_of, titled, words
from bot.slack.blocks import Block, View, context, divider, modal, section
from bot.slack.requests import FieldRefusal, Form
from cells.hyperactive import blockers, editing, preferences, progress
from cells.hyperactive.desk import Desk
from cells.hyperactive.entries import Entry, Receipt
from cells.hyperactive.filing import optional_text
from cells.hyperactive.preferences import Preferences
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import WhenReader
from storage.tables.hyperactive import Item

Store: TypeAlias = Callable[[Desk], Receipt | Preferences]
Save: TypeAlias = Callable[[WhenReader, Errand, Form], Store]
"""Reads a form before any transaction, and gives the call that stores its values."""


def note_form(errand: Errand, entry: Entry) -> View:
    note = long_text_fields("note", "What has moved?", example="Sent the draft to Kim", tall=True)
    return _about(entry, errand, "Add a note", note, ids.NOTE_FORM, "Save")


def save_note(_reader: WhenReader, errand: Errand, form: Form) -> Store:
    note = long_text(form, "note")
    return lambda desk: progress.add_note(desk, errand.pin, note)


def stuck_form(errand: Errand, entry: Entry) -> View:
    blocks = [
        *long_text_fields("blocker", "What's in the way?", example="Waiting for legal", tall=True),
        *long_text_fields(
            "step", "One small step you could take", example="Ask Kim for a date", optional=True
        ),
        *when_fields("Take it by", Picked(), entry.hours.zone, repeats=False),
    ]
    return _about(entry, errand, "Get unstuck", blocks, ids.STUCK_FORM, "Save")


def save_stuck(reader: WhenReader, errand: Errand, form: Form) -> Store:
    blocker, step, due = (
        long_text(form, "blocker"),
        long_text(form, "step"),
        Picked.of_form(form).read(reader),
    )
    if due and not step:
        raise FieldRefusal("step", "Name the step, or clear its day and time.")

    def store(desk: Desk) -> Receipt:
        noted = blockers.note_blocker(desk, errand.pin, blocker)
        with under("step"):
            return blockers.file_next_step(desk, errand.pin, step, due) if step else noted

    return store


def revise_form(errand: Errand, entry: Entry, choice: str = "", why: str = "") -> View:
    blocks = [
        *long_text_fields("choice", "The new choice", choice),
        *long_text_fields("why", "Why", why, optional=True),
        *when_fields("Revisit on", Picked(), entry.hours.zone),
    ]
    return _about(entry, errand, "Revise a decision", blocks, ids.REVISE_FORM, "Revise")


def save_revision(reader: WhenReader, errand: Errand, form: Form) -> Store:
    with under("why"):
        why = optional_text(long_text(form, "why"), "The reason")
    choice, revisit = long_text(form, "choice"), Picked.of_form(form).read(reader)
    return lambda desk: progress.revise_decision(desk, errand.pin, choice, why=why, revisit=revisit)


def keep_form(errand: Errand, entry: Entry) -> View:
    when = when_fields("Revisit on", Picked(), entry.hours.zone)
    return _about(entry, errand, "Keep a decision", when, ids.KEEP_FORM, "Keep")


def save_keeping(reader: WhenReader, errand: Errand, form: Form) -> Store:
    revisit = Picked.of_form(form).read(reader)
    return lambda desk: progress.keep_decision(desk, errand.pin, revisit)


def snooze_form(errand: Errand, entry: Entry) -> View:
    when = when_fields("Until", Picked(), entry.hours.zone, repeats=False)
    return _about(entry, errand, "Snooze", when, ids.SNOOZE_FORM, "Snooze")


def save_snooze(reader: WhenReader, errand: Errand, form: Form) -> Store:
    until = Picked.of_form(form).read_required(reader)
    return lambda desk: progress.snooze(desk, errand.pin, until)


def move_form(errand: Errand, entry: Entry, goals: Sequence[Item]) -> View:
    choice = goal_fields(Kind(entry.item.kind), goals, GoalChoice.of_item(entry.item))
    return _about(entry, errand, "Move", choice, ids.MOVE_FORM, "Move")


def save_move(_reader: WhenReader, errand: Errand, form: Form) -> Store:
    choice = GoalChoice.of_form(form)

    def store(desk: Desk) -> Receipt:
        with under(choice.field):
            return editing.move(desk, errand.pin, choice.read(desk))

    return store


def pause_form(errand: Errand, zone: ZoneInfo) -> View:
    blocks = [
        section("I'll send you nothing until then. Whatever comes due will wait."),
        *when_fields("Until", Picked(), zone, repeats=False),
    ]
    return modal("Pause", blocks, ids.PAUSE_FORM, "Pause", errand.model_dump_json())


def save_pause(reader: WhenReader, _errand: Errand, form: Form) -> Store:
    until = Picked.of_form(form).read_required(reader)
    return lambda desk: preferences.pause(desk, until)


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
