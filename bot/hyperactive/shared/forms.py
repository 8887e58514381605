"""The forms to write under a request, to hand it over, and to note a point for a 1:1."""

from bot.hyperactive.forms.inputs import long_text_fields, person_picker
from bot.hyperactive.forms.state import FormState
from bot.hyperactive.forms.submissions import Submission
from bot.hyperactive.items.wording import ICONS, titled
from bot.hyperactive.shared import ids
from bot.hyperactive.shared.shared_wording import comment_lines
from bot.slack.blocks import View, context, form_field, modal, section, sections
from bot.slack.requests import Form
from cells.actions.shared import delegating
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.shared.comments import nobody_would_read
from cells.hyperactive.when import WhenReader


def write_form(form_state: FormState, shown: Receipt) -> View:
    item = shown.item
    if not item.teammate_id:
        raise nobody_would_read(item.number)
    earlier = "\n".join(comment_lines(shown, 300))
    blocks = [
        section(f"{ICONS[item.kind]} {titled(item, 300)}"),
        *(sections(earlier) if earlier else ()),
        *long_text_fields("text", "Your message", tall=True),
        context(f"It goes to <@{item.teammate_id}>."),
    ]
    state = form_state.but(set_aside={"teammate": item.teammate_id})
    return modal("Write to them", blocks, ids.WRITE_FORM, "Send", state.model_dump_json())


def hand_over_form(form_state: FormState, shown: Receipt) -> View:
    item = shown.item
    told = f", and tell <@{item.teammate_id}>" if item.teammate_id else ""
    blocks = [
        section(f"{ICONS[item.kind]} {titled(item, 300)}"),
        form_field("teammate", "Hand it to", person_picker("", "A teammate")),
        context(f"I'll ask them{told}. They see only its words and its date. This can't be undone."),
    ]
    state = form_state.but(revision=item.revision)
    return modal("Hand over", blocks, ids.HAND_OVER_FORM, "Hand over", state.model_dump_json())


def save_hand_over(_reader: WhenReader, form_state: FormState, form: Form) -> Submission:
    given = delegating.HandOver(item=form_state.pin, who=form.field("teammate") or "")
    return Submission(delegating.hand_over, given)


def point_form(form_state: FormState, teammate: str) -> View:
    blocks = [
        *long_text_fields("text", "What do you want to raise?", example="How on-call is going"),
        context(f"Only you see it. <@{teammate}> is not told."),
    ]
    state = form_state.but(set_aside={"teammate": teammate})
    return modal("Note a point", blocks, ids.POINT_FORM, "Save", state.model_dump_json())
