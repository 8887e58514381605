"""How a proposal looks, and the taps on it."""

from collections.abc import Sequence

from bot.hyperactive.confirmation import confirmation
from bot.hyperactive.offer_view import facts_of_stated
from bot.hyperactive.wording import ICONS, joined, words
from bot.slack.blocks import actions, button, context, sections
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from cells.actions import proposals
from cells.actions.core import Core
from cells.actions.filing import NewCard
from cells.actions.inputs import user_id_in
from cells.actions.proposals import OneProposal, ProposedItem
from cells.hyperactive.cards import MAX_OPTION_LENGTH, MAX_OPTIONS, YES_NO
from cells.hyperactive.entries import Receipt
from cells.hyperactive.vocabulary import MAX_TEXT, Kind

ACCEPT = "chat.accept"
DISMISS = "chat.dismiss"


async def accept(core: Core, tap: Tap) -> None:
    await tap.replace(_answered(await proposals.accept(core, tap.actor, OneProposal(id=int(tap.value)))))


async def dismiss(core: Core, tap: Tap) -> None:
    await tap.replace(_answered(await proposals.dismiss(core, tap.actor, OneProposal(id=int(tap.value)))))


def card_proposal(proposal_id: int, card: NewCard) -> Message:
    options = [words(option, MAX_OPTION_LENGTH) for option in card.options[:MAX_OPTIONS]]
    facts = [f"Options: {', '.join(options or YES_NO)}"]
    facts += [f"Recommended: {words(card.recommend, MAX_OPTION_LENGTH)}"] if card.recommend else []
    question = f"*Send this card to <@{user_id_in(card.who or '')}>?*\n{words(card.question, 2 * MAX_TEXT)}"
    return _asking(proposal_id, question, facts, "Send it")


def item_proposal(proposed: ProposedItem) -> Message:
    stated, facts = proposed.stated, facts_of_stated(proposed.stated, proposed.hours)
    question = f"{ICONS[Kind(stated.kind)]} *File this {stated.kind}?*\n{words(stated.text, MAX_TEXT)}"
    return _asking(proposed.proposal_id, question, facts, "File it")


def _asking(proposal_id: int, mrkdwn: str, facts: Sequence[str], label: str) -> Message:
    value = str(proposal_id)
    buttons = actions(button(label, ACCEPT, value, "primary"), button("No thanks", DISMISS, value))
    return Message(mrkdwn, [*sections(mrkdwn), *([context(joined(*facts))] if facts else []), buttons])


def _answered(result: Receipt | bool | None) -> Message:
    if isinstance(result, Receipt):
        return confirmation(result)
    return notice("OK, I've left that." if result else "That proposal is no longer open.")
