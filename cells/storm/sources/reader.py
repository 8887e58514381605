"""Reading all of a panel's sources at once. One that fails is named, and the rest go on."""

import asyncio
import logging
import os
from collections.abc import Sequence
from contextlib import nullcontext
from hashlib import sha256
from pathlib import Path

import httpx

from cells.kit.errors import Refusal
from cells.kit.slots import Slots
from cells.storm.documents.limits import MAX_SOURCE_BYTES, refuse_too_much_text
from cells.storm.documents.plain_text import printable
from cells.storm.documents.reading import Document, DocumentText, read_document
from cells.storm.sources.addresses import public_form
from cells.storm.sources.fetch import Fetcher
from cells.storm.sources.given import (
    MAX_PANEL_TEXT_BYTES,
    MAX_SOURCES,
    Given,
    Link,
    Source,
    SourcesRead,
    Unopened,
    UnreadSource,
    Upload,
    refuse_too_many,
)
from cells.storm.sources.packed_text import give_back_large_blocks
from cells.storm.sources.search import KEY_VARIABLE, SearXNG, Tavily
from cells.storm.sources.settings import SourceSettings

log = logging.getLogger(__name__)

_PARSERS = 4
_FILES_AT_ONCE = 4
_LARGE_BYTES = 2 << 20
"""Larger documents are parsed one at a time, since each takes many times its size."""
_MAX_TITLE = 150
_WEB_SEARCH = "Web search"


class SourceReader:
    """Build one for the process: it limits how many documents are parsed at a time."""

    def __init__(self, settings: SourceSettings) -> None:
        self._settings = settings
        self._engine = _search_engine(settings)
        self._parsers = Slots(_PARSERS)
        self._large_parsers = Slots(1)
        give_back_large_blocks()

    @property
    def can_search(self) -> bool:
        return self._engine is not None

    async def read(self, given: Sequence[Given], search: str | None = None) -> SourcesRead:
        """What was given, in its order, then what a web search for `search` finds, if search is set up.

        A text that comes twice is kept once. Raises only Refusal, for too many sources.
        """
        given = list(dict.fromkeys(given))
        refuse_too_many(len(given))
        if not given and not (search and self.can_search):
            return SourcesRead((), ())
        fetcher = Fetcher(self._settings.allowed_hosts, await asyncio.to_thread(httpx.create_ssl_context))
        read, found = await asyncio.gather(
            self._read_all(given, fetcher), self._search(search, given, fetcher)
        )
        return await asyncio.to_thread(_collect, read + found)

    async def _search(
        self, question: str | None, given: Sequence[Given], fetcher: Fetcher
    ) -> list[Source | UnreadSource]:
        count = min(self._settings.search_results, MAX_SOURCES - len(given))
        if not (self._engine and question and count):
            return []
        try:
            async with asyncio.timeout(self._settings.source_seconds):
                links = await self._engine.search(question, count, fetcher.tls)
        except Exception as error:
            return [UnreadSource(_WEB_SEARCH, self._reason(error))]
        return await self._read_all([link for link in links if link not in given], fetcher)

    async def _read_all(self, given: Sequence[Given], fetcher: Fetcher) -> list[Source | UnreadSource]:
        """Links are all fetched at once, since their servers may be slow. Files are held a few at a time."""
        files = asyncio.Semaphore(_FILES_AT_ONCE)

        async def in_turn(one: Given) -> Source | UnreadSource:
            async with nullcontext() if isinstance(one, Link) else files:
                return await self._read_one(one, fetcher)

        return await asyncio.gather(*map(in_turn, given))

    async def _read_one(self, given: Given, fetcher: Fetcher) -> Source | UnreadSource:
        origin = _origin(given)
        clock = asyncio.get_running_loop().time
        try:
            while isinstance(given, Unopened):
                given = await given.open()
            if isinstance(given, Source):
                return await asyncio.to_thread(_tidied, given)
            deadline = clock() + self._settings.source_seconds
            async with asyncio.timeout_at(deadline):
                document = await _load(given, fetcher)
            seconds_left = deadline - clock()  # waiting for a parser is not this source's fault
            parsers = self._large_parsers if len(document.data) > _LARGE_BYTES else self._parsers
            async with parsers.one(), asyncio.timeout(seconds_left):
                return await asyncio.to_thread(_source, await read_document(document), origin)
        except Exception as error:
            return UnreadSource(origin, self._reason(error))

    def _reason(self, error: Exception) -> str:
        if isinstance(error, Refusal):
            return str(error)
        if isinstance(error, TimeoutError):
            return f"It took longer than {self._settings.source_seconds:g} seconds (storm.source_seconds)."
        # Only the type: an error's text may repeat the link or the document.
        log.warning("A source could not be read: %s", type(error).__name__)
        return f"Reading it failed unexpectedly ({type(error).__name__})."


def _source(document: DocumentText, origin: str) -> Source:
    title, origin, note = (
        printable(" ".join(each.split())) for each in (document.title, origin, document.note)
    )
    return Source((title or origin)[:_MAX_TITLE], origin, document.text, note)


def _tidied(given: Source) -> Source:
    if not (text := printable(given.text)):
        raise Refusal("It's empty.")
    refuse_too_much_text(len(text))
    return _source(DocumentText(text, given.title, given.note), given.origin)


def _collect(outcomes: Sequence[Source | UnreadSource]) -> SourcesRead:
    sources: dict[bytes, Source] = {}
    unread, room = [], MAX_PANEL_TEXT_BYTES
    for outcome in outcomes:
        if isinstance(outcome, UnreadSource):
            unread.append(outcome)
        elif (digest := sha256(text := outcome.text.encode()).digest()) in sources:
            continue
        elif len(text) > room:
            limit = f"the limit of {MAX_PANEL_TEXT_BYTES >> 20} MB a panel"
            unread.append(UnreadSource(outcome.origin, f"With it, the sources' text would pass {limit}."))
        else:
            sources[digest], room = outcome, room - len(text)
    return SourcesRead(tuple(sources.values()), tuple(unread))


def _search_engine(settings: SourceSettings) -> SearXNG | Tavily | None:
    if not settings.search_results:
        return None
    if settings.searxng_url:
        return SearXNG(str(settings.searxng_url))
    key = os.environ.get(KEY_VARIABLE, "").strip()
    return Tavily(key) if key else None


def _origin(given: Given) -> str:
    if isinstance(given, Link):
        return public_form(given.url)
    if isinstance(given, Source):
        return given.origin
    return "".join(filter(str.isprintable, given.name)) or str(given)


async def _load(given: Link | Upload | Path, fetcher: Fetcher) -> Document:
    if isinstance(given, Link):
        return await fetcher.fetch(given.url)
    if isinstance(given, Upload):
        return Document(given.name, given.data)
    return await asyncio.to_thread(_open, given)


def _open(path: Path) -> Document:
    try:
        with path.expanduser().open("rb") as file:
            return Document(path.name, file.read(MAX_SOURCE_BYTES + 1))
    except OSError as error:
        raise Refusal(f"It couldn't be opened: {error.strerror}.") from None
