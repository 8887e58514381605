"""The `rich_text` block that Slack's composer sends beside a person's `text`."""

import html
import re
from itertools import groupby

from bot.sandbox.wire import Json

_STYLES = {"*": "bold", "_": "italic", "~": "strike", "`": "code"}
_INLINE = re.compile(
    r"<(?P<target>[^<>|]+)(?:\|(?P<label>[^<>]*))?>"
    r"|(?<!\w)(?P<mark>[*_~`])(?P<styled>[^\s<>*_~`][^\n<>*_~`]*)(?P=mark)(?!\w)"
    r"|(?<!\w):(?P<emoji>[a-z+][\w+-]*):"
)
_QUOTE, _BULLET = "&gt; ", "• "


def blocks_for(wire_text: str) -> list[Json]:
    parts: list[Json] = []
    for number, piece in enumerate(wire_text.split("```")):
        if number % 2:
            parts.append({"type": "rich_text_preformatted", "elements": _text(piece)})
        elif piece.strip():
            parts += [_paragraph(lead, list(lines)) for lead, lines in groupby(piece.split("\n"), _lead)]
    return [{"type": "rich_text", "block_id": "typed", "elements": parts}] if parts else []


def _lead(line: str) -> str:
    return next((lead for lead in (_QUOTE, _BULLET) if line.startswith(lead)), "")


def _paragraph(lead: str, lines: list[str]) -> Json:
    lines = [line.removeprefix(lead) for line in lines]
    if lead == _BULLET:
        items = [_paragraph("", [line]) for line in lines]
        return {"type": "rich_text_list", "style": "bullet", "indent": 0, "elements": items}
    return {"type": "rich_text_quote" if lead else "rich_text_section", "elements": _run("\n".join(lines))}


def _run(text: str) -> list[Json]:
    elements, start = [], 0
    for found in _INLINE.finditer(text):
        elements += [*_text(text[start : found.start()]), _element(found)]
        start = found.end()
    return elements + _text(text[start:])


def _element(found: re.Match[str]) -> Json:
    if found["emoji"]:
        return {"type": "emoji", "name": found["emoji"]}
    if found["styled"]:
        return _text(found["styled"])[0] | {"style": {_STYLES[found["mark"]]: True}}
    target = found["target"]
    match target[0]:
        case "@":
            return {"type": "user", "user_id": target[1:]}
        case "#":
            return {"type": "channel", "channel_id": target[1:]}
        case "!":
            return {"type": "broadcast", "range": target[1:]}
    label = {"text": html.unescape(found["label"])} if found["label"] else {}
    return {"type": "link", "url": html.unescape(target), **label}


def _text(escaped: str) -> list[Json]:
    return [{"type": "text", "text": html.unescape(escaped)}] if escaped else []
