"""How this feature's letters are drawn, and what follows when they arrive or are refused."""

import json
from dataclasses import dataclass
from hashlib import sha256

from sqlmodel import Session, select

from bot.hyperactive.channels import answer_views, poll_views, schedule_views
from bot.hyperactive.channels.digest_view import digest_pages
from bot.hyperactive.channels.wording import public
from bot.slack.letters import READY_MADE, LetterKind, LetterKinds
from bot.slack.message import Message, notice
from cells.hyperactive.channels import answers, asking, digest, letters, polls, schedules
from cells.hyperactive.context import PersonContext
from cells.hyperactive.people.held_letters import hold
from cells.hyperactive.schedule import view_context
from cells.hyperactive.service import Hyperactive
from cells.kit.actor import Actor
from storage.tables.channels import ChannelCard, DigestPage, Round, Schedule
from storage.tables.outbox import Letter


def register_letters(kinds: LetterKinds, cell: Hyperactive) -> None:
    kinds.register(letters.STARTED, StartedLetter())
    kinds.register(letters.STOPPED, StoppedLetter())
    kinds.register(letters.MISSED, MissedLetter())
    kinds.register(letters.REMINDER, ReminderLetter(cell))
    kinds.register(letters.QUESTION, QuestionLetter(cell))
    kinds.register(letters.DIGEST, DigestLetter())
    kinds.register(letters.POLL, PollLetter())
    kinds.register(letters.POLL_RESULT, PollResultLetter())
    kinds.register(letters.CHANGED, ChangedLetter())


def _stop_since_refused(session: Session, schedule_id: int) -> None:
    if schedule := session.get(Schedule, schedule_id, with_for_update=True):
        schedules.stop(session, schedule, schedules.StopCause.CANNOT_POST)


def _tell_refused(session: Session, letter: Letter, user_id: str, text: str, error: str) -> None:
    told = f"Slack wouldn't let me post this in <#{letter.channel}> ({error}): {public(text)}"
    hold(session, Actor(letter.team_id, user_id), READY_MADE, notice(told).arguments())


class StartedLetter(LetterKind):
    def draw(self, session: Session, letter: Letter) -> Message | None:
        schedule = session.get(Schedule, letter.payload["schedule"])
        return schedule_views.started_message(schedule) if schedule else None

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        _stop_since_refused(session, letter.payload["schedule"])


class ChangedLetter(LetterKind):
    def draw(self, session: Session, letter: Letter) -> Message | None:
        schedule = session.get(Schedule, letter.payload["schedule"])
        return schedule_views.changed_message(schedule, letter.payload) if schedule else None


class StoppedLetter(LetterKind):
    def draw(self, session: Session, letter: Letter) -> Message:
        return schedule_views.stopped_message(letter.payload)


class MissedLetter(LetterKind):
    def draw(self, session: Session, letter: Letter) -> Message:
        return schedule_views.missed_message(letter.payload)


@dataclass
class ReminderLetter(LetterKind):
    cell: Hyperactive

    def draw(self, session: Session, letter: Letter) -> Message:
        return schedule_views.reminder_message(letter.payload, self.cell.clock())

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        _tell_refused(session, letter, letter.payload["by"], letter.payload["text"], error)
        _stop_since_refused(session, letter.payload["schedule"])


@dataclass
class QuestionLetter(LetterKind):
    cell: Hyperactive

    def _context(self, session: Session, letter: Letter) -> PersonContext:
        return view_context(
            session, Actor(letter.team_id, letter.owner_id), self.cell.settings, self.cell.clock()
        )

    def draw(self, session: Session, letter: Letter) -> Message | None:
        ctx, round_id = self._context(session, letter), letter.payload["round"]
        if not (session.get(Round, round_id) if letter.edits_ts else asking.may_send_question(ctx, round_id)):
            return None
        is_second = letter.payload.get("is_second", False)
        return answer_views.question_message(answers.as_asked(ctx, round_id), is_second=is_second)

    def delivered(self, session: Session, letter: Letter) -> None:
        if letter.ts and not letter.edits_ts:
            answers.note_asked(self._context(session, letter), letter.payload["round"], letter.ts)


class DigestLetter(LetterKind):
    """An answer owes only the first page. Drawing that finds which pages of the thread have changed."""

    def draw(self, session: Session, letter: Letter) -> Message:
        round_, number = session.get_one(Round, letter.payload["round"]), int(letter.payload["page"])
        pages = digest_pages(digest.read_digest(session, round_))
        stored = {
            page.number: page for page in session.exec(select(DigestPage).filter_by(round_id=round_.id))
        }
        pages += [notice("Nothing more here.")] * (len(stored) - len(pages))
        if number:
            stored[number].checksum = _checksum(pages[number])
        elif letter.edits_ts:
            for later, message in enumerate(pages[1:], 1):
                if later not in stored:
                    digest.post_page(session, round_, later, letter.edits_ts)
                elif stored[later].checksum != _checksum(message):
                    digest.redraw_page(session, round_, stored[later])
        return pages[number]

    def delivered(self, session: Session, letter: Letter) -> None:
        if not letter.edits_ts:  # Answers may have come while it was on its way.
            page = self._page(session, letter)
            page.ts = letter.ts
            digest.redraw_page(session, session.get_one(Round, page.round_id), page)

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        if not letter.edits_ts and not letter.thread_ts:
            session.delete(self._page(session, letter))
            _stop_since_refused(session, session.get_one(Round, letter.payload["round"]).schedule_id)

    def _page(self, session: Session, letter: Letter) -> DigestPage:
        return session.get_one(
            DigestPage, (letter.payload["round"], letter.payload["page"]), with_for_update=True
        )


def _checksum(message: Message) -> str:
    return sha256(json.dumps(message.blocks).encode()).hexdigest()


class PollResultLetter(LetterKind):
    def draw(self, session: Session, letter: Letter) -> Message | None:
        poll = session.get(ChannelCard, letter.payload["card"])
        return poll_views.result_message(polls.count(session, poll)) if poll else None


class PollLetter(LetterKind):
    def draw(self, session: Session, letter: Letter) -> Message | None:
        if card := session.get(ChannelCard, letter.payload["card"]):
            return poll_views.poll_message(polls.count(session, card))
        return notice("This poll was withdrawn.") if letter.edits_ts else None

    def delivered(self, session: Session, letter: Letter) -> None:
        if not letter.edits_ts and letter.channel and letter.ts:
            polls.posted(session, letter, letter.channel, letter.ts)

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        if card := session.get(ChannelCard, letter.payload["card"]):
            card.is_closed, card.closes_at = True, None
            if not letter.edits_ts:
                _tell_refused(session, letter, card.owner_id, card.question, error)
