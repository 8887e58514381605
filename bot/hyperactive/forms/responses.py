"""The short forms, each beside what its submission does: a note, Stuck, Revise, Keep, a snooze, a pause."""

from collections.abc import Sequence
from zoneinfo import ZoneInfo

from bot.hyperactive.decisions.preview_view import who_sees_changes
from bot.hyperactive.forms import ids
from bot.hyperactive.forms.goal_fields import GoalChoice, goal_fields
from bot.hyperactive.forms.inputs import long_text, long_text_fields
from bot.hyperactive.forms.state import FormState
from bot.hyperactive.forms.submissions import Save, Submission
from bot.hyperactive.forms.when_fields import Picked, when_fields
from bot.hyperactive.items.wording import ICONS, facts_of, titled, words
from bot.slack.blocks import Block, View, context, divider, modal, section
from bot.slack.requests import FieldRefusal, Form, under
from cells.actions.items import changing
from cells.actions.people import preferences
from cells.actions.shared import requests
from cells.hyperactive.items.entries import Entry, GoalTitle
from cells.hyperactive.items.filing import optional_text
from cells.hyperactive.vocabulary import Kind
from cells.hyperactive.when import WhenReader


def note_form(form_state: FormState, entry: Entry) -> View:
    note = long_text_fields("note", "What has moved?", example="Sent the draft to Kim", tall=True)
    return _about(entry, form_state, "Add a note", note, ids.NOTE_FORM, "Save")


def save_note(_reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    return Submission(changing.note, changing.Note(item=form_state.pin, text=long_text(form, "note")))


def reply_form(form_state: FormState, entry: Entry) -> View:
    box = long_text_fields("words", "Your answer", tall=True)
    return _about(entry, _as_shown(form_state, entry), "Reply", box, ids.REPLY_FORM, "Answer")


def save_reply(_reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    return Submission(requests.reply, requests.Reply(item=form_state.pin, words=long_text(form, "words")))


def suggest_form(form_state: FormState, entry: Entry) -> View:
    blocks = [
        *when_fields("I can do it by", Picked(), entry.hours.zone, repeats=False),
        context(f"It becomes your promise. I'll tell <@{entry.item.teammate_id}>, who can call it off."),
    ]
    return _about(entry, _as_shown(form_state, entry), "Suggest a date", blocks, ids.SUGGEST_FORM, "Suggest")


def save_suggestion(reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    due = Picked.of_form(form).read_required(reader)
    return Submission(requests.accept, requests.Acceptance(item=form_state.pin, due=due))


def _as_shown(form_state: FormState, entry: Entry) -> FormState:
    """An answer holds only for the words that the form showed."""
    return form_state.but(revision=entry.item.revision)


def stuck_form(form_state: FormState, entry: Entry) -> View:
    blocks = [
        *long_text_fields("blocker", "What's in the way?", example="Waiting for legal", tall=True),
        *long_text_fields(
            "step", "One small step you could take", example="Ask Kim for a date", optional=True
        ),
        *when_fields("Take it by", Picked(), entry.hours.zone, repeats=False),
    ]
    return _about(entry, form_state, "Get unstuck", blocks, ids.STUCK_FORM, "Save")


def save_stuck(reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    step, due = long_text(form, "step"), Picked.of_form(form).read(reader)
    if due and not step:
        raise FieldRefusal("step", "Name the step, or clear its day and time.")
    with under("step"):
        optional_text(step, "The promise")
    blocker = changing.Blocker(item=form_state.pin, blocker=long_text(form, "blocker"), step=step, due=due)
    return Submission(changing.name_blocker, blocker)


def revise_form(form_state: FormState, entry: Entry, choice: str = "", why: str = "") -> View:
    blocks = [
        *who_sees_changes(entry.item),
        *long_text_fields("choice", "The new choice", choice),
        *long_text_fields("why", "Why", why, optional=True),
        *when_fields("Revisit on", Picked(), entry.hours.zone),
    ]
    return _about(entry, form_state, "Revise a decision", blocks, ids.REVISE_FORM, "Revise")


def save_revision(reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    with under("why"):
        why = optional_text(long_text(form, "why"), "The reason")
    choice, revisit = long_text(form, "choice"), Picked.of_form(form).read(reader)
    revised = changing.Revisit(item=form_state.pin, action="revise", choice=choice, why=why, revisit=revisit)
    return Submission(changing.revisit_decision, revised)


def keep_form(form_state: FormState, entry: Entry) -> View:
    when = when_fields("Revisit on", Picked(), entry.hours.zone)
    return _about(entry, form_state, "Keep a decision", when, ids.KEEP_FORM, "Keep")


def save_keeping(reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    kept = changing.Revisit(item=form_state.pin, action="keep", revisit=Picked.of_form(form).read(reader))
    return Submission(changing.revisit_decision, kept)


def snooze_form(form_state: FormState, entry: Entry) -> View:
    when = when_fields("Until", Picked(), entry.hours.zone, repeats=False)
    return _about(entry, form_state, "Snooze", when, ids.SNOOZE_FORM, "Snooze")


def save_snooze(reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    until = Picked.of_form(form).read_required(reader)
    return Submission(changing.snooze, changing.Snooze(item=form_state.pin, when=until))


def move_form(form_state: FormState, entry: Entry, goals: Sequence[GoalTitle]) -> View:
    choice = goal_fields(Kind(entry.item.kind), goals, GoalChoice.of_item(entry.item))
    return _about(entry, form_state, "Move", choice, ids.MOVE_FORM, "Move")


def save_move(_reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    return Submission(
        changing.move, changing.GoalChange(item=form_state.pin, goal=GoalChoice.of_form(form).ref)
    )


def pause_form(form_state: FormState, zone: ZoneInfo) -> View:
    blocks = [
        section("I'll send you nothing until then. Whatever comes due will wait."),
        *when_fields("Until", Picked(), zone, repeats=False),
    ]
    return modal("Pause", blocks, ids.PAUSE_FORM, "Pause", form_state.model_dump_json())


def save_pause(reader: WhenReader, _form_state: FormState, form: Form) -> Submission:
    return Submission(preferences.pause, preferences.Pause(until=Picked.of_form(form).read_required(reader)))


SAVES: dict[str, Save] = {
    ids.NOTE_FORM: save_note,
    ids.REPLY_FORM: save_reply,
    ids.SUGGEST_FORM: save_suggestion,
    ids.STUCK_FORM: save_stuck,
    ids.REVISE_FORM: save_revision,
    ids.KEEP_FORM: save_keeping,
    ids.SNOOZE_FORM: save_snooze,
    ids.MOVE_FORM: save_move,
    ids.PAUSE_FORM: save_pause,
}


def _about(
    entry: Entry, form_state: FormState, title: str, inputs: Sequence[Block], callback_id: str, submit: str
) -> View:
    item = entry.item
    facts = [facts_of(entry), item.note and f"Last note: {words(item.note, 300)}"]
    blocks = [
        section(f"{ICONS[item.kind]} {titled(item, 300)}"),
        *map(context, filter(None, facts)),
        divider(),
    ]
    return modal(
        title, [*blocks, *inputs], callback_id, submit, form_state.but(item_id=item.id).model_dump_json()
    )
