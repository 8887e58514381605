"""Bytes as text, and text as it can be stored and shown."""

import re

from cells.kit.errors import Refusal
from cells.storm.documents.findings import HIDDEN, STRUCK, Findings

_TERMINAL_COLOUR = re.compile(rb"\x1b\[[0-9;]*m")
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# PostgreSQL can't store NUL or half a surrogate pair, and a terminal obeys the other controls.
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_WITHIN_PARAGRAPH = r"(?:(?!\n\s*\n).){1,5000}?"
_MARKDOWN_UNSEEN = re.compile(
    rf"(?P<code>```.*?```|`[^`\n]+`)|(?P<comment><!--.{{0,5000}}?-->)"
    rf"|(?<!~)~~(?![~\s]){_WITHIN_PARAGRAPH}(?<![~\s])~~ ?|<(del|s|strike)>{_WITHIN_PARAGRAPH}</\3> ?",
    re.S,
)


def decode(data: bytes, charset: str | None = None) -> tuple[str, str]:
    """The text and, if its encoding was a guess, a sentence that says so."""
    import chardet

    data = _TERMINAL_COLOUR.sub(b"", data)
    era = chardet.EncodingEra.MODERN_WEB
    encoding = charset or chardet.detect(data, encoding_era=era, max_bytes=len(data))["encoding"]
    if encoding is None:
        raise Refusal(
            "It's a binary file, or text in an unknown encoding. "
            "Use PDF, Word, PowerPoint, Excel, CSV, HTML, RTF, e-mail, a transcript or UTF-8 text."
        )
    is_sure = charset or encoding.lower().startswith(("utf", "ascii"))
    guess = "" if is_sure else f"It isn't UTF-8, so its encoding was guessed: {encoding}."
    return data.decode(encoding, "replace").removeprefix("\ufeff"), guess


def printable(text: str) -> str:
    """With plain line ends, and no control characters."""
    return _UNPRINTABLE.sub("", _LINE_END.sub("\n", text)).strip()


def single_spaced(text: str) -> str:
    """Closes the gap where words were left out."""
    return re.sub("  +", " ", text)


def without_struck_markdown(text: str, findings: Findings) -> str:
    def shown(found: re.Match[str]) -> str:
        if not found["code"]:
            findings.leave_out(HIDDEN if found["comment"] else STRUCK)
        return found["code"] or ""

    return _MARKDOWN_UNSEEN.sub(shown, text)
