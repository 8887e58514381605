"""The DM that brings a comment to the other side of a request."""

from dataclasses import dataclass

from sqlmodel import Session

from bot.hyperactive.shared.delegating_views import comment_message
from bot.slack.letters import LetterKind
from bot.slack.message import Message
from cells.hyperactive.schedule import view_context
from cells.hyperactive.service import Hyperactive
from cells.hyperactive.shared import comments
from cells.kit.actor import Actor
from storage.tables.comments import Comment
from storage.tables.outbox import Letter


@dataclass(frozen=True)
class CommentLetter(LetterKind):
    cell: Hyperactive

    def draw(self, session: Session, letter: Letter) -> Message | None:
        ctx = view_context(
            session, Actor(letter.team_id, letter.owner_id), self.cell.settings, self.cell.clock()
        )
        written = comments.to_deliver(ctx, letter.payload["comment"])
        if written is None:
            return None
        letter.thread_ts = comments.thread_for(ctx, written.comment)
        return comment_message(written)

    def delivered(self, session: Session, letter: Letter) -> None:
        if comment := session.get(Comment, letter.payload["comment"]):
            comment.delivered_ts = letter.ts
