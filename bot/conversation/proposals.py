"""How a proposal looks, and the taps on it."""

from collections.abc import Sequence

from bot.hyperactive.items.confirmation import confirmation, preferences_confirmation
from bot.hyperactive.items.wording import ICONS, joined, words
from bot.hyperactive.language.offer_view import facts_of_stated
from bot.slack.blocks import actions, button, context, sections
from bot.slack.message import Message, notice
from bot.slack.requests import Tap
from bot.slack.text import escape
from cells.actions import proposals
from cells.actions.core import Core
from cells.actions.inputs import OneItem, user_id_in
from cells.actions.items.filing import NewCard
from cells.actions.proposals import OneProposal, ProposedItem, ToolCall
from cells.actions.requests import NewRequest
from cells.actions.storm.panels import NewPanel
from cells.hyperactive.items.card_options import MAX_OPTION_LENGTH, MAX_OPTIONS, YES_NO
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.language.question_form import is_yes_no
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.vocabulary import MAX_TEXT, ChangeKind, Kind
from storage.tables.storm import PanelData

ACCEPT = "chat.accept"
DISMISS = "chat.dismiss"
AFTER_READING = "This conversation holds a page or a file, which could mislead me, so this takes your tap."


async def accept(core: Core, tap: Tap) -> None:
    await tap.replace(_answered(await proposals.accept(core, tap.actor, OneProposal(id=int(tap.value)))))


async def dismiss(core: Core, tap: Tap) -> None:
    await tap.replace(_answered(await proposals.dismiss(core, tap.actor, OneProposal(id=int(tap.value)))))


def call_proposal(proposal_id: int, call: ToolCall, given: object, result: object) -> Message:
    """`result` is what the call would have given. All that a tap would do is shown."""
    if isinstance(given, NewCard) and given.who:
        return card_proposal(proposal_id, given)
    if isinstance(given, NewRequest):
        question = f"*Ask <@{user_id_in(given.who)}> to do this?*\n{words(given.text, 2 * MAX_TEXT)}"
        facts = [f"Due: {words(str(call.arguments['due']), MAX_TEXT)}"] if given.due else []
        return _asking(proposal_id, question, facts, "Send the request")
    if isinstance(given, NewPanel) and isinstance(result, PanelData):
        sources = [*(file.name for file in given.attachments), *result.links]
        lines = ["*Start this panel?*", words(given.question, 2 * MAX_TEXT), "It would read:"]
        lines += [f"• {escape(source)}" for source in sources]
        return _asking(proposal_id, "\n".join(lines), [AFTER_READING], "Start it")
    lines = [f"*{_heading(call, result)}*"]
    if isinstance(given, OneItem) and isinstance(result, Receipt):
        lines.append(f"#{result.item.number} {words(result.item.text, 300)}")
    for name, value in call.arguments.items():
        if name != "item" and value not in (None, "", []):
            said = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
            lines.append(f"{name.replace('_', ' ').capitalize()}: {words(said, 2 * MAX_TEXT)}")
    return _asking(proposal_id, "\n".join(lines), [AFTER_READING], "Do it")


def _heading(call: ToolCall, result: object) -> str:
    if isinstance(result, Receipt) and result.item.last_action == ChangeKind.FILED:
        return f"File this {result.item.kind}?"
    return f"Make this change ({call.tool.removeprefix('ha_').replace('_', ' ')})?"


def card_proposal(proposal_id: int, card: NewCard) -> Message:
    options = [words(option, MAX_OPTION_LENGTH) for option in card.options[:MAX_OPTIONS]]
    options = options or [*(YES_NO if card.recommend or is_yes_no(card.question) else ())]
    facts = [f"Options: {', '.join(options)}" if options else "They reply in words"]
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


def _answered(result: object) -> Message:
    if isinstance(result, Receipt):
        return confirmation(result)
    if isinstance(result, Preferences):
        return preferences_confirmation(result)
    if isinstance(result, PanelData):
        return notice(f"Panel #{result.id} has a message of its own.")
    if not isinstance(result, bool | None):
        return notice("Done.")
    return notice("OK, I've left that." if result else "That proposal is no longer open.")
