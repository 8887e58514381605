"""How storm's letters are drawn, each from storage as it stands at sending."""

from sqlmodel import Session

from bot.slack.letters import LetterKind
from bot.slack.message import Message, notice
from bot.storm.panel_view import panel_message
from bot.storm.thread_view import outcome_message, paper_messages
from cells.storm.panels.announcements import Notice, post_in_thread
from cells.storm.panels.lifecycle import Panels
from cells.storm.panels.record import find_calls, find_record
from storage.tables.outbox import Letter, Priority
from storage.tables.storm import Panel


class PanelLetter(LetterKind):
    def __init__(self, panels: Panels) -> None:
        self._panels = panels

    def draw(self, session: Session, letter: Letter) -> Message | None:
        if record := find_record(session, letter.payload["panel"]):
            return panel_message(record)
        return notice("This panel was withdrawn.") if letter.edits_ts else None

    def delivered(self, session: Session, letter: Letter) -> None:
        if not letter.edits_ts and letter.channel and letter.ts:
            self._panels.posted(session, letter.payload["panel"], letter.channel, letter.ts)

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        if not letter.edits_ts and letter.channel:
            self._panels.move_to_dm(session, letter.payload["panel"])


class ReportsLetter(LetterKind):
    def draw(self, session: Session, letter: Letter) -> Message | None:
        return next(iter(self._parts_left(session, letter)), None)

    def delivered(self, session: Session, letter: Letter) -> None:
        panel = session.get(Panel, letter.payload["panel"])
        if panel and len(self._parts_left(session, letter)) > 1:
            # Ahead of the other reports, so that the parts of one stay together.
            priority = Priority(min(letter.priority, Priority.TIMED))
            calls, part = letter.payload["calls"], letter.payload["part"] + 1
            post_in_thread(session, panel, Notice.REPORTS, priority, calls=calls, part=part)

    def _parts_left(self, session: Session, letter: Letter) -> list[Message]:
        calls = find_calls(session, letter.payload["panel"], letter.payload["calls"])
        return paper_messages(calls)[letter.payload["part"] :]


class OutcomeLetter(LetterKind):
    def draw(self, session: Session, letter: Letter) -> Message | None:
        record = find_record(session, letter.payload["panel"])
        is_current = record and record.panel.revision == letter.payload["revision"]
        return outcome_message(record) if record and is_current else None
