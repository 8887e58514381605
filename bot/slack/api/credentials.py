"""Where Slack is, the keys to it, and who the bot is there."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit
from urllib.request import proxy_bypass

from slack_sdk.proxy_env_variable_loader import load_http_proxy_from_env

API_URL = "https://slack.com/api/"
LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True, slots=True)
class Credentials:
    bot_token: str = field(repr=False)
    app_token: str | None = field(default=None, repr=False)
    signing_secret: str | None = field(default=None, repr=False)
    api_url: str = API_URL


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


def proxy_for(url: str) -> str | None:
    """slack-sdk takes its proxy from the environment, but ignores NO_PROXY and uses it for loopback too."""
    host = urlsplit(url).hostname or ""
    return None if host in LOOPBACK or proxy_bypass(host) else load_http_proxy_from_env()
