"""The letters that a channel is owed. Their kinds and payloads are a stored format."""

from typing import Any

from sqlmodel import Session

from cells.hyperactive.people.held_letters import hold
from cells.kit.actor import Actor
from storage.outbox import enqueue
from storage.tables.channels import ScheduleData
from storage.tables.outbox import Letter, Priority

STARTED = "channel_check_in_started"
STOPPED = "channel_schedule_stopped"
REMINDER = "channel_reminder"
QUESTION = "channel_check_in_question"
DIGEST = "channel_check_in_digest"
CHANGED = "channel_check_in_changed"
POLL = "channel_card"
POLL_RESULT = "channel_poll_result"
MISSED = "channel_check_in_missed"


def owe_channel(
    session: Session,
    team_id: str,
    channel: str,
    kind: str,
    payload: dict[str, Any],
    *,
    edits_ts: str | None = None,
    thread_ts: str | None = None,
    priority: Priority = Priority.TIMED,
) -> None:
    """The channel owns the letter, so one person's `forget` or backlog does not hold it back."""
    place: dict[str, Any] = {"channel": channel, "edits_ts": edits_ts, "thread_ts": thread_ts}
    letter = Letter(team_id=team_id, owner_id=channel, kind=kind, payload=payload, priority=priority, **place)
    enqueue(session, letter)


def owe_creator(session: Session, schedule: ScheduleData, kind: str, payload: dict[str, Any]) -> None:
    hold(session, Actor(schedule.team_id, schedule.owner_id), kind, payload)
