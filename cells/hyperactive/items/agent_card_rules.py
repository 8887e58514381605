"""What holds for an agent's card at every change, whoever makes it."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlmodel import Session

from cells.hyperactive.context import PersonContext
from cells.hyperactive.vocabulary import Status
from cells.kit.errors import Refusal
from storage.outbox import enqueue
from storage.tables.item_kinds import CardData
from storage.tables.outbox import Letter, Priority

CARD_LETTER = "agents.card"
AS_ASKED = ("text", "options", "recommended", "stakes")


def has_expired(card: CardData, now: datetime) -> bool:
    return card.expires_at is not None and card.expires_at <= now


def refuse_unfit_change(ctx: PersonContext, card: CardData, before: Mapping[str, Any]) -> None:
    if any(getattr(card, name) != before[name] for name in AS_ASKED):
        raise Refusal(f"#{card.number} is an agent's question, so its words stay as they were asked.")
    if card.is_final:
        raise Refusal(
            f"The agent has been told how #{card.number} ended, so that can't be taken back. "
            "To undo a change to another item, give its number."
        )
    if has_expired(card, ctx.now) and card.status in (Status.OPEN, Status.DONE):
        raise Refusal(f"#{card.number} has expired, so the agent no longer waits for it.")


def owe_message(session: Session, card: CardData, channel: str | None = None) -> None:
    """Owes the card's own DM or, given its channel, a fresh drawing of it."""
    letter = Letter(
        team_id=card.team_id,
        owner_id=card.owner_id,
        kind=CARD_LETTER,
        payload={"item": card.id, "revision": card.revision},
        priority=Priority.TIMED,
        channel=channel,
        edits_ts=card.message_ts if channel else None,
    )
    enqueue(session, letter)


def redraw(ctx: PersonContext, card: CardData) -> None:
    if card.message_ts:
        owe_message(ctx.session, card, ctx.person.dm_channel)
