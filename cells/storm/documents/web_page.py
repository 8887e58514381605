"""An HTML page, or the HTML of an e-mail."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree, html

from cells.kit.errors import Refusal
from cells.storm.documents.findings import Findings
from cells.storm.documents.page_styles import remove_unseen

_INLINE = ("sup", "sub", "b", "i", "u", "em", "strong", "ins", "mark", "font")
_BLOCKS = ("p", "div", "blockquote", "table", "ul", "ol", "pre", "hr", "h1", "h2", "h3", "h4", "h5", "h6")


def read(data: bytes, findings: Findings) -> Iterator[str]:
    """The main text, without menus and footers."""
    from trafilatura import extract

    page = _seen(data, findings)
    findings.title = page.findtext(".//title") or ""
    if not (text := extract(page, favor_recall=True)):
        raise Refusal("The page has no readable text. It may need JavaScript or a sign-in.")
    yield text


def whole_text(markup: str, findings: Findings) -> str:
    """All that is shown. An e-mail has no menus, and its every line may matter."""
    page = _seen(markup.encode(), findings)
    for element in list(page.iter("head", "script", "style", "title")):
        element.drop_tree()
    for element in page.iter():
        if element.tag != "pre":
            element.text = re.sub(r"\s+", " ", element.text or "")
        element.tail = re.sub(r"\s+", " ", element.tail or "")
        if element.tag in ("td", "th") and element.getnext() is not None:
            element.tail = " | "
        elif element.tag in ("br", "tr", "li", *_BLOCKS):
            gap = "\n\n" if element.tag in _BLOCKS else "\n"
            element.text = gap + "- " * (element.tag == "li") + element.text
            element.tail = gap * (element.tag in _BLOCKS) + element.tail
    lines = (" ".join(line.split()) for line in page.text_content().splitlines())
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _seen(markup: bytes, findings: Findings) -> Any:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    page = html.document_fromstring(markup + b"<html></html>", parser)  # lxml refuses an empty one.
    remove_unseen(page, findings)
    for power in page.iter("sup"):
        if (power.text or "").lstrip("-−").isdigit():
            power.text = f"^{power.text}"  # 10² is not 102.
    etree.strip_tags(page, *_INLINE)  # On a short page, trafilatura would give each a line of its own.
    return page
