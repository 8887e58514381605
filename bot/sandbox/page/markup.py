"""mrkdwn, Markdown and plain text as HTML. Every piece of HTML that the page inserts is made here."""

import re
from datetime import datetime
from html import escape
from typing import Any
from xml.sax.saxutils import unescape

from markdown_it import MarkdownIt
from rich.emoji import Emoji, NoEmoji

from bot.sandbox.directory import SandboxDirectory
from bot.sandbox.page.dates import format_date

_LITERAL = re.compile(
    r"\n?```\n?(?P<block>.+?)\n?```\n?"
    r"|`(?P<code>[^`\n]+)`"
    r"|<(?P<bracketed>[^<>\n]+)>"
    r"|(?P<bare>https?://[^\s<>]*[^\s<>.,;:!?)*_~]|(?<!\w)@(?:channel|here|everyone)\b)",
    re.DOTALL,
)
_STYLES = [
    (re.compile(rf"(?<![^\W_])(?<![{mark}])[{mark}](?=\S)([^{mark}\n]+)[{mark}](?![^\W_])"), tag)
    for mark, tag in (("*", "strong"), ("_", "em"), ("~", "del"))
]
_QUOTE = re.compile(r"(?:^&gt; ?.*\n?)+", re.MULTILINE)
_HELD = re.compile(r"\0(\d+)\0")
_EMOJI = re.compile(r":([a-z0-9_+-]+):")
_SAFE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
_BROADCASTS = ("!channel", "!here", "!everyone")


class Markup:
    """Draws text for a reader whose present time, in their own zone, is `now`."""

    def __init__(self, directory: SandboxDirectory, now: datetime) -> None:
        self._directory = directory
        self._now = now
        self._markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")

    def drawn(self, value: Any) -> Any:
        """A copy of some Block Kit in which each text object and markdown block also has `html`."""
        if isinstance(value, list):
            return [self.drawn(each) for each in value]
        if not isinstance(value, dict):
            return value
        match value:
            case {"type": "mrkdwn", "text": str(text)}:
                return value | {"html": self.mrkdwn(text, verbatim=value.get("verbatim", False))}
            case {"type": "markdown", "text": str(text)}:
                return value | {"html": self._markdown.render(text)}
            case {"type": "plain_text", "text": str(text)}:
                shown = _with_emoji(unescape(text)) if value.get("emoji", True) else unescape(text)
                return value | {"text": shown, "html": escape(shown)}
        return {name: self.drawn(each) for name, each in value.items()}

    def mrkdwn(self, text: str, *, verbatim: bool = False) -> str:
        # Code, links and mentions are set aside first, so that no style reaches into them.
        held: list[str] = []

        def hold(match: re.Match[str]) -> str:
            held.append(self._literal(match, verbatim))
            return f"\0{len(held) - 1}\0"

        html = _with_emoji(_text(_LITERAL.sub(hold, text.replace("\0", ""))))
        for pattern, tag in _STYLES:
            html = pattern.sub(rf"<{tag}>\1</{tag}>", html)
        html = _QUOTE.sub(_blockquote, html)
        return _HELD.sub(lambda match: held[int(match[1])], html)

    def _literal(self, match: re.Match[str], verbatim: bool) -> str:
        if match["block"]:
            return f"<pre>{_text(match['block'])}</pre>"
        if match["code"]:
            return f"<code>{_text(match['code'])}</code>"
        if match["bare"]:
            return _text(match[0]) if verbatim else self._bracketed(re.sub("^@", "!", match["bare"]))
        return self._bracketed(match["bracketed"])

    def _bracketed(self, inside: str) -> str:
        target, _, label = inside.partition("|")
        if target.startswith("@"):
            person = self._directory.people.get(target[1:])
            return _mention(f"@{person.name if person else 'unknown'}")
        if target.startswith("#"):
            channel = self._directory.channels.get(target[1:])
            return _mention(f"#{channel.name if channel else 'unknown'}")
        if target in _BROADCASTS:
            return _mention(f"@{target[1:]}", "mention broadcast")
        if target.startswith("!date^"):
            return _text(self._date(target) or label)
        if _SAFE_LINK.match(target):
            return f'<a href="{_text(target)}">{_with_emoji(_text(label)) or _text(target)}</a>'
        return _text(f"<{inside}>")

    def _date(self, token: str) -> str | None:
        try:
            _, timestamp, pattern = token.split("^")[:3]
            return format_date(int(timestamp), pattern, self._now)
        except (KeyError, ValueError, OverflowError, OSError):
            return None


def _text(slack_escaped: str) -> str:
    return escape(unescape(slack_escaped))


def _mention(name: str, classes: str = "mention") -> str:
    return f'<span class="{classes}">{escape(name)}</span>'


def _blockquote(match: re.Match[str]) -> str:
    lines = re.sub(r"^&gt; ?", "", match[0].removesuffix("\n"), flags=re.MULTILINE)
    return f"<blockquote>{lines}</blockquote>"


def _with_emoji(text: str) -> str:
    def glyph(match: re.Match[str]) -> str:
        # Slack says large_green_circle where Unicode says green_circle.
        for name in (match[1], match[1].removeprefix("large_")):
            try:
                return str(Emoji(name, variant="emoji"))
            except NoEmoji:
                continue
        return match[0]

    return _EMOJI.sub(glyph, text)
