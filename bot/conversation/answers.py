"""How an answer looks, and its way through the outbox."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session

from bot.slack.blocks import actions, button, context, section
from bot.slack.letters import READY_MADE, LetterKind, queue_message
from bot.slack.markdown import markdown_messages
from bot.slack.message import PLAIN_POST_LIMIT, TEXT_LIMIT, Message, notice
from bot.slack.text import escape
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from storage.outbox import enqueue
from storage.tables.conversation import Turn
from storage.tables.outbox import Letter

THINK_HARDER = "chat.think_harder"
OVER_DRAFT = "chat.answer"


@dataclass(frozen=True, slots=True)
class Answer:
    text: str = ""
    """The model's Markdown."""
    problem: str = ""
    """Plain text of ours, on what went wrong."""
    quiet_line: str = ""
    harder: Effort | None = None

    def messages(self, turn_id: int) -> list[Message]:
        """Empty if there is nothing to say."""
        warning = f":warning: {escape(self.problem)}" if self.problem else ""
        ending = [section(warning)] if warning else []
        if self.quiet_line:
            ending.append(context(escape(self.quiet_line)))
        if self.harder:
            ending.append(actions(button("Think harder", THINK_HARDER, f"{turn_id}:{self.harder}")))
        *parts, last = markdown_messages(self.text) or [Message(warning or escape(self.quiet_line))]
        return [*parts, Message(last.text, [*last.blocks, *ending])] if last.blocks or ending else []


def queue_here(session: Session, turn: Turn, message: Message) -> None:
    owner = Actor(turn.team_id, turn.owner_id)
    queue_message(session, owner, message, channel=turn.channel, thread_ts=turn.thread_ts)


def queue_privately(session: Session, turn: Turn, message: Message) -> None:
    """In the conversation if that is the writer's DM, and in their DM if not."""
    if turn.is_dm:
        queue_here(session, turn, message)
    else:
        queue_message(session, Actor(turn.team_id, turn.owner_id), message)


def queue_answer(session: Session, turn: Turn, parts: Sequence[Message], draft_ts: str | None) -> None:
    if draft_ts and parts:
        letter = Letter(
            team_id=turn.team_id,
            owner_id=turn.owner_id,
            kind=OVER_DRAFT,
            payload={"parts": [part.arguments() for part in parts]},
            channel=turn.channel,
            thread_ts=turn.thread_ts,
            edits_ts=draft_ts,
        )
        enqueue(session, letter)
        return
    for part in parts:
        queue_here(session, turn, part)


class AnswerOverDraft(LetterKind):
    """The first part takes the draft's place. The others are posted after that, to keep their order."""

    follows_state = False

    def draw(self, session: Session, letter: Letter) -> Message:
        return notice("The answer follows as plain text.") if _is_too_long(letter) else _first_part(letter)

    def delivered(self, session: Session, letter: Letter) -> None:
        _post_parts(session, letter, start=0 if _is_too_long(letter) else 1)

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        _post_parts(session, letter, start=0)


def _first_part(letter: Letter) -> Message:
    return Message(**letter.payload["parts"][0])


def _is_too_long(letter: Letter) -> bool:
    """Without blocks, an edit holds far less than a post."""
    plain = _first_part(letter).plain_arguments(PLAIN_POST_LIMIT)
    return letter.as_plain_text and len(plain["text"].encode(errors="replace")) > TEXT_LIMIT


def _post_parts(session: Session, edit: Letter, start: int) -> None:
    place = edit.model_dump(include={"team_id", "owner_id", "channel", "thread_ts"})
    for index, part in enumerate(edit.payload["parts"][start:], start):
        was_refused = index == 0 and edit.as_plain_text
        enqueue(session, Letter(kind=READY_MADE, payload=part, as_plain_text=was_refused, **place))
