"""A Slack canvas, which is downloaded as a fragment of HTML. Its headings, lists and checkboxes are kept."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import html

from cells.storm.documents.findings import STRUCK, Findings
from cells.storm.documents.tables import table

CHECKLIST = "7"
"""The `data-section-style` around a list of checkboxes."""
_LISTS = ("ul", "ol")


def read(data: bytes, findings: Findings) -> Iterator[str]:
    canvas = html.document_fromstring(data, html.HTMLParser(encoding="utf-8", remove_comments=True))
    for struck in list(canvas.iter("del", "s", "strike")):
        findings.leave_out(STRUCK)
        struck.drop_tree()
    for line_break in canvas.iter("br"):
        line_break.tail = f" {line_break.tail or ''}"
    findings.title = next(map(_words, canvas.iter("h1")), "")
    yield from _blocks(canvas.body)


def _blocks(parent: Any) -> Iterator[str]:
    for element in parent:
        if element.tag in _LISTS:
            yield "\n".join(_items(element, 0))
        elif element.tag == "table":
            yield table([_words(cell) for cell in row] for row in element.iter("tr"))
        elif element.tag in ("div", "blockquote") and len(element):
            yield from _blocks(element)
        elif words := _words(element):
            yield f"{'#' * int(element.tag[1])} {words}" if re.fullmatch(r"h[1-6]", element.tag) else words


def _items(listing: Any, depth: int) -> Iterator[str]:
    """A nested list stands either inside an item or beside it."""
    has_boxes = any(each.get("data-section-style") == CHECKLIST for each in listing.iterancestors())
    for item in list(listing):
        nested = [item] if item.tag in _LISTS else [each for each in item if each.tag in _LISTS]
        lines = [line for each in nested for line in _items(each, depth + 1)]
        for each in nested:
            each.drop_tree()
        if item.tag == "li":
            box = "[x] " if "checked" in item.classes else "[ ] " * has_boxes
            yield f"{'  ' * depth}- {box}{_words(item)}"
        yield from lines


def _words(element: Any) -> str:
    """A mention is written as in a message."""
    return re.sub(r"(?<![\w<])@([UW][A-Z0-9]{3,})\b", r"<@\1>", " ".join(element.text_content().split()))
