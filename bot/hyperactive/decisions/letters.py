"""How a log's posts are drawn, each from storage as it stands at sending."""

from sqlmodel import Session

from bot.hyperactive.decisions.post_view import TAKEN_OUT, decision_post, thread_reply
from bot.hyperactive.items.wording import words
from bot.slack.letters import LetterKind, queue_message
from bot.slack.message import Message, notice
from bot.slack.text import escape
from cells.hyperactive.decision_log import posts
from cells.kit.actor import Actor
from storage.tables.decisions import SharedDecision
from storage.tables.outbox import Letter


class DecisionLetter(LetterKind):
    def draw(self, session: Session, letter: Letter) -> Message | None:
        decision = session.get(SharedDecision, letter.payload["decision"])
        if decision is None:
            return TAKEN_OUT if letter.edits_ts else None
        if "reply" in letter.payload:
            return thread_reply(decision, decision.replies[letter.payload["reply"]])
        recalled = session.get(SharedDecision, decision.recalls_id) if decision.recalls_id else None
        return decision_post(decision, None if recalled and recalled.is_dropped else recalled)

    def delivered(self, session: Session, letter: Letter) -> None:
        if not letter.edits_ts and letter.channel and letter.ts:
            posts.posted(session, letter, letter.channel, letter.ts)

    def abandoned(self, session: Session, letter: Letter, error: str) -> None:
        decision = session.get(SharedDecision, letter.payload["decision"])
        if decision and not letter.edits_ts:
            text = (
                f":warning: Slack wouldn't let me post in <#{decision.channel}> ({escape(error)}). "
                f"Its members can still find this in its log: {words(decision.choice, 300)}"
            )
            queue_message(session, Actor(decision.team_id, decision.owner_id), notice(text))
