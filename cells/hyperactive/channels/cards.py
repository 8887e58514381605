"""A card for a channel: one message, whose members vote and whose asker closes it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlmodel import Session, func, select

from cells.hyperactive.channels import letters
from cells.hyperactive.context import PersonContext
from cells.hyperactive.items.card_options import MAX_OPTIONS, options_for
from cells.kit.errors import Refusal, refuse_if_longer
from storage.tables.channels import ChannelCard, Vote

LONGEST_QUESTION = 500
MOST_OPEN = 5
"""Of one person's, in one channel."""


@dataclass(frozen=True, slots=True)
class Count:
    """A card and its votes. It does not say who cast them."""

    card_id: int
    channel: str
    asker_id: str
    question: str
    votes: dict[str, int]
    """By option, in the asker's order."""
    is_closed: bool


def ask(ctx: PersonContext, channel: str, question: str, options: Sequence[str]) -> Count:
    if not question.strip():
        raise Refusal("What should I ask the channel?")
    refuse_if_longer(question, LONGEST_QUESTION, "The question")
    if not (options := options_for(question, options)):
        raise Refusal(
            f"A card for a channel needs 2 to {MAX_OPTIONS} options, as in `--options pizza, tacos`."
        )
    still_open = select(func.count()).select_from(ChannelCard)
    if (
        ctx.session.exec(still_open.filter_by(**ctx.owner, channel=channel, is_closed=False)).one()
        >= MOST_OPEN
    ):
        raise Refusal(
            f"You have {MOST_OPEN} open cards in <#{channel}>, which is the limit. Close one first."
        )
    card = ChannelCard(**ctx.owner, channel=channel, question=question.strip(), options=list(options))
    ctx.session.add(card)
    ctx.session.flush()
    letters.owe_channel(ctx.session, card.team_id, channel, letters.CARD, {"card": card.id})
    return count(ctx.session, card)


def count(session: Session, card: ChannelCard) -> Count:
    votes = dict(zip(card.options, card.final_count or votes_by_option(session, card), strict=True))
    return Count(card.id, card.channel, card.owner_id, card.question, votes, card.is_closed)


def votes_by_option(session: Session, card: ChannelCard) -> list[int]:
    cast = Counter(session.exec(select(Vote.option).filter_by(card_id=card.id)))
    return [cast[index] for index in range(len(card.options))]


def _find_open(ctx: PersonContext, card_id: int, channel: str) -> ChannelCard:
    card = ctx.session.get(ChannelCard, card_id, with_for_update=True)
    if card is None or (card.team_id, card.channel) != (ctx.person.team_id, channel):
        raise Refusal("That card was withdrawn.")
    if card.is_closed:
        raise Refusal("That card is closed, so its count stands.")
    return card


def vote(ctx: PersonContext, card_id: int, channel: str, option: int) -> str:
    """Casts or changes the person's one vote, and gives the option's words."""
    card = _find_open(ctx, card_id, channel)
    if not 0 <= option < len(card.options):
        raise Refusal("That card has no such option.")
    ctx.session.merge(Vote(card_id=card_id, option=option, **ctx.owner))
    redraw(ctx.session, card)
    return card.options[option]


def close(ctx: PersonContext, card_id: int, channel: str) -> Count:
    card = _find_open(ctx, card_id, channel)
    if card.owner_id != ctx.person.user_id:
        raise Refusal(f"Only <@{card.owner_id}>, who asked, can close it.")
    card.is_closed = True
    redraw(ctx.session, card)
    return count(ctx.session, card)


def redraw(session: Session, card: ChannelCard) -> None:
    if card.ts:
        letters.owe_channel(
            session, card.team_id, card.channel, letters.CARD, {"card": card.id}, edits_ts=card.ts
        )
