"""The app as the workspace knows it: what its manifest asks for, and its credentials."""

import secrets

from bot.sandbox.wire import ApiError, Json

_EVENT_SCOPES = {
    "app_mention": "app_mentions:read",
    "dnd_updated_user": "dnd:read",
    "message.channels": "channels:history",
    "message.groups": "groups:history",
    "message.im": "im:history",
    "message.mpim": "mpim:history",
    "reaction_added": "reactions:read",
    "reaction_removed": "reactions:read",
    "user_change": "users:read",
}


class InstalledApp:
    def __init__(self, manifest: Json) -> None:
        features = manifest.get("features", {})
        settings = manifest.get("settings", {})
        home = features.get("app_home", {})
        self.name: str = features.get("bot_user", {}).get("display_name", "Bot")
        self.scopes: list[str] = list(manifest.get("oauth_config", {}).get("scopes", {}).get("bot", []))
        self.events: list[str] = settings.get("event_subscriptions", {}).get("bot_events", [])
        self.commands: dict[str, Json] = {
            each["command"]: each for each in features.get("slash_commands", [])
        }
        self.shortcuts: dict[str, Json] = {
            each["name"]: each for each in features.get("shortcuts", []) if each["type"] == "message"
        }
        self.is_interactive: bool = settings.get("interactivity", {}).get("is_enabled", False)
        self.has_home: bool = home.get("home_tab_enabled", False)
        self.takes_messages: bool = home.get("messages_tab_enabled", False) and not home.get(
            "messages_tab_read_only_enabled", False
        )
        self.bot_token = f"xoxb-sandbox-{secrets.token_hex(12)}"
        self.app_token = f"xapp-sandbox-{secrets.token_hex(12)}"
        self.signing_secret = secrets.token_hex(16)
        self.is_revoked = False
        """While it is set, the bot token is refused. The sockets stay open."""

    def require(self, scope: str) -> None:
        if scope not in self.scopes:
            provided = ",".join(self.scopes)
            raise ApiError("missing_scope", f"the manifest lacks {scope}", needed=scope, provided=provided)

    def hears(self, subscription: str) -> bool:
        scope = _EVENT_SCOPES.get(subscription)
        return subscription in self.events and (scope is None or scope in self.scopes)
