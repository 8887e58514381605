"""The one error that a call to Slack raises."""

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from cells.kit.remedies import remedy

THROTTLED = "ratelimited"
NO_CONNECTION = "no_connection"
NO_REPLY = "no_reply"
UNKNOWN_METHOD = "unknown_method"
MISSING_SCOPE = "missing_scope"
MAY_HAVE_WORKED = frozenset(
    {NO_REPLY, "internal_error", "fatal_error", "service_unavailable", "request_timeout"}
)
TOKEN_REFUSED = frozenset(
    {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
)


def how_to_add_scopes() -> str:
    return remedy(
        "To add scopes, paste the output of `cellbot manifest` under App Manifest, reinstall the app, "
        "and restart the bot.",
        "Whoever runs Cellbot can add what is missing.",
    )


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
        return how_to_add_scopes() if self.code == MISSING_SCOPE else "Please try again."

    @property
    def may_have_worked(self) -> bool:
        return self.code in MAY_HAVE_WORKED


def as_slack_error(failure: Exception) -> SlackError:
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
