"""The bot's connection to Slack: one session and one pace for all its calls."""

import aiohttp
from slack_sdk.webhook.async_client import AsyncWebhookClient

from bot.slack.api.client import PacedClient
from bot.slack.api.credentials import Credentials, Identity, proxy_for
from bot.slack.api.pacing import Pacer
from bot.slack.api.response_urls import send_response
from bot.slack.message import Message
from bot.slack.settings import SlackSettings

PATIENCE_SECONDS = 120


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
        """A private reply, or a new look for the tapped message."""
        webhook = AsyncWebhookClient(response_url, session=self.session, retry_handlers=[])
        webhook.proxy = self.client.proxy
        await send_response(webhook, message, replace=replace)

    async def aclose(self) -> None:
        await self.session.close()
