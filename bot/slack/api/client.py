"""The client for Slack's methods."""

import asyncio
import logging
from typing import Any

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.background import is_background_work
from bot.slack.api.credentials import Credentials, proxy_for
from bot.slack.api.errors import THROTTLED, UNKNOWN_METHOD, SlackError, as_slack_error
from bot.slack.api.pacing import Pacer
from bot.slack.payloads import with_whole_characters

log = logging.getLogger(__name__)

# A stand-in for Slack may answer a bare `ok` to a method that it lacks.
RESULT_KEYS = {
    "apps.connections.open": "url",
    "chat.getPermalink": "permalink",
    "chat.startStream": "ts",
    "conversations.history": "messages",
    "conversations.info": "channel",
    "conversations.members": "members",
    "conversations.open": "channel",
    "conversations.replies": "messages",
    "dnd.teamInfo": "users",
    "files.getUploadURLExternal": "upload_url",
    "files.info": "file",
    "users.conversations": "channels",
    "users.info": "user",
    "users.list": "members",
}


class PacedClient(AsyncWebClient):
    """slack-sdk's client. Every method waits its turn, for at most `patience`, and raises `SlackError`."""

    def __init__(
        self, credentials: Credentials, session: aiohttp.ClientSession, pacer: Pacer, patience: float
    ) -> None:
        # The default handler sends a request again after a dropped connection, which can double a message.
        super().__init__(credentials.bot_token, credentials.api_url, session=session, retry_handlers=[])
        self.proxy = proxy_for(credentials.api_url)
        self._pacer = pacer
        self._patience = patience

    async def api_call(self, api_method: str, **arguments: Any) -> AsyncSlackResponse:
        channel = (arguments.get("json") or {}).get("channel")
        loop = asyncio.get_running_loop()
        give_up_at = loop.time() + self._patience
        while (wait := self._pacer.wait(api_method, channel)) <= give_up_at - loop.time():
            if is_background_work():
                await self._wait_for_spare_turn(api_method, give_up_at)
            if wait := self._pacer.reserve(api_method, channel):
                await asyncio.sleep(wait)
            try:
                return _with_result(api_method, await super().api_call(api_method, **arguments))
            except (SlackApiError, aiohttp.ClientError, TimeoutError) as failure:
                error = as_slack_error(failure)
            if error.code != THROTTLED:
                raise error
            log.warning(
                "Slack asked us to slow down", extra={"method": api_method, "seconds": error.retry_after}
            )
            self._pacer.pause(api_method, error.retry_after)
        raise SlackError(THROTTLED, wait)

    async def _wait_for_spare_turn(self, method: str, give_up_at: float) -> None:
        try:
            async with asyncio.timeout_at(give_up_at):
                await self._pacer.until_spare(method)
        except TimeoutError:
            raise SlackError(THROTTLED, self._patience) from None


def _with_result(method: str, reply: AsyncSlackResponse) -> AsyncSlackResponse:
    if method in RESULT_KEYS and reply.get(RESULT_KEYS[method]) is None:
        raise SlackError(UNKNOWN_METHOD)
    if isinstance(reply.data, dict):
        reply.data = with_whole_characters(reply.data)
    return reply
