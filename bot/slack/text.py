"""Between Slack's wire text and plain text. What people and models write must stay text."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from bot.slack.content import wire_text
from cells.kit.token_text import without_tokens

ZERO_WIDTH_SPACE = "\u200b"

_BRACKETED = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_MENTION = re.compile(r"<@([UW][A-Z0-9]+)>")
_ESCAPED_REFERENCE = re.compile(r"&lt;(@[UW][A-Z0-9]+|#[CG][A-Z0-9]+)&gt;")
_SLACK_SYNTAX = re.compile(
    r"<(?=!(?:channel|here|everyone|group|subteam|date)\b|@[UW]|#[CG]|[a-z][\w+.-]*:[^\s<>|]*\|)"
    r"|@(?=(?:channel|here|everyone)\b)",
    re.IGNORECASE,
)
_UNFINISHED_TOKEN = re.compile(r"&\w*$|<[^<>]*$")


def decode(wire_text: str) -> str:
    """What the person typed. Links lose their brackets; people and channels stay as `<@U1>` and `<#C1>`."""
    text = without_tokens(_BRACKETED.sub(_decode_bracketed, wire_text))  # A pasted one is never stored.
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").replace("\0", "").strip()


def text_of(message: Mapping[str, Any]) -> str:
    """A message's words, decoded: its text or blocks, its tables, and any message that it forwards."""
    return decode(wire_text(message))


def _decode_bracketed(match: re.Match[str]) -> str:
    target, label = match.groups()
    if target[0] in "@#":
        return f"<{target}>"
    if target[0] == "!":
        return label or f"@{target[1:]}"
    if not label or label == target:
        return target.removeprefix("mailto:")
    return (
        label if target in (f"mailto:{label}", f"tel:{label}", f"http://{label}") else f"{label} ({target})"
    )


def whole_characters(text: str) -> str:
    """JSON can hold half of a surrogate pair, as of a cut emoji. UTF-8 can't, so it becomes U+FFFD."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def escape(text: str) -> str:
    """Any text, made safe for `mrkdwn` and for a message's fallback `text`."""
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def escape_keeping_mentions(text: str) -> str:
    """A person's own text: those whom they mentioned stay mentions. Never for a model's text in a channel."""
    return _ESCAPED_REFERENCE.sub(lambda found: f"<{found[1]}>", escape(text))


def defuse(text: str) -> str:
    """Breaks pings and labelled links where entities would show: in Markdown, labels and file titles."""
    return _SLACK_SYNTAX.sub(lambda found: found[0] + ZERO_WIDTH_SPACE, text)


def mentioned_user(text: str) -> str | None:
    """The user id, if decoded `text` is one mention."""
    match = _MENTION.fullmatch(text.strip())
    return match[1] if match else None


def clip(text: str, limit: int) -> str:
    """At most `limit` characters, cut neither inside an entity nor inside `<…>`."""
    if len(text) <= limit:
        return text
    kept = text[: limit - 1]
    return (_UNFINISHED_TOKEN.sub("", kept) or kept).rstrip() + "…"


def clip_bytes(text: str, limit: int) -> str:
    """As `clip`, for a limit that Slack counts in bytes of UTF-8."""
    encoded = text.encode(errors="replace")
    if len(encoded) <= limit:
        return text
    fitting = encoded[: limit - len("…".encode())].decode(errors="ignore")
    return clip(text, len(fitting))


def split_text(text: str, limit: int) -> list[str]:
    """Pieces of at most `limit` characters that join up to `text`, cut at a line or word if one is near."""
    pieces = []
    while len(text) > limit:
        window = _UNFINISHED_TOKEN.sub("", text[:limit]) or text[:limit]
        cut = window.rfind("\n", limit // 2) + 1 or window.rfind(" ", limit // 2) + 1 or len(window)
        pieces.append(text[:cut])
        text = text[cut:]
    return [*pieces, text] if text else pieces


def link(url: str, label: str) -> str:
    """A link of our own making, in `mrkdwn`."""
    return f"<{escape(url).replace('|', '%7C').replace(' ', '%20')}|{escape(label)}>"


def slack_time(instant: datetime, zone: ZoneInfo, template: str = "{date_short_pretty} at {time}") -> str:
    """An instant that Slack shows in the reader's zone; `zone` is for clients that can't."""
    return f"<!date^{int(instant.timestamp())}^{template}|{instant.astimezone(zone):%a %d %b %Y, %H:%M %Z}>"


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
