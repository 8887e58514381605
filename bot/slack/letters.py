"""How each kind of letter in the outbox is drawn, and what follows from its delivery."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from sqlmodel import Session

from bot.slack.message import Message
from cells.kit.actor import Actor
from storage.outbox import enqueue
from storage.tables.outbox import Letter, Priority

READY_MADE = "message"


class BatchLetterKind(ABC):
    """Each method runs inside the sender's transaction, on a worker thread. It may enqueue more letters."""

    follows_state = True
    """Whether drawings of one letter can differ. If so, a late edit is followed by a fresh one."""

    @abstractmethod
    def prepare_all(self, session: Session, letters: Sequence[Letter]) -> Sequence[Message | None]:
        """Makes any changes that wait for the sending, and draws. If it raises, each is tried alone."""

    def delivered_all(self, session: Session, letters: Sequence[Letter]) -> None:
        for letter in letters:
            self.delivered(session, letter)

    def delivered(self, session: Session, letter: Letter) -> None:  # noqa: B027
        """Called once, with `letter.channel` and `letter.ts` set."""

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:  # noqa: B027
        """Called once if Slack has refused it for good; `error` is Slack's code, such as `not_in_channel`."""


class LetterKind(BatchLetterKind):
    """The usual kind, which only needs to be drawn."""

    @abstractmethod
    def draw(self, session: Session, letter: Letter) -> Message | None:
        """The message as of now, or None if it is no longer owed. It is called again at each attempt."""

    def draw_all(self, session: Session, letters: Sequence[Letter]) -> Sequence[Message | None]:
        return [self.draw(session, letter) for letter in letters]

    def prepare_all(self, session: Session, letters: Sequence[Letter]) -> Sequence[Message | None]:
        return self.draw_all(session, letters)


class ReadyMade(LetterKind):
    follows_state = False

    def draw(self, session: Session, letter: Letter) -> Message:
        return Message(letter.payload["text"], letter.payload["blocks"])


class LetterKinds:
    def __init__(self) -> None:
        self._kinds: dict[str, BatchLetterKind] = {READY_MADE: ReadyMade()}

    def register(self, name: str, kind: BatchLetterKind) -> None:
        self._kinds[name] = kind

    def __getitem__(self, name: str) -> BatchLetterKind:
        return self._kinds[name]


def queue_message(
    session: Session,
    owner: Actor,
    message: Message,
    *,
    channel: str | None = None,
    thread_ts: str | None = None,
    edits_ts: str | None = None,
    priority: Priority = Priority.REPLY,
) -> None:
    """Owes a message whose words can't go out of date. With no channel it goes to the owner's DM."""
    letter = Letter(
        team_id=owner.team_id,
        owner_id=owner.user_id,
        kind=READY_MADE,
        payload=message.arguments(),
        priority=priority,
        channel=channel,
        thread_ts=thread_ts,
        edits_ts=edits_ts,
    )
    enqueue(session, letter)
