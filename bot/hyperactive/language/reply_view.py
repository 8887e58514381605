"""The reply to a person's own words."""

from bot.actions.reply_view import part_messages
from bot.hyperactive.items.confirmation import confirmation, preferences_confirmation
from bot.slack.message import Message, notice
from cells.actions.replies import Reply
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.language import Chat, Greeting, Help, Thanks
from cells.hyperactive.people.preferences import Preferences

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


def _messages(part: object) -> list[Message]:
    match part:
        case Receipt():
            return [confirmation(part, expanded=True)]
        case Preferences():
            return [preferences_confirmation(part, "Your hours. To change them, say “my hours are 8 to 4”.")]
        case Greeting() | Thanks() | Help() | Chat():
            return [notice(SET_REPLIES[type(part)])]
    return part_messages(part)
