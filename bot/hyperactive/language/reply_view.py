"""The reply to a person's own words. Each part is a message of its own, since a tap redraws a whole one."""

from bot.hyperactive.decisions.found_view import found_message
from bot.hyperactive.items.confirmation import (
    IS_BACK,
    confirmation,
    preferences_confirmation,
    undo_confirmation,
)
from bot.hyperactive.language.offer_view import offer_message
from bot.hyperactive.lists.overview_view import overview_message
from bot.hyperactive.lists.selection_view import run_message, selection_message
from bot.slack.blocks import context
from bot.slack.message import Message, notice
from bot.slack.text import escape, escape_keeping_mentions
from cells.actions.language.replies import CardToTap, Changed, Offer, Part, Problem, Remark, Reply
from cells.actions.language.steps import Result
from cells.hyperactive.decisions.found import FoundDecisions
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.language import Chat, Greeting, Help, Thanks
from cells.hyperactive.lists.overview import Overview
from cells.hyperactive.lists.selection import Selection
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.undo.taking_back import Undone

GREETING = (
    "Hi! Tell me what you've promised, decided or are working towards, and I'll keep track of it. "
    "Try “remind me to send Sam the deck Friday”, or say “help”."
)
HELP = """*Write to me as you would to a person.*
• *Add:* “remind me to call Dana at 3”, “I owe Sam the deck Friday”, “we decided on Postgres”
• *Ask:* “what's due this week?”, “anything overdue?”, “what do I owe Sam?”
• *Change:* “sent the deck”, “done 5 6”, “push the review to Friday”, “snooze everything till tomorrow”
• *Your time:* “ooo Thursday and Friday”, “my hours are 8 to 4”
• *In a thread:* “@Cellbot remind me about this tomorrow”
Say “undo” to take a change back. `/hyperactive help` lists the commands."""
NEEDS_A_MODEL = (
    "I didn't find anything to do with your list in that, and I can't chat until whoever runs Cellbot here "
    "connects a chat model. To have me keep it, start with “remind me”. Say “help” to see what else I can do."
)
SET_REPLIES = {Greeting: GREETING, Thanks: "👍", Help: HELP, Chat: NEEDS_A_MODEL}


def reply_messages(reply: Reply) -> list[Message]:
    return [message for part in reply for message in _messages(part)]


def changed_messages(changed: Changed) -> list[Message]:
    if changed.has_resumed and isinstance(resumed := changed.results[0], Preferences):
        return [preferences_confirmation(resumed, IS_BACK), *map(_confirming, changed.results[1:])]
    receipts = [each for result in changed.results for each in _receipts_in(result)]
    if len(changed.results) == 1 or len(receipts) < 2:
        return [*map(_confirming, changed.results)]
    others = [_confirming(result) for result in changed.results if not _receipts_in(result)]
    return [run_message([receipt.entry for receipt in receipts], changed.run), *others]


def _messages(part: Part) -> list[Message]:
    match part:
        case Changed():
            return changed_messages(part)
        case Offer():
            return [offer_message(part)]
        case FoundDecisions():
            return [found_message(part)]
        case Remark():
            return [notice(escape_keeping_mentions(part.text))]
        case Problem():
            return [notice(f":warning: {escape(part.text)}")]
        case CardToTap():
            card = confirmation(part.card, expanded=True)
            return [
                Message(card.text, [context("I've changed nothing: this takes your own tap."), *card.blocks])
            ]
        case Selection():
            return [selection_message(part)]
        case Overview():
            return [overview_message(part)]
        case Receipt():
            return [confirmation(part, expanded=True)]
        case Preferences():
            return [preferences_confirmation(part, "Your hours. To change them, say “my hours are 8 to 4”.")]
        case Greeting() | Thanks() | Help() | Chat():
            return [notice(SET_REPLIES[type(part)])]


def _confirming(result: Result) -> Message:
    match result:
        case Receipt():
            return confirmation(result)
        case Undone():
            return undo_confirmation(result)
        case Preferences():
            return preferences_confirmation(result)


def _receipts_in(result: Result) -> list[Receipt]:
    if isinstance(result, Undone):
        return [each.receipt for each in (result, *result.others) if each.receipt]
    return [result] if isinstance(result, Receipt) else []
