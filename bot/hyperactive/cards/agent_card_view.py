"""An agent's card, whole: who asks, every word of the question, and its detail."""

import re

from bot.hyperactive import action_ids as ids
from bot.hyperactive.items.controls import answer_buttons, undo_button
from bot.hyperactive.items.wording import facts_of, joined, long_answer_of, moment, outcome_of
from bot.slack.blocks import SECTION_LIMIT, Block, actions, button, context, section, sections
from bot.slack.message import Message
from bot.slack.text import ZERO_WIDTH_SPACE, clip, escape, split_text
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.vocabulary import AnsweredHow

SHOWN_OF_A_REPLY = 1500
FENCE = "```"
ONLY_WORDS = "The agent gets that as words, which approve nothing."
_REORDERS_TEXT = re.compile("[\u202a-\u202e\u2066-\u2069]")


def agent_card_message(receipt: Receipt) -> Message:
    entry, card = receipt.entry, receipt.item
    asker = f"🤖 *{escape(card.asked_by or '')}* {'asks' if entry.is_open else 'asked'}"
    expiry = f"Expires {moment(card.expires_at, entry.hours)}" if card.expires_at and entry.is_open else None
    blocks = [
        *sections(f"{asker}\n{_shown(card.text)}"),
        *_code(card.detail or ""),
        context(joined(f"Card #{card.number}", facts_of(entry, asker=False), expiry)),
        *sections(outcome_of(entry) or ""),
        *sections(long_answer_of(card, SHOWN_OF_A_REPLY) or ""),
    ]
    if card.answered_how == AnsweredHow.TYPED:
        blocks.append(context(ONLY_WORDS))
    if entry.is_open:
        controls = [*answer_buttons(card), button("Decline", ids.DROP, str(Pin.of(card)))]
    else:
        controls = list(filter(None, [undo_button(card)]))
    if controls:
        blocks.append(actions(*controls, block_id=f"{ids.ITEM_SURFACE}/{card.id}"))
    return Message(f"{asker}: {clip(_shown(card.text), 200)}", blocks)


def _code(detail: str) -> list[Block]:
    text = re.sub("`(?=`)|`$", f"`{ZERO_WIDTH_SPACE}", _shown(detail))
    return [section(FENCE + piece + FENCE) for piece in split_text(text, SECTION_LIMIT - 2 * len(FENCE))]


def _shown(text: str) -> str:
    """A mark that reorders text could make a command read as another, so it is made visible."""
    return escape(_REORDERS_TEXT.sub("\ufffd", text))
