"""From a file's or a page's bytes to a source."""

import asyncio
import json
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from charset_normalizer import from_bytes

from cells.kit.errors import Refusal
from cells.storm.sources.given import Source, refuse_too_large

_EXTRACTOR = Path(__file__).with_name("extractor.py")
_OFFICE_EXTRACTOR = Path(__file__).with_name("office_extractor.py")
_OFFICE_STARTS = {b"PK\x03\x04": "zip", b"\xd0\xcf\x11\xe0": "old-office"}
_CSV_TYPES = ("text/csv", "text/tab-separated-values")
_MAX_TITLE = 150
# One for each script: among the many Latin code pages, a guess from a short text is often wrong.
_TEXT_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp1251", "cp932", "cp949", "gb18030", "big5"]
_PDF_START = re.compile(rb"^(?:\xef\xbb\xbf)?\s*%PDF-")
_HTML_START = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.I)
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# PostgreSQL can't store NUL or half a surrogate pair, and a terminal obeys the other controls.
_UNPRINTABLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")


@dataclass(frozen=True)
class Document:
    name: str
    data: bytes = field(repr=False)
    media_type: str = ""
    charset: str | None = None

    def is_labelled(self, media_types: tuple[str, ...], suffixes: tuple[str, ...]) -> bool:
        if self.media_type in ("", "application/octet-stream"):
            return self.name.lower().endswith(suffixes)
        return self.media_type in media_types


async def read_document(document: Document, origin: str) -> Source:
    """Raises a Refusal that names why there is no text to be had."""
    refuse_too_large(len(document.data))
    if not document.data:
        raise Refusal("It's empty.")
    labelled_pdf = document.is_labelled(("application/pdf",), (".pdf",))
    if office := _OFFICE_STARTS.get(document.data[:4]):
        title, text = await _extract(office, document.data)
    elif labelled_pdf or _PDF_START.match(document.data):
        title, text = await _extract("pdf", document.data)
    else:
        labelled_html = document.is_labelled(("text/html", "application/xhtml+xml"), (".html", ".htm"))
        title, text = "", await asyncio.to_thread(_decode, document, labelled_html)
        if labelled_html or _HTML_START.match(text):
            title, text = await _extract("html", text.encode())
        elif document.media_type in _CSV_TYPES or document.name.lower().endswith((".csv", ".tsv")):
            title, text = await _extract("csv", text.encode())
    return await asyncio.to_thread(tidy, Source(title, origin, text))


def tidy(source: Source) -> Source:
    """The source with plain line ends and a one-line title, fit to store and to show."""
    text = _UNPRINTABLE.sub("", _LINE_END.sub("\n", source.text)).strip()
    if not text:
        raise Refusal("It's empty.")
    refuse_too_large(len(text))
    origin = _one_line(source.origin)
    return Source((_one_line(source.title) or origin)[:_MAX_TITLE], origin, text)


def _one_line(text: str) -> str:
    return _UNPRINTABLE.sub("", " ".join(text.split()))


def _decode(document: Document, names_own_encoding: bool) -> str:
    if not document.charset and b"\0" not in document.data:
        with suppress(UnicodeDecodeError):  # A guess takes UTF-8 with emoji for Cyrillic.
            return document.data.decode("utf-8-sig")
    usual = None if names_own_encoding else _TEXT_ENCODINGS
    text = from_bytes(
        document.data, cp_isolation=[document.charset] if document.charset else usual, threshold=0.5
    ).best()
    if text is None or "\0" in str(text):
        raise Refusal(
            "It's a binary file, or text in an unknown encoding. "
            "Use PDF, Word, PowerPoint, Excel, CSV, HTML, Markdown or UTF-8 text."
        )
    return str(text)


async def _extract(kind: str, data: bytes) -> tuple[str, str]:
    """Title and text, from a process that is killed if the caller gives up; a thread could not be."""
    pipe, is_office = asyncio.subprocess.PIPE, kind not in ("pdf", "html")
    program = _OFFICE_EXTRACTOR if is_office else _EXTRACTOR
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", program, kind, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        output, _ = await process.communicate(data)
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        raise
    if process.returncode and is_office:
        raise Refusal("It's damaged, or needs too much memory to read. Save it again, or add a part of it.")
    if process.returncode:
        raise Refusal(f"It's damaged, or isn't really {kind.upper()}.")
    found = json.loads(output)
    if "fault" in found:
        raise Refusal(found["fault"])
    return found["title"], found["text"]
