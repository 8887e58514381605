"""A message can reach us in parts, so its turn waits a moment for those that are still to come.

An `app_mention` can lack the files that its `message` event has. The preview of a linked message comes
later, as an edit.
"""

from datetime import timedelta

from sqlmodel import Session

from bot.slack.api import Identity
from bot.slack.content import MESSAGE_LINK, before_forwards, forwards_in
from bot.slack.letters import queue_message
from bot.slack.message import notice
from bot.slack.requests import Payload
from cells.kit.actor import Actor
from storage import inbox
from storage.outbox import real_now
from storage.tables.conversation import Turn

LONGEST_WAIT = timedelta(seconds=3)
TOO_LATE = (
    "Slack passed on what came with your message only after I had begun to answer, so I haven't read it. "
    "Please send it again."
)


def wait_for_parts(event: Payload, turn: Turn, bot: Identity) -> timedelta:
    lacks_twin = event["type"] == "app_mention" and not turn.files and not bot.lacks("channels:history")
    links = set(MESSAGE_LINK.findall(before_forwards(turn.text)))
    return LONGEST_WAIT if lacks_twin or len(links) > len(forwards_in(turn.text)) else timedelta()


def receive(session: Session, turn: Turn, wait: timedelta) -> bool:
    """False if the turn was already stored. It then gains whatever this copy adds."""
    if inbox.receive(session, turn, wait):
        return True
    complete(session, turn, wait)
    return False


def complete(session: Session, copy: Turn, wait: timedelta) -> None:
    stored = inbox.lock_same(session, copy)
    if stored is None:
        return
    adds = len(copy.text) > len(stored.text) or len(copy.files) > len(stored.files)
    if adds:
        stored.text, stored.files = copy.text, copy.files
    if stored.available_at and not stored.attempts:
        stored.available_at = min(stored.available_at, real_now() + wait)
    elif adds:
        writer = Actor(stored.team_id, stored.owner_id)
        queue_message(session, writer, notice(TOO_LATE), channel=stored.channel, thread_ts=stored.thread_ts)
