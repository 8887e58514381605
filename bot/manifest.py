"""The Slack app manifest."""

import json
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

import yaml

from cells.kit.errors import Refusal

EVENTS_PATH = "/slack/events"
READING_SCOPES = frozenset(
    {
        "channels:history",
        "channels:read",
        "files:read",
        "groups:history",
        "groups:read",
        "mpim:history",
        "mpim:read",
        "reactions:read",
    }
)
"""Those that read channels or files."""
OPTIONAL_SCOPES = READING_SCOPES | {"reactions:write", "usergroups:read"}
"""The bot runs without any of them."""
READING_EVENTS = frozenset({"message.channels", "message.groups", "message.mpim", "reaction_added"})
VERIFY_URL = (
    "Slack sends no events until it has verified the address. Once `cellbot run --http` is running, "
    "open Event Subscriptions in the app's settings, press Retry beside the Request URL, and save."
)


def load_manifest(public_url: str | None = None, *, minimal: bool = False) -> dict[str, Any]:
    """The manifest for Socket Mode or, given the bot's public address, for HTTP."""
    in_checkout = Path(__file__).parents[1] / "manifest.yml"
    in_wheel = Path(__file__).with_name("manifest.yml")
    manifest: dict[str, Any] = yaml.safe_load((in_wheel if in_wheel.exists() else in_checkout).read_bytes())
    if minimal:
        _leave_out_optional(manifest)
    if public_url is not None:
        _point_at(manifest, _events_url(public_url))
    return manifest


def create_app_link(manifest: dict[str, Any]) -> str:
    compact = json.dumps(manifest, separators=(",", ":"))
    return f"https://api.slack.com/apps?new_app=1&manifest_json={quote(compact, safe='')}"


def _leave_out_optional(manifest: dict[str, Any]) -> None:
    scopes, events = manifest["oauth_config"]["scopes"], manifest["settings"]["event_subscriptions"]
    scopes["bot"] = [scope for scope in scopes["bot"] if scope not in OPTIONAL_SCOPES]
    events["bot_events"] = [event for event in events["bot_events"] if event not in READING_EVENTS]


def _events_url(public_url: str) -> str:
    parts = urlsplit(public_url)
    if parts.scheme != "https" or not parts.netloc:
        raise Refusal(f"Slack needs an address that starts with https://, and “{public_url}” doesn't.")
    return public_url.rstrip("/").removesuffix(EVENTS_PATH) + EVENTS_PATH


def _point_at(manifest: dict[str, Any], events_url: str) -> None:
    settings = manifest["settings"]
    settings["socket_mode_enabled"] = False
    settings["event_subscriptions"]["request_url"] = events_url
    settings["interactivity"]["request_url"] = events_url
    for command in manifest["features"]["slash_commands"]:
        command["url"] = events_url
