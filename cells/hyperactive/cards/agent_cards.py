"""An agent's card: it has a DM of its own, keeps its words, and ends for good once the agent knows how."""

import json
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import update
from sqlmodel import Session, col, select

from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.agent_card_rules import has_expired, owe_message, redraw
from cells.hyperactive.items.changes import stamp
from cells.hyperactive.schedule import among
from cells.hyperactive.stakes.levels import Stakes, checked_stakes
from cells.hyperactive.timing.due_times import mark_shown
from cells.hyperactive.vocabulary import ChangeKind, Kind, Rule, Status, Timing
from cells.kit.errors import Refusal
from storage.people import PersonKey, lock_person
from storage.tables.agents import TokenData
from storage.tables.hyperactive import Change, Item
from storage.tables.item_kinds import CardData
from storage.tables.outbox import Letter

MAX_OPEN_FROM_ONE_TOKEN = 20
MAX_SHOWN = 8_000
"""The person must see all that they approve, so it has to fit one message beside ten buttons."""


def mark_as_agents(
    ctx: PersonContext,
    card: Item,
    token: TokenData,
    stakes: Stakes,
    detail: str,
    expires_at: datetime,
    never_settle: bool,
) -> None:
    """Makes a card that has just been filed the question of this token."""
    detail = detail.replace("\0", "").strip("\r\n")
    shown = len(json.dumps(card.text + detail, ensure_ascii=False)) - 2
    if shown > MAX_SHOWN:
        raise Refusal(
            f"The question and its detail take {shown:,} characters in Slack; the limit is {MAX_SHOWN:,}. "
            "Shorten the detail, or give a link to it."
        )
    if len(_open_cards_of(ctx, token.id)) >= MAX_OPEN_FROM_ONE_TOKEN:
        raise Refusal(
            f"This token has {MAX_OPEN_FROM_ONE_TOKEN} unanswered cards, which is the limit. "
            "Wait for an answer, or withdraw one."
        )
    card.token_id, card.asked_by, card.detail = token.id, token.name, detail
    card.expires_at = min(expires_at, token.expires_at or expires_at)
    # An agent's word for its own question stands, but "low" takes the right that its owner gave it.
    is_its_word = stakes != Stakes.UNSTATED and (stakes != Stakes.LOW or token.may_settle)
    card.stated_stakes = stakes if is_its_word else None
    card.stakes = checked_stakes(detail, Stakes(card.stakes or Stakes.UNSTATED))
    # No rule can tell that a command or a diff is harmless.
    card.never_settle |= never_settle or bool(detail)
    # The filing is not the person's own change, so their Undo passes over it.
    ctx.session.exec(update(Change).where(col(Change.item_id) == card.id).values(action=ChangeKind.BY_AGENT))
    ctx.replan(card)


def send_new(contexts: Sequence[PersonContext]) -> None:
    """Takes agents' new cards out of the pulse, into DMs of their own. Their owners must be awake."""
    if not contexts:
        return
    by_key = {ctx.key: ctx for ctx in contexts}
    query = select(Item).where(among(Item, by_key), Item.timing == Timing.NAMED_TIME, Item.rule == Rule.ASK)
    for card in contexts[0].session.exec(query.order_by(col(Item.id))).all():
        if card.asked_by and (ctx := by_key.get((card.team_id, card.owner_id))):
            if has_expired(card, ctx.now):
                withdraw(ctx, card, ChangeKind.EXPIRED)
                continue
            owe_message(ctx.session, card)
            mark_shown(card, ctx.now, ctx.now, ctx.hours, ctx.settings)
            ctx.replan(card)


def note_posted(session: Session, letter: Letter) -> None:
    """Keeps the place of a card's DM, and draws it again if the card changed while it was on its way."""
    lock_person(session, letter.team_id, letter.owner_id)
    if card := session.get(Item, letter.payload["item"], populate_existing=True):
        card.message_ts = letter.ts
        if card.revision != letter.payload["revision"]:
            owe_message(session, card, letter.channel)


def withdraw(ctx: PersonContext, card: Item, how: ChangeKind = ChangeKind.BY_AGENT) -> None:
    card.status, card.is_final = Status.WITHDRAWN, True
    card.snoozed_until = card.expires_at = None
    stamp(ctx, card, how)
    ctx.log(card.id, ChangeKind.BY_AGENT, detail=how, undoable=False)


def withdraw_all(ctx: PersonContext, token_id: int) -> None:
    for card in _open_cards_of(ctx, token_id):
        withdraw(ctx, card)


def make_final(ctx: PersonContext, card: CardData) -> None:
    """Call it in the transaction that reads a closed card for an agent."""
    card.is_final, card.expires_at = True, None
    redraw(ctx, card)


def people_with_expired(session: Session, now: datetime) -> list[PersonKey]:
    query = select(Item.team_id, Item.owner_id).where(Item.status == Status.OPEN, col(Item.expires_at) <= now)
    return [(team_id, owner_id) for team_id, owner_id in session.exec(query.distinct())]


def expire(ctx: PersonContext) -> None:
    for card in ctx.session.exec(ctx.open_items(Kind.CARD).where(col(Item.expires_at) <= ctx.now)).all():
        withdraw(ctx, card, ChangeKind.EXPIRED)


def _open_cards_of(ctx: PersonContext, token_id: int) -> Sequence[Item]:
    return ctx.session.exec(ctx.open_items(Kind.CARD).where(Item.token_id == token_id)).all()
