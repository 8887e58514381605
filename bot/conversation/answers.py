"""How an answer looks, and its way through the outbox."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session

from bot.slack.blocks import Block, actions, button, context, section
from bot.slack.letters import READY_MADE, LetterKind, queue_message
from bot.slack.message import PLAIN_POST_LIMIT, TEXT_LIMIT, Message, notice
from bot.slack.text import clip, escape, escape_keeping_mentions
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from storage.outbox import enqueue
from storage.tables.conversation import Turn
from storage.tables.outbox import Letter

THINK_HARDER = "chat.think_harder"
OVER_DRAFT = "chat.answer"
QUESTION_SHOWN = 200


@dataclass(frozen=True, slots=True)
class TurnAnswer:
    body: Sequence[Message] = ()
    """The model's words, a message for each part."""
    problem: str = ""
    """Plain text of ours, on what went wrong."""
    quiet_line: str = ""
    harder: Effort | None = None

    def messages(self, turn: Turn) -> list[Message]:
        """Empty if there is nothing to say."""
        warning = f":warning: {escape(self.problem)}" if self.problem else ""
        ending = [section(warning)] if warning else []
        if self.quiet_line:
            ending.append(context(escape(self.quiet_line)))
        if self.harder:
            ending.append(actions(button("Think harder", THINK_HARDER, f"{turn.id}:{self.harder}")))
        if not (self.body or ending):
            return []
        parts = list(self.body) or [Message(warning or escape(self.quiet_line))]
        parts[0] = Message(parts[0].text, [*_question_of(turn), *parts[0].blocks])
        parts[-1] = Message(parts[-1].text, [*parts[-1].blocks, *ending])
        return parts


def was_tapped(turn: Turn) -> bool:
    """Whether a button began the turn, and not a message."""
    return bool(turn.redoes_id or turn.skill)


def _question_of(turn: Turn) -> list[Block]:
    """No message stands above the answer to a tap, so it names its question."""
    if not was_tapped(turn):
        return []
    quote = escape_keeping_mentions if turn.is_dm else escape  # In a channel a mention would ping again.
    lead = "Thinking harder about" if turn.redoes_id else "You asked"
    return [context(f"{lead} “{clip(quote(' '.join(turn.text.split())), QUESTION_SHOWN)}”")]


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
