"""Slack's Web API: paced, with one kind of error, and never sending a request twice behind our back."""

from bot.slack.api.client import PacedClient
from bot.slack.api.credentials import API_URL, Credentials, Identity, proxy_for
from bot.slack.api.errors import (
    MAY_HAVE_WORKED,
    MISSING_SCOPE,
    NO_CONNECTION,
    NO_REPLY,
    THROTTLED,
    TOKEN_REFUSED,
    UNKNOWN_METHOD,
    SlackError,
    how_to_add_scopes,
)
from bot.slack.api.slack import Slack

__all__ = [
    "API_URL",
    "MAY_HAVE_WORKED",
    "MISSING_SCOPE",
    "NO_CONNECTION",
    "NO_REPLY",
    "THROTTLED",
    "TOKEN_REFUSED",
    "UNKNOWN_METHOD",
    "Credentials",
    "Identity",
    "PacedClient",
    "Slack",
    "SlackError",
    "how_to_add_scopes",
    "proxy_for",
]
