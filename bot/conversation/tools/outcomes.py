"""The card that the writer gets for each kind of result, beside the data that the model gets."""

from typing import Any

from bot.actions.results import result_message
from bot.conversation.tools.calls import Outcome
from bot.hyperactive.items.confirmation import (
    confirmation,
)
from bot.hyperactive.items.wording import words
from bot.slack.blocks import context
from bot.slack.message import Message
from cells.actions import routing, tool_results
from cells.actions.items.changing import CardAnswer
from cells.actions.lists import looking
from cells.actions.storm import panels
from cells.actions.tools import Tool
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.people.preferences import Preferences


def outcome_of(tool: Tool[Any, Any], given: Any, result: Any) -> Outcome:
    action, data = tool.action, tool.data_of(result)
    if action is routing.route:
        return Outcome(data, aside=f"Route: {result.skill or 'none fits'}")
    if action is routing.load_skill:
        return Outcome(data, aside=f"Skill: {given.name}")
    if action is panels.start_panel:
        return Outcome(data)
    card = result_message(action.on(given), result)
    if data == tool_results.AWAITS_A_TAP:
        return Outcome(data, card)
    has_only_read = isinstance(result, Preferences) and result.change_id is None
    if action.only_reads or action is looking.send_due or has_only_read:
        return Outcome("", card, data, is_only_a_look=True)
    return Outcome("Done.", card, data)


def card_to_tap(given: object, shown: Receipt) -> Outcome:
    lead = "I've changed nothing: this card takes your own tap."
    if isinstance(given, CardAnswer):
        lead = f"This card takes your own tap. The answer I heard is *{words(given.option, 75)}*."
    card = confirmation(shown, expanded=True)
    asking = Message(card.text, [context(lead), *card.blocks])
    return Outcome(tool_results.AWAITS_A_TAP, asking, tool_results.receipt(shown))
