"""What a message from Slack holds: its text, blocks, tables and forwarded messages, as wire text."""

import html
import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

SlackObject: TypeAlias = Mapping[str, Any]

SLACK_ITSELF = frozenset({"USLACK", "USLACKBOT"})
"""Slack's own notices come from these users, with no `bot_id` or subtype."""
NO_PREVIEW = "[no preview available]"
COMPOSED_BLOCKS = ("rich_text", "table")

_FORWARD = re.compile(r"^Forwarded from .*:\n> ", re.MULTILINE)
MESSAGE_LINK = re.compile(r"https?://[^\s/]+/archives/[CDG]\w+/p\d{16}[^\s()]*")


def writer_of(message: SlackObject) -> str | None:
    """The id of the person who wrote it. None if an app or Slack itself did."""
    user: str | None = message.get("user")
    return None if message.get("bot_id") or user in SLACK_ITSELF else user


def wire_text(message: SlackObject) -> str:
    """Everything that a reader sees, except files, controls and previews of links."""
    attachments = [each for each in message.get("attachments") or [] if not _is_link_preview(each)]
    shown = _lines([_body(message), *map(_attachment, attachments)])
    return shown or _lines(each.get("fallback") for each in attachments if each.get("fallback") != NO_PREVIEW)


def before_forwards(text: str) -> str:
    """The writer's own part of a message's decoded words."""
    return _FORWARD.split(text, maxsplit=1)[0].strip()


def forwards_in(text: str) -> list[str]:
    """The words of each message that a message's decoded words forward."""
    quotes = (piece.split("\n> ") for piece in _FORWARD.split(text)[1:])
    return ["\n".join([*lines[:-1], lines[-1].partition("\n")[0]]) for lines in quotes]


def unwrapped(message: SlackObject) -> SlackObject:
    """The message that was forwarded, if that is all that `message` holds. Otherwise `message`."""
    match message.get("attachments"):
        case [only] if _is_forward(only) and not _body(message):
            return _original(only)
    return message


def files_of(message: SlackObject) -> list[SlackObject]:
    """Its own, and those of the messages that it forwards."""
    return [
        file for each in [message, *(message.get("attachments") or [])] for file in each.get("files") or []
    ]


def _body(message: SlackObject) -> str:
    """A person's `text` repeats their blocks, except the tables. An app's is often only its notification."""
    text, blocks = message.get("text") or "", message.get("blocks") or []
    if text and not message.get("bot_id") and all(each.get("type") in COMPOSED_BLOCKS for each in blocks):
        return _lines([text, *(_node(each) for each in blocks if each["type"] == "table")])
    return _node(blocks) or text


def _attachment(attachment: SlackObject) -> str:
    if _is_forward(attachment):
        writer = attachment.get("author_name") or attachment.get("author_subname") or "someone"
        lines = wire_text(_original(attachment)).splitlines() or ["(no words)"]
        return _lines([f"Forwarded from {_escaped(writer)}:", *(f"&gt; {line}" for line in lines)])
    fields = (
        ": ".join(filter(None, [each.get("title"), str(each.get("value") or "")]))
        for each in attachment.get("fields") or []
    )
    return _lines([attachment.get("pretext"), attachment.get("title"), _body(attachment), *fields])


def _is_forward(attachment: SlackObject) -> bool:
    """A pasted link to a message shows that message, just as forwarding does."""
    return bool(attachment.get("is_share") or attachment.get("is_msg_unfurl"))


def _is_link_preview(attachment: SlackObject) -> bool:
    return bool(attachment.get("from_url") or attachment.get("original_url")) and not _is_forward(attachment)


def _original(forward: SlackObject) -> SlackObject:
    copies = [each.get("message") or {} for each in forward.get("message_blocks") or []]
    blocks = [block for copy in copies for block in copy.get("blocks") or []]
    return {
        "user": forward.get("author_id"),
        "permalink": forward.get("from_url"),
        "text": forward.get("text"),
        "blocks": blocks or forward.get("blocks"),
        "attachments": [each for copy in [forward, *copies] for each in copy.get("attachments") or []],
    }


def _node(node: object) -> str:
    """The words of a block, of a part of one, or of a list of either."""
    match node:
        case str():
            return node
        case list():
            return _lines(map(_node, node))
        case {"type": "actions" | "button"}:
            return ""
        case {"type": "table", "rows": list(rows)}:
            return _lines("| " + " | ".join(map(_cell, row)) + " |" for row in rows)
        case {"type": "rich_text_list", "elements": list(items)}:
            return _lines(f"- {_node(item)}" for item in items)
        case {
            "type": "rich_text_section" | "rich_text_quote" | "rich_text_preformatted",
            "elements": list(run),
        }:
            return "".join(map(_node, run))
        case dict():
            parts = [node.get(key) for key in ("title", "text", "fields", "elements", "fallback")]
            return _inline(node) or _node(parts)
    return ""


def _inline(element: SlackObject) -> str:
    match element:
        case {"type": "text" | "raw_text" | "markdown", "text": str(text)}:
            return _escaped(text)
        case {"type": "raw_number", "value": value}:
            return _escaped(str(element.get("text") or value))
        case {"type": "link", "url": str(url)}:
            return f"<{_escaped(url)}|{_escaped(element.get('text') or '')}>"
        case {"type": "user", "user_id": user}:
            return f"<@{user}>"
        case {"type": "channel", "channel_id": channel}:
            return f"<#{channel}>"
        case {"type": "broadcast", "range": audience}:
            return f"<!{audience}>"
        case {"type": "emoji", "name": name}:
            return f":{name}:"
    return ""


def _cell(cell: object) -> str:
    return " ".join(_node(cell).split())


def _escaped(text: str) -> str:
    return html.escape(text, quote=False)


def _lines(parts: Iterable[str | None]) -> str:
    return "\n".join(filter(None, parts))
