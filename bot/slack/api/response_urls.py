"""Answers through the `response_url` of a command or tap."""

import logging
from typing import Any

import aiohttp
from slack_sdk.webhook.async_client import AsyncWebhookClient
from tenacity import RetryCallState, retry, retry_if_exception_type, stop_after_attempt

from bot.slack.api.errors import NO_REPLY, SlackError
from bot.slack.message import BLOCKS_REFUSED, PLAIN_POST_LIMIT, Message

log = logging.getLogger(__name__)

TRIES = 3


class _MayPass(SlackError):
    """The network failed, or Slack was busy or down."""


async def send_response(webhook: AsyncWebhookClient, message: Message, *, replace: bool) -> None:
    manner: dict[str, Any] = {"replace_original": replace, "unfurl_links": False, "unfurl_media": False}
    manner |= {} if replace else {"response_type": "ephemeral"}
    try:
        await _send(webhook, message.arguments() | manner)
    except SlackError as error:
        if not (message.blocks and any(refusal in error.code for refusal in BLOCKS_REFUSED)):
            raise
        log.error("Slack refused a reply's blocks; it goes as plain text")
        await _send(webhook, message.plain_arguments(PLAIN_POST_LIMIT) | manner)


def _pause(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    return (isinstance(error, SlackError) and error.retry_after) or state.attempt_number - 1


@retry(retry=retry_if_exception_type(_MayPass), stop=stop_after_attempt(TRIES), wait=_pause, reraise=True)
async def _send(webhook: AsyncWebhookClient, body: dict[str, Any]) -> None:
    """A double does no harm here, unlike a post's."""
    try:
        reply = await webhook.send_dict(body)
    except (aiohttp.ClientError, TimeoutError) as error:
        raise _MayPass(NO_REPLY) from error
    code = (reply.body or NO_REPLY)[:80]
    if reply.status_code == 429 or reply.status_code >= 500:
        raise _MayPass(code, float(reply.headers.get("Retry-After", 0)))
    if reply.status_code != 200 or '"ok":false' in (reply.body or "").replace(" ", ""):
        raise SlackError(code)
