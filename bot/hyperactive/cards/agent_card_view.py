"""An agent's card, whole: who asks, every word of the question, and its detail."""

import re
from collections.abc import Sequence

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.controls import FITS_A_BUTTON, answer_buttons, undo_button
from bot.hyperactive.items.wording import facts_of, fate_of, joined, long_answer_of, moment, outcome_of
from bot.slack.blocks import Block, actions, button, context, exact_text, section, sections
from bot.slack.message import Message
from bot.slack.text import clip, escape
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.stakes.settling import may_settle
from cells.hyperactive.vocabulary import AnsweredHow

SHOWN_OF_A_REPLY = 1500
ONLY_WORDS = "The agent gets that as words, which approve nothing."
_REORDERS_TEXT = re.compile("[\u202a-\u202e\u2066-\u2069]")


def agent_card_message(receipt: Receipt) -> Message:
    entry, card = receipt.entry, receipt.item
    asker = f"🤖 *{escape(card.asked_by or '')}* {'asks' if entry.is_open else 'asked'}"
    expiry = f"Expires {moment(card.expires_at, entry.hours)}" if card.expires_at and entry.is_open else None
    blocks = [
        section(asker),
        exact_text(_shown(card.text)),
        *([exact_text(_shown(card.detail), as_code=True)] if card.detail else []),
        *_long_options(card.options if entry.is_open else ()),
        context(joined(f"Card #{card.number}", facts_of(entry, asker=False), expiry)),
        *sections(outcome_of(entry) or ""),
        *sections(long_answer_of(card, SHOWN_OF_A_REPLY) or ""),
    ]
    if entry.is_open and may_settle(card):
        blocks.append(context(fate_of(card)))
    if card.answered_how == AnsweredHow.TYPED:
        blocks.append(context(ONLY_WORDS))
    if entry.is_open:
        controls = [*answer_buttons(card), button("Decline", ids.DROP, str(Pin.of(card)))]
    else:
        controls = list(filter(None, [undo_button(card)]))
    if controls:
        blocks.append(actions(*controls, block_id=f"{ids.ITEM_SURFACE}/{card.id}"))
    return Message(f"{asker}: {clip(escape(_shown(card.text)), 200)}", blocks)


def _long_options(options: Sequence[str]) -> list[Block]:
    """Slack cuts a long label short on its button."""
    is_cut = any(len(option) > FITS_A_BUTTON for option in options)
    return [exact_text(_shown("\n".join(f"• {option}" for option in options)))] if is_cut else []


def _shown(text: str) -> str:
    """A mark that reorders text could make a command read as another, so it is made visible."""
    return _REORDERS_TEXT.sub("\ufffd", text)
