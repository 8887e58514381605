"""The form that starts a panel, reached from `/storm` or “Storm this”, and the form that edits seats."""

import json
from contextlib import suppress
from dataclasses import dataclass

from bot.slack.blocks import INPUT_ACTION, View, context, form_field, modal, option, text_box
from bot.slack.requests import FieldRefusal, Form, Request, Shortcut, Tap, under
from bot.slack.text import clip, text_of
from bot.storm.attachments import file_attachment, thread_attachment
from bot.storm.ids import CallbackId, read_token
from cells.actions.action import AlreadyDone, Caller
from cells.actions.core import Core
from cells.actions.storm.panels import Approval, NewPanel, OnePanel, approve_panel, show_panel, start_panel
from cells.kit.errors import Refusal
from cells.storm.documents.limits import MAX_SOURCE_BYTES
from cells.storm.panels.request import (
    MAX_SEATS,
    Attachment,
    PanelRequest,
    Seat,
    check_ranking,
    check_seats,
    split_lineup,
)
from cells.storm.sources.given import refuse_too_many

INPUT_LIMIT = 3000
MOST_FILES = 10
SEAT_HINT = f"One a line, as NAME: BRIEF. Up to {MAX_SEATS}."


def panel_form(
    lineup: list[str],
    judge: str,
    channel: str | None,
    question: str | None = None,
    thread_ts: str | None = None,
    takes_files: bool = True,
) -> View:
    files = {"type": "file_input", "action_id": INPUT_ACTION, "max_files": MOST_FILES}
    methods = [option("Go deep", "deep"), option("Let the models rank each other", "rank")]
    method = {"type": "checkboxes", "action_id": INPUT_ACTION, "options": methods}
    seats = text_box(placeholder="operations: the deploy window, the rollback", multiline=True)
    blocks = [
        *([context("This message’s thread goes to the panel as a source.")] if thread_ts else []),
        form_field("question", "Question", text_box(question, "Should we ship on Friday?", multiline=True)),
        form_field("seats", "Seats", seats, True, f"{SEAT_HINT} Leave it empty, and I’ll find 3 to 5."),
        form_field("links", "Links", text_box(placeholder="https://", multiline=True), True, "One a line."),
        form_field(
            "files", "Files", files, True, "PDF, Word, PowerPoint, Excel, CSV, mail, transcripts or text."
        )
        if takes_files
        else context("I can’t take files here: this Slack app lacks the scope files:read."),
        form_field("lineup", "Lineup", text_box(", ".join(lineup)), True, "Up to 4 models."),
        form_field("judge", "Judge", text_box(judge), True),
        form_field(
            "deep",
            "Method",
            method,
            True,
            "Going deep, you approve the seats, and they question the sources and answer each other once. "
            "Ranking needs two or more models, and takes one more call for each.",
        ),
    ]
    return modal("Ask a panel", blocks, CallbackId.PANEL_FORM, "Start", json.dumps([channel, thread_ts]))


@dataclass(frozen=True, slots=True)
class StormForms:
    core: Core

    async def open_blank(self, tap: Tap) -> None:
        await tap.open_modal(self._panel_form(tap))

    async def open_for_thread(self, shortcut: Shortcut) -> None:
        message = shortcut.message
        question = clip(text_of(message), INPUT_LIMIT)
        await shortcut.open_modal(
            self._panel_form(shortcut, question, message.get("thread_ts") or message["ts"])
        )

    async def submit_panel(self, form: Form) -> None:
        channel, thread_ts = json.loads(form.metadata)
        request = self._read_request(form, [thread_attachment(channel, thread_ts)] if thread_ts else [])
        caller = Caller.of(form.actor, once_key=form.view_id)
        with suppress(AlreadyDone):
            await start_panel(self.core, caller, NewPanel.of(request, channel=channel))

    async def open_seats(self, tap: Tap) -> None:
        record = await show_panel(self.core, tap.actor, OnePanel(panel=read_token(tap.value)[0]))
        lines = "\n".join(seat.line for seat in record.seats)
        if len(lines) > INPUT_LIMIT:
            raise Refusal("These seats are too long for a Slack form. Approve them, or cancel and ask again.")
        field = form_field("seats", "Seats", text_box(lines, multiline=True), hint=SEAT_HINT)
        await tap.open_modal(
            modal("Edit the seats", [field], CallbackId.SEATS_FORM, "Approve and run", tap.value)
        )

    async def submit_seats(self, form: Form) -> None:
        panel_id, revision = read_token(form.metadata)
        approval = Approval(panel=panel_id, revision=revision, seats=_seats(form))
        if not await approve_panel(self.core, form.actor, approval):
            raise Refusal("This panel has moved on, so its seats can no longer be changed.")

    def _panel_form(
        self, request: Request, question: str | None = None, thread_ts: str | None = None
    ) -> View:
        panels = self.core.panels
        takes_files = not request.slack.identity.lacks("files:read")  # Slack would refuse the whole form.
        return panel_form(panels.lineup(), panels.judge(), request.channel, question, thread_ts, takes_files)

    def _read_request(self, form: Form, attachments: list[Attachment]) -> PanelRequest:
        for file in form.input("files").get("files") or []:
            if file.get("size", 0) > MAX_SOURCE_BYTES:
                limit = f"the limit of {MAX_SOURCE_BYTES >> 20} MB a source"
                raise FieldRefusal("files", f"{file['name']} is larger than {limit}.")
            attachments.append(file_attachment(file["name"], file["id"]))
        links = tuple(
            word.rstrip(",;") for word in (form.field("links") or "").split() if word.strip(",;-•*")
        )
        seats, lineup = _seats(form), split_lineup(form.field("lineup") or "")
        with under("seats"):
            check_seats(seats)
        with under("links"):
            refuse_too_many(len(links) + len(attachments))
        with under("lineup"):
            self.core.panels.lineup(lineup)
        with under("judge"):
            self.core.panels.judge(form.field("judge"))
        question, method = form.field("question") or "", form.choices("deep")
        deep, rank = "deep" in method, "rank" in method
        if rank:
            with under("deep"):
                check_ranking(self.core.panels.lineup(lineup), seats)
        return PanelRequest(
            question, seats, lineup, form.field("judge"), links, tuple(attachments), deep, rank
        )


def _seats(form: Form) -> tuple[Seat, ...]:
    lines = (line.strip("-•* \t") for line in (form.field("seats") or "").splitlines())
    return tuple(Seat.parse(line) for line in lines if line)
