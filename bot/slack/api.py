"""Slack's Web API: paced, with one kind of error, and never sending a request twice behind our back."""

import asyncio
import logging
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.proxy_env_variable_loader import load_http_proxy_from_env
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse
from slack_sdk.webhook.async_client import AsyncWebhookClient

from bot.slack.message import BLOCKS_REFUSED, PLAIN_POST_LIMIT, Message
from bot.slack.pacing import Pacer
from bot.slack.payloads import with_whole_characters
from bot.slack.settings import SlackSettings

log = logging.getLogger(__name__)

API_URL = "https://slack.com/api/"
THROTTLED = "ratelimited"
NO_CONNECTION = "no_connection"
NO_REPLY = "no_reply"
UNKNOWN_METHOD = "unknown_method"
MISSING_SCOPE = "missing_scope"
HOW_TO_ADD_SCOPES = (
    "Whoever runs Cellbot can paste the output of `cellbot manifest` under App Manifest, reinstall the app, "
    "and restart the bot."
)
MAY_HAVE_WORKED = frozenset(
    {NO_REPLY, "internal_error", "fatal_error", "service_unavailable", "request_timeout"}
)
TOKEN_REFUSED = frozenset(
    {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
)
PATIENCE_SECONDS = 120
RESPONSE_TRIES = 3
LOOPBACK = ("localhost", "127.0.0.1", "::1")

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
}


@dataclass(frozen=True, slots=True)
class Credentials:
    bot_token: str = field(repr=False)
    app_token: str | None = field(default=None, repr=False)
    signing_secret: str | None = field(default=None, repr=False)
    api_url: str = API_URL


def proxy_for(url: str) -> str | None:
    """slack-sdk takes its proxy from the environment, but ignores NO_PROXY and uses it for loopback too."""
    host = urlsplit(url).hostname or ""
    return None if host in LOOPBACK or proxy_bypass(host) else load_http_proxy_from_env()


class SlackError(Exception):
    """A failed call. `code` is Slack's error, or one of ours for a failure on the way."""

    def __init__(self, code: str, retry_after: float = 0, needed: str = "") -> None:
        super().__init__(code)
        self.code = code
        self.retry_after = retry_after
        self.needed = needed
        """The scope that the app lacks or, with commas, those of which it lacks one."""

    @property
    def cause(self) -> str:
        """For a person, inside a sentence."""
        return (
            f"this Slack app lacks the scope {self.needed.replace(',', ' or ')}" if self.needed else self.code
        )

    @property
    def advice(self) -> str:
        return HOW_TO_ADD_SCOPES if self.code == MISSING_SCOPE else "Please try again."

    @property
    def may_have_worked(self) -> bool:
        return self.code in MAY_HAVE_WORKED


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
            if wait := self._pacer.reserve(api_method, channel):
                await asyncio.sleep(wait)
            try:
                return _with_result(api_method, await super().api_call(api_method, **arguments))
            except (SlackApiError, aiohttp.ClientError, TimeoutError) as failure:
                error = _as_slack_error(failure)
            if error.code != THROTTLED:
                raise error
            log.warning(
                "Slack asked us to slow down", extra={"method": api_method, "seconds": error.retry_after}
            )
            self._pacer.pause(api_method, error.retry_after)
        raise SlackError(THROTTLED, wait)


def _with_result(method: str, reply: AsyncSlackResponse) -> AsyncSlackResponse:
    if method in RESULT_KEYS and reply.get(RESULT_KEYS[method]) is None:
        raise SlackError(UNKNOWN_METHOD)
    if isinstance(reply.data, dict):
        reply.data = with_whole_characters(reply.data)
    return reply


def _as_slack_error(failure: Exception) -> SlackError:
    if isinstance(failure, aiohttp.ClientConnectorError):
        return SlackError(NO_CONNECTION)
    if not isinstance(failure, SlackApiError) or not isinstance(failure.response, AsyncSlackResponse):
        return SlackError(NO_REPLY)
    response = failure.response
    code = response.data.get("error") if isinstance(response.data, dict) else None
    if response.status_code == 429 or code in (THROTTLED, "rate_limited"):
        return SlackError(THROTTLED, float(response.headers.get("Retry-After", 1)))
    if code == MISSING_SCOPE:
        return SlackError(code, needed=response.get("needed") or "")
    if response.status_code == 404 and not code:
        return SlackError(UNKNOWN_METHOD)
    return SlackError(NO_REPLY if response.status_code >= 500 or not code else code)


@dataclass(frozen=True, slots=True)
class Identity:
    team_id: str
    user_id: str
    """The bot's own user."""
    bot_id: str | None
    enterprise_id: str | None
    scopes: frozenset[str]

    def lacks(self, *scopes: str) -> list[str]:
        """Those that were not granted. None of them, if Slack didn't say which were."""
        return sorted(set(scopes) - self.scopes) if self.scopes else []


class Slack:
    """`client` is for most calls. `hurried` gives up on a long wait, for callers with a deadline."""

    identity: Identity

    def __init__(self, credentials: Credentials, settings: SlackSettings) -> None:
        self.credentials = credentials
        self.pacer = Pacer(settings)
        self.session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=settings.timeout_seconds),
            proxy=proxy_for(credentials.api_url),
        )
        self.client = PacedClient(credentials, self.session, self.pacer, PATIENCE_SECONDS)
        self.hurried = PacedClient(credentials, self.session, self.pacer, settings.timeout_seconds / 4)

    async def sign_in(self) -> Identity:
        reply = await self.client.auth_test()
        scopes = frozenset(filter(None, map(str.strip, reply.headers.get("x-oauth-scopes", "").split(","))))
        self.identity = Identity(
            reply["team_id"], reply["user_id"], reply.get("bot_id"), reply.get("enterprise_id"), scopes
        )
        return self.identity

    async def respond(self, response_url: str, message: Message, *, replace: bool = False) -> None:
        """A private reply, or a new look for the tapped message. A double does no harm, so it retries."""
        webhook = AsyncWebhookClient(response_url, session=self.session, retry_handlers=[])
        webhook.proxy = self.client.proxy
        manner = {"replace_original": replace, "unfurl_links": False, "unfurl_media": False}
        audience = {} if replace else {"response_type": "ephemeral"}
        content = message.arguments()
        code = NO_REPLY
        for attempt in range(RESPONSE_TRIES):
            try:
                reply = await webhook.send_dict(content | manner | audience)
            except (aiohttp.ClientError, TimeoutError):
                await asyncio.sleep(attempt)
                continue
            if reply.status_code == 200 and '"ok":false' not in (reply.body or "").replace(" ", ""):
                return
            code = (reply.body or NO_REPLY)[:80]
            if any(refusal in code for refusal in BLOCKS_REFUSED) and content["blocks"]:
                log.error("Slack refused a reply's blocks; it goes as plain text")
                content = message.plain_arguments(PLAIN_POST_LIMIT)
            elif reply.status_code == 429 or reply.status_code >= 500:
                await asyncio.sleep(float(reply.headers.get("Retry-After", attempt)))
            else:
                break
        raise SlackError(code)

    async def aclose(self) -> None:
        await self.session.close()
