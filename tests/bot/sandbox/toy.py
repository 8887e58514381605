"""A small app's manifest and blocks, so that these tests stand apart from Cellbot's own."""

import pytest
from slack_sdk.errors import SlackApiError

SCOPES = (
    "app_mentions:read channels:history channels:join chat:write chat:write.public commands dnd:read "
    "files:read files:write im:history im:write users:read"
)


def manifest(without=None):
    events = ["app_home_opened", "app_mention", "dnd_updated_user", "message.im", "user_change"]
    return {
        "features": {
            "app_home": {"home_tab_enabled": True, "messages_tab_enabled": True},
            "bot_user": {"display_name": "Cellbot"},
            "shortcuts": [{"name": "Keep this", "type": "message", "callback_id": "keep"}],
            "slash_commands": [{"command": "/toy", "description": "Plays", "should_escape": True}],
        },
        "oauth_config": {"scopes": {"bot": [scope for scope in SCOPES.split() if scope != without]}},
        "settings": {"event_subscriptions": {"bot_events": events}, "interactivity": {"is_enabled": True}},
    }


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text, **more):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}, **more}


def button(label, action_id="go", **more):
    return {"type": "button", "text": plain(label), "action_id": action_id, **more}


def actions(*elements):
    return {"type": "actions", "elements": list(elements)}


def options(*labels):
    return [{"text": plain(label), "value": label.lower()} for label in labels]


def field(label, kind, optional=False, **more):
    element = {"type": kind, "action_id": "value", **more}
    return {
        "type": "input",
        "block_id": label,
        "label": plain(label),
        "element": element,
        "optional": optional,
    }


def modal(*blocks, title="Form"):
    return {
        "type": "modal",
        "callback_id": "form",
        "title": plain(title),
        "submit": plain("Save"),
        "blocks": list(blocks),
    }


async def error_of(call):
    with pytest.raises(SlackApiError) as caught:
        await call
    return caught.value.response["error"]
