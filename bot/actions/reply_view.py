"""A reply's messages. Each part is a message of its own, since a tap redraws a whole one."""

from bot.actions.proposal_view import proposal_message
from bot.actions.results import message_by_type, result_message
from bot.hyperactive.items.confirmation import IS_BACK, confirmation, preferences_confirmation
from bot.hyperactive.lists.selection_view import run_message
from bot.slack.blocks import context
from bot.slack.message import Message, notice
from bot.slack.text import escape_keeping_mentions
from cells.actions.replies import Ask, CardToTap, Changed, Outcome, Problem, Proposed, Remark, Undoable
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.people.preferences import Preferences
from cells.hyperactive.undo.taking_back import Undone


def part_messages(part: object) -> list[Message]:
    match part:
        case Changed():
            return _changed_messages(part)
        case Outcome():
            return [result_message(part.call, part.result)]
        case Proposed():
            return [proposal_message(part)]
        case Ask(text) | Remark(text):
            return [notice(escape_keeping_mentions(text))]
        case Problem():
            return [notice(f":warning: {escape_keeping_mentions(part.text)}")]
        case CardToTap():
            card, lead = (
                confirmation(part.card, expanded=True),
                "I've changed nothing: this takes your own tap.",
            )
            return [Message(card.text, [context(lead), *card.blocks])]
    return [message_by_type(part)]


def _changed_messages(changed: Changed) -> list[Message]:
    if changed.has_resumed and isinstance(resumed := changed.results[0], Preferences):
        return [preferences_confirmation(resumed, IS_BACK), *map(message_by_type, changed.results[1:])]
    receipts = [each for result in changed.results for each in _receipts_in(result)]
    if len(changed.results) == 1 or len(receipts) < 2:
        return [*map(message_by_type, changed.results)]
    others = [message_by_type(result) for result in changed.results if not _receipts_in(result)]
    return [run_message([receipt.entry for receipt in receipts], changed.run), *others]


def _receipts_in(result: Undoable) -> list[Receipt]:
    if isinstance(result, Undone):
        return [each.receipt for each in (result, *result.others) if each.receipt]
    return [result] if isinstance(result, Receipt) else []
