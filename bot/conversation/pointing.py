"""Showing in a channel that a message was answered in its writer's DM, with a reaction where one can be."""

from bot.conversation.answers import queue_here, was_tapped
from bot.conversation.tools.calls import SENT_PRIVATELY
from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.message import notice
from storage.tables.conversation import Turn

SEE_YOUR_DM = notice(f"{SENT_PRIVATELY}.")
REACTION = "incoming_envelope"


def may_react(services: Services, turn: Turn) -> bool:
    """If not, the turn's own transaction posts `SEE_YOUR_DM`."""
    return not (turn.is_dm or was_tapped(turn)) and "reactions:write" in services.slack.identity.scopes


async def point_to_dm(services: Services, turn: Turn) -> None:
    if not may_react(services, turn):
        return
    try:
        await services.slack.hurried.reactions_add(channel=turn.channel, timestamp=turn.key, name=REACTION)
    except SlackError as error:
        if error.code not in ("already_reacted", "message_not_found"):
            await services.database.write(queue_here, turn, SEE_YOUR_DM)
