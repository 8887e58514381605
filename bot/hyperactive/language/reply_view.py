"""The reply to a person's own words."""

from bot.actions.reply_view import part_messages
from bot.actions.results import UPLOADS, deliver_result
from bot.hyperactive.items.confirmation import confirmation, preferences_confirmation
from bot.services import Services
from bot.slack.message import Message, notice
from bot.welcome.help_view import first_page
from cells.actions.language.phrases import Phrase
from cells.actions.replies import Outcome, Reply
from cells.hyperactive.items.entries import Receipt
from cells.hyperactive.people.preferences import Preferences
from cells.kit.actor import Actor
from cells.kit.chat_models import ChatModels

GREETING = (
    "Hi! Tell me what you've promised, decided or are working towards, and I'll keep track of it. "
    "Try “remind me to send Sam the deck Friday”, or say “help”."
)
NEEDS_A_MODEL = (
    "I didn't find anything to do with your list in that, and I can't chat until whoever runs Cellbot here "
    "connects a chat model. To have me keep it, start with “remind me”. Say “help” to see what else I can do."
)
SET_REPLIES = {
    Phrase.GREETING: GREETING,
    Phrase.THANKS: "👍",
    Phrase.CHAT: NEEDS_A_MODEL,
    Phrase.FOREIGN: "I only read English, so I've done nothing. `/hyperactive promise` takes any language.",
    Phrase.TOO_LONG: (
        "That is too long for me to read as one request, so I've done nothing. Say it in a sentence or two, "
        "or start with “remind me to”."
    ),
    Phrase.NO_READER: (
        "I can't read sentences just now, because my reader didn't load. `/hyperactive help` lists the "
        "commands, which still work."
    ),
}


def reply_messages(reply: Reply, models: ChatModels) -> list[Message]:
    """Without the parts that `upload_messages` gives."""
    return [message for part in reply if not _is_an_upload(part) for message in _messages(part, models)]


async def upload_messages(services: Services, actor: Actor, reply: Reply) -> list[Message]:
    """Sends the reply's files, for which no transaction may wait."""
    uploads = [part for part in reply if isinstance(part, Outcome) and _is_an_upload(part)]
    return [await deliver_result(services, actor, part.call, part.result) for part in uploads]


def _is_an_upload(part: object) -> bool:
    return isinstance(part, Outcome) and part.call.action in UPLOADS


def _messages(part: object, models: ChatModels) -> list[Message]:
    match part:
        case Receipt():
            return [confirmation(part, expanded=True)]
        case Preferences():
            return [preferences_confirmation(part, "Your hours. To change them, say “my hours are 8 to 4”.")]
        case Phrase.HELP:
            return [first_page(models)]
        case Phrase():
            return [notice(SET_REPLIES[part])]
    return part_messages(part)
