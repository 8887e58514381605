"""The card that the writer gets for each kind of result, beside the data that the model gets."""

from typing import Any

from bot.conversation.tools.calls import Outcome
from bot.hyperactive.decisions.found_view import found_message
from bot.hyperactive.items.confirmation import (
    IS_BACK,
    confirmation,
    preferences_confirmation,
    undo_confirmation,
)
from bot.hyperactive.items.wording import words
from bot.hyperactive.lists.overview_view import list_message, overview_message
from bot.hyperactive.lists.selection_view import selection_message
from bot.hyperactive.people.handlers import forget_message
from bot.hyperactive.reminders.pulse_view import why_message
from bot.slack.blocks import context
from bot.slack.message import Message, notice
from bot.slack.text import counted
from cells.actions import tool_results
from cells.actions.items.changing import CardAnswer
from cells.actions.lists import looking
from cells.actions.people.account import ForgetTicket
from cells.actions.people.preferences import Resume
from cells.actions.routing import SkillName
from cells.actions.tools import Tool
from cells.hyperactive.decisions.found import FoundDecisions
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.lists.overview import Overview, Page
from cells.hyperactive.lists.selection import Selection
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.undo.taking_back import Undone
from cells.hyperactive.vocabulary import Kind
from cells.switchyard.advice import Advice


def outcome_of(tool: Tool[Any, Any], given: Any, result: Any) -> Outcome:
    data = tool.data_of(result)
    if card := _look(tool, given, result):
        return Outcome("", card, data, is_only_a_look=True)
    match result:
        case Receipt():
            return Outcome("Done.", confirmation(result), data)
        case Undone():
            return Outcome("Done.", undo_confirmation(result), data)
        case Preferences():
            headline = IS_BACK if isinstance(given, Resume) else ""
            return Outcome("Done.", preferences_confirmation(result, headline), data)
        case ForgetTicket():
            return Outcome(str(data), forget_message(result.key, result.shared))
        case Advice():
            return Outcome(str(data), aside=f"Route: {result.skill or 'none fits'}")
    if not isinstance(data, str):
        return Outcome("Done.", private=data)
    return Outcome(data, aside=f"Skill: {given.name}" if isinstance(given, SkillName) else "")


def card_to_tap(given: object, shown: Receipt) -> Outcome:
    lead = "I've changed nothing: this card takes your own tap."
    if isinstance(given, CardAnswer):
        lead = f"This card takes your own tap. The answer I heard is *{words(given.option, 75)}*."
    card = confirmation(shown, expanded=True)
    asking = Message(card.text, [context(lead), *card.blocks])
    return Outcome(tool_results.AWAITS_A_TAP, asking, tool_results.receipt(shown))


def _look(tool: Tool[Any, Any], given: Any, result: Any) -> Message | None:
    """None unless the tool only showed something."""
    match tool.action, result:
        case looking.show, _:
            return confirmation(result, expanded=True)
        case looking.why, _:
            return why_message(result)
        case looking.send_due, count:
            sent = f"{counted(count, 'item')} due, in a message of its own."
            return notice(sent if count else "Nothing new is due.")
        case _, Overview():
            return overview_message(result)
        case _, Selection():
            return selection_message(result)
        case _, FoundDecisions():
            return found_message(result)
        case _, Page():
            return list_message(Kind(given.kind), result)
        case _, Preferences() if result.change_id is None:
            return preferences_confirmation(result, "Your hours")
    return None
