"""Reads a panel's sources once, and keeps its library of passages."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import asdict, dataclass
from functools import partial
from itertools import count
from typing import TypeAlias

from cells.kit.embedded import Embedded
from cells.storm.panels.record import load_source
from cells.storm.panels.request import Attachment
from cells.storm.quotations.marks import without_marks
from cells.storm.quotations.passage_index import PassageIndex
from cells.storm.quotations.passages import Passage, split_passages
from cells.storm.replies import Json
from cells.storm.sources.given import MAX_SOURCES, Given, Link, SourcesRead, Unopened
from cells.storm.sources.reader import SourceReader
from storage.database import Database
from storage.tables.storm import PanelData

OpenAttachment: TypeAlias = Callable[[Attachment], Awaitable[Given]]
"""Raises a Refusal that says why it can't be opened."""


@dataclass(frozen=True, slots=True)
class Gatherer:
    database: Database
    reader: SourceReader
    embedded: Embedded
    open_attachment: OpenAttachment

    async def read_given(self, panel: PanelData) -> SourcesRead:
        return await self.read(
            [Attachment(**each) for each in panel.attachments], panel.links, panel.question
        )

    async def read(
        self, attachments: Sequence[Attachment], links: Sequence[str], search: str | None = None
    ) -> SourcesRead:
        files = [
            Unopened(each.name, partial(self.open_attachment, each)) for each in dict.fromkeys(attachments)
        ]
        return await self.reader.read([*files, *map(Link, links)], search=search)

    async def search(self, queries: Sequence[str], known_origins: Sequence[str]) -> SourcesRead:
        """New pages for a deep panel's own questions, shared out evenly within the limit of sources."""
        room = MAX_SOURCES - len(known_origins)
        readings = await asyncio.gather(*(self.reader.read([], search=query) for query in queries[:room]))
        ranked = sorted(
            (pair for reading in readings for pair in enumerate(reading.sources)), key=lambda pair: pair[0]
        )
        new = {source.origin: source for _, source in ranked if source.origin not in known_origins}
        unread = dict.fromkeys(each for reading in readings if not reading.sources for each in reading.unread)
        return SourcesRead(tuple(new.values())[:room], tuple(unread))

    async def library(self, panel_id: int) -> PassageIndex:
        """Only one source at a time is held whole."""
        passages: list[Passage] = []
        for position in count(1):
            if (source := await self.database.read(load_source, panel_id, position)) is None:
                break
            passages = await split_passages([source], after=passages)
        return PassageIndex(passages, self.embedded)


async def check_quotations(library: PassageIndex, reply: str) -> tuple[str, Json]:
    """The reply with each quotation marked. With no sources there is nothing to check, and no mark."""
    if not library.passages:
        return without_marks(reply), {}
    checked = await library.check(reply)
    return checked.text, {"citations": [asdict(citation) for citation in checked.citations]}
