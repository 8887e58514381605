"""The forms that correct a row of a preview, and that name its meeting."""

import json
from contextlib import suppress
from dataclasses import dataclass

from bot.hyperactive.notes import ids
from bot.hyperactive.notes.preview_view import notes_message
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.blocks import INPUT_ACTION, Block, context, form_field, modal, text_box
from bot.slack.letters import queue_message
from bot.slack.requests import Form, Tap, under
from bot.slack.router import Router
from bot.slack.text import escape_keeping_mentions
from cells.actions.notes import answering
from cells.actions.notes.answering import Place
from cells.actions.notes.previewing import ShownNotes
from cells.hyperactive.notes.previews import GONE, Preview, PreviewRow
from cells.hyperactive.when import When
from cells.kit.errors import Refusal

TEXT, OWNER, WHEN = "text", "owner", "when"


@dataclass(frozen=True, slots=True)
class NotesForms:
    services: Services

    def register(self, router: Router) -> None:
        router.action(ids.EDIT, self._open_row)
        router.action(ids.RENAME, self._open_name)
        router.form(ids.EDIT_FORM, self._save_row)
        router.form(ids.RENAME_FORM, self._save_name)

    async def _open_row(self, tap: Tap) -> None:
        place = ids.place_in(tap.value)
        preview = (await answering.show(self.services.core, tap.actor, place)).preview
        row = _row_at(preview, place)
        blocks = [
            context(f"“{escape_keeping_mentions(row.stored.quote)}”"),
            form_field(TEXT, "What", text_box(row.stored.text, multiline=True)),
            *([] if row.stored.is_decision else _action_fields(preview, row)),
        ]
        await tap.open_modal(modal("Correct this row", blocks, ids.EDIT_FORM, "Save", _metadata(tap)))

    async def _open_name(self, tap: Tap) -> None:
        preview = (await answering.show(self.services.core, tap.actor, ids.place_in(tap.value))).preview
        hint = "Notes with the same name count as one meeting."
        name = form_field(TEXT, "Meeting", text_box(preview.notes.meeting), hint=hint)
        await tap.open_modal(modal("Name the meeting", [name], ids.RENAME_FORM, "Save", _metadata(tap)))

    async def _save_row(self, form: Form) -> None:
        core, place = self.services.core, _place_of(form)
        preview = (await answering.show(core, form.actor, place)).preview
        due, typed = _row_at(preview, place).due, form.field(WHEN) or ""
        if typed != _as_typed(due, preview):
            with under(WHEN):
                due = (
                    await core.hyperactive.parse(form.actor, lambda reader: reader.read(typed))
                    if typed
                    else None
                )
                if due and due.repeat:
                    raise Refusal("An action from notes has one date, and does not repeat.")
        with under(TEXT):
            shown = await answering.correct_row(
                core, form.actor, place, form.field(TEXT) or "", form.field(OWNER), due
            )
        self.services.background.spawn(self._redraw(form, shown))

    async def _save_name(self, form: Form) -> None:
        with under(TEXT):
            shown = await answering.rename(
                self.services.core, form.actor, _place_of(form), form.field(TEXT) or ""
            )
        self.services.background.spawn(self._redraw(form, shown))

    async def _redraw(self, form: Form, shown: ShownNotes) -> None:
        """Where the preview can no longer be redrawn, a fresh copy goes to the person's DM."""
        if url := json.loads(form.metadata)["url"]:
            with suppress(SlackError):
                await self.services.slack.respond(url, notes_message(shown), replace=True)
                return
        await self.services.database.write(queue_message, form.actor, notes_message(shown))


def _metadata(tap: Tap) -> str:
    return json.dumps({"place": tap.value, "url": tap.body.get("response_url")})


def _place_of(form: Form) -> Place:
    return ids.place_in(json.loads(form.metadata)["place"])


def _row_at(preview: Preview, place: Place) -> PreviewRow:
    if row := next((each for each in preview.rows if each.stored.id == place.row_id), None):
        return row
    raise Refusal(GONE)


def _action_fields(preview: Preview, row: PreviewRow) -> list[Block]:
    chosen = {"initial_user": row.stored.assignee_id} if row.stored.assignee_id else {}
    owner = {"type": "users_select", "action_id": INPUT_ACTION, **chosen}
    when = text_box(_as_typed(row.due, preview), "Friday, or tomorrow at 3pm")
    return [
        form_field(OWNER, "Who", owner, optional=True, hint="Anybody but you gets it as a request."),
        form_field(WHEN, "When", when, optional=True),
    ]


def _as_typed(due: When | None, preview: Preview) -> str:
    if due is None:
        return ""
    at = due.at.astimezone(preview.hours.zone)
    return f"{at.day} {at:%B %Y}" + f" at {at:%H:%M}" * due.has_time
