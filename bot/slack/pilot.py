"""Turns away the people whom `allowed_people` does not name. Nothing that they send is stored."""

import logging
from typing import Any

from bot.services import Services
from bot.slack.api import SlackError
from bot.slack.content import writer_of
from bot.slack.directory import NOT_IN_PILOT
from bot.slack.message import notice
from bot.slack.requests import Payload

log = logging.getLogger(__name__)

FROM_A_PERSON = ("message", "app_mention", "app_home_opened")


def turn_away(services: Services, event: Payload) -> bool:
    """True if no feature may see the event. A person who addressed the bot is told why."""
    writer = writer_of(event) if event["type"] in FROM_A_PERSON else None
    if writer in (None, services.slack.identity.user_id) or services.directory.admits(event["user"]):
        return False
    services.background.spawn(_tell(services, event))
    return True


async def show_in_home(services: Services, user_id: str) -> None:
    view = {"type": "home", "blocks": notice(NOT_IN_PILOT).blocks}
    await services.slack.hurried.views_publish(user_id=user_id, view=view)


async def _tell(services: Services, event: Payload) -> None:
    """Not through the outbox, which would keep a row about them. Their next try gets the same answer."""
    client, content = services.slack.hurried, notice(NOT_IN_PILOT).arguments()
    place: dict[str, Any] = {"channel": event.get("channel"), "thread_ts": event.get("thread_ts")}
    try:
        if event.get("tab") == "home":
            await show_in_home(services, event["user"])
        elif event["type"] == "app_mention":
            await client.chat_postEphemeral(user=event["user"], **place, **content)
        elif event.get("channel_type") == "im":
            await client.chat_postMessage(**place, **content)
    except SlackError as error:
        log.warning("Could not tell a person of the pilot", extra={"error": error.code})
