"""Reads one document: tells its kind, and has a process of its own extract the text."""

import asyncio
import json
import os
import re
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from cells.kit.errors import Refusal
from cells.storm.documents.findings import Findings
from cells.storm.documents.limits import refuse_too_large
from cells.storm.documents.plain_text import decode, printable, without_struck_markdown

_IMPORT_ROOT = str(Path(__file__).parents[3])
_BY_CONTENT = {
    "office": re.compile(rb"PK\x03\x04"),
    "old_office": re.compile(rb"\xd0\xcf\x11\xe0"),
    "pdf": re.compile(rb"(?:\xef\xbb\xbf)?\s*%PDF-"),
    "rtf": re.compile(rb"(?:\xef\xbb\xbf)?\s*\{\\rtf"),
    "mail": re.compile(rb"(?i)(?:[\w-]+:.*\n(?:[ \t].*\n)*){1,200}?(?:mime-version|message-id):"),
}
_BY_TEXT = {
    "canvas": re.compile(r"\s*<div class=[\"']quip-canvas-content"),
    "web_page": re.compile(r"(?i)\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)"),
    "transcript": re.compile(r"\s*(?:WEBVTT\b|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->)"),
}
_BY_SUFFIX = {
    ".pdf": "pdf",
    ".eml": "mail",
    ".mht": "mail",
    ".mhtml": "mail",
    ".html": "web_page",
    ".htm": "web_page",
    ".csv": "delimited",
    ".tsv": "delimited",
    ".md": "markdown",
    ".markdown": "markdown",
}
_BY_MEDIA_TYPE = {
    "application/pdf": "pdf",
    "message/rfc822": "mail",
    "text/html": "web_page",
    "application/xhtml+xml": "web_page",
    "text/csv": "delimited",
    "text/tab-separated-values": "delimited",
    "text/markdown": "markdown",
}
_VAGUE_MEDIA_TYPES = ("", "application/octet-stream", "text/plain")


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    data: bytes = field(repr=False)
    media_type: str = ""
    charset: str | None = None
    """As its server declared it."""

    @property
    def labelled_kind(self) -> str | None:
        if self.media_type in _VAGUE_MEDIA_TYPES:
            return _BY_SUFFIX.get(PurePosixPath(self.name).suffix.lower())
        return _BY_MEDIA_TYPE.get(self.media_type)


@dataclass(frozen=True, slots=True)
class DocumentText:
    text: str = field(repr=False)
    title: str = ""
    note: str = ""
    """How the text differs from the file, in whole sentences."""


async def text_of_file(name: str, data: bytes) -> str:
    """Raises a Refusal that names why there is no text to be had. The caller sets any deadline."""
    return (await read_document(Document(name, data))).text


async def read_document(document: Document) -> DocumentText:
    """As `text_of_file`, with the title and what was left out."""
    refuse_too_large(len(document.data))
    if not document.data:
        raise Refusal("It's empty.")
    start = document.data[:50_000]
    kind = next((kind for kind, begins in _BY_CONTENT.items() if begins.match(start)), document.labelled_kind)
    if kind in _BY_CONTENT:
        return await _extract(kind, document.data)
    text, guess = await asyncio.to_thread(decode, document.data, document.charset)
    kind = next((kind for kind, begins in _BY_TEXT.items() if begins.match(text)), kind)
    if kind in (None, "markdown"):
        found = await asyncio.to_thread(_as_written, text, kind == "markdown")
    else:
        found = await _extract(kind, text.encode())
    return DocumentText(found.text, found.title, f"{found.note} {guess}".strip())


def _as_written(text: str, is_markdown: bool) -> DocumentText:
    findings = Findings()
    text = printable(without_struck_markdown(text, findings) if is_markdown else text)
    if not text:
        raise Refusal("It's empty.")
    return DocumentText(text, note=findings.note)


async def _extract(kind: str, data: bytes) -> DocumentText:
    """In a process that is killed if the caller gives up, which a thread could not be."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", "cells.storm.documents", kind),
        stdin=pipe,
        stdout=pipe,
        stderr=asyncio.subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": _IMPORT_ROOT},
    )
    try:
        output, _ = await process.communicate(data)
    except asyncio.CancelledError:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
        raise
    if process.returncode:
        raise Refusal("It's damaged, or isn't the kind of file that it seems to be. Save it again.")
    end = output.rindex(b"\0")
    found = json.loads(output[end + 1 :])
    if "fault" in found:
        raise Refusal(found["fault"])
    return DocumentText(str(memoryview(output)[:end], "utf-8"), **found)
