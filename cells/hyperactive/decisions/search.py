"""Ranks decisions by word and by meaning. It checks no membership: callers name what may be searched."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

import numpy as np
from sqlalchemy.exc import SQLAlchemyError

from cells.hyperactive.decisions.index import Index, key_words
from cells.hyperactive.decisions.scopes import IDS_AT_ONCE, Scope, Versions, differences, store_vectors
from cells.hyperactive.decisions.vectors import packed, unpacked
from cells.kit.embedded import Embedded, EmbeddedUnavailable
from cells.kit.embedded.encoder import Floats, unit
from storage.database import Database

RELATED = 0.3
"""The likeness from which a search shows a decision."""
CLOSE = 0.43
"""The likeness from which the bot brings one up unasked."""
CLOSE_IN_WORDS = 0.6
"""Where meaning can't be read, the share of words from which it does."""
ENCODING_SECONDS = 1
STORED_AT_ONCE = 50
MOST_KEPT = 50_000
"""Decisions in memory, beyond those of the search at hand."""


@dataclass(frozen=True, slots=True)
class Hit:
    scope: Scope
    id: int
    score: float


@dataclass(frozen=True, slots=True)
class Ranking:
    hits: list[Hit]
    is_by_meaning: bool
    """If not, some decisions were compared by their words alone."""
    has_words: bool
    """Whether any hit holds one of the words."""


@dataclass(slots=True)
class _Kept:
    index: Index = field(default_factory=Index)
    version: int | None = None
    reading: asyncio.Task[None] | None = None
    encoding: asyncio.Task[None] | None = None


class DecisionSearch:
    def __init__(self, database: Database, embedded: Embedded) -> None:
        self._database = database
        self._embedded = embedded
        self._kept: OrderedDict[Scope, _Kept] = OrderedDict()

    async def rank(self, text: str, versions: Versions, count: int) -> Ranking:
        """The best first. One that holds every word comes before one that is only related."""

        def score(shares: Floats, likeness: Floats) -> Floats:
            fits = (shares >= 0.5) | (likeness >= RELATED)
            return np.where(fits, (shares == 1) + shares / 4 + np.maximum(likeness, 0), 0)

        return await self._rank(text, versions, count, score)

    async def closest(self, text: str, versions: Versions, count: int) -> list[Hit]:
        def score(shares: Floats, likeness: Floats) -> Floats:
            by_words = np.where(shares >= CLOSE_IN_WORDS, shares * CLOSE, 0)
            return np.where(likeness == 0, by_words, np.where(likeness >= CLOSE, likeness, 0))

        return (await self._rank(text, versions, count, score)).hits

    async def prepare(self, versions: Versions) -> None:
        """Reads these decisions ahead of the first search."""
        for scope, version in versions.items():
            if encoding := (await self._current(scope, version)).encoding:
                await asyncio.wait([encoding])

    def forget(self, scope: Scope) -> None:
        if (kept := self._kept.pop(scope, None)) and kept.encoding:
            kept.encoding.cancel()

    def close(self) -> None:
        for scope in list(self._kept):
            self.forget(scope)

    async def _rank(
        self, text: str, versions: Versions, count: int, score: Callable[[Floats, Floats], Floats]
    ) -> Ranking:
        kept = {scope: await self._current(scope, version) for scope, version in versions.items()}
        self._make_room(len(kept))
        vector = await self._vector_once_encoded(text, list(kept.values()))
        words, hits, has_words = key_words(text), [], False
        for scope, each in kept.items():
            shares = each.index.share_of_words(words)
            scores = score(shares, np.zeros_like(shares) if vector is None else each.index.likeness(vector))
            rows = np.flatnonzero(scores)
            has_words |= bool(shares[rows].any())
            if len(rows) > count:
                # All that tie with the last are kept, or each page would choose among them differently.
                rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
            hits += [
                Hit(scope, found.id, float(scores[row])) for row in rows if (found := each.index.rows[row])
            ]
        is_by_meaning = vector is not None and not any(each.index.unencoded for each in kept.values())
        best = sorted(hits, key=lambda hit: (hit.score, hit.id), reverse=True)[:count]
        return Ranking(best, is_by_meaning, has_words)

    async def _vector_once_encoded(self, text: str, kept: Sequence[_Kept]) -> Floats | None:
        """Waits a moment for decisions that are still being encoded. That goes on after the search."""
        with suppress(EmbeddedUnavailable):
            vector: Floats = (await self._embedded.embed([text]))[0]
            if encoding := [each.encoding for each in kept if each.encoding and not each.encoding.done()]:
                await asyncio.wait(encoding, timeout=ENCODING_SECONDS)
            return vector
        return None

    async def _current(self, scope: Scope, version: int) -> _Kept:
        kept = self._kept.setdefault(scope, _Kept())
        self._kept.move_to_end(scope)
        while kept.reading and not kept.reading.done():
            await asyncio.wait([kept.reading])
        if kept.version != version:
            kept.reading = asyncio.create_task(self._read(scope, kept, version))
            await asyncio.shield(kept.reading)  # A caller who gives up does not make the next start again.
        if kept.index.unencoded and self._embedded.ready and (not kept.encoding or kept.encoding.done()):
            kept.encoding = asyncio.create_task(self._encode(scope, kept.index))
        return kept

    async def _read(self, scope: Scope, kept: _Kept, version: int) -> None:
        gone, changed = await self._database.read(differences, scope, kept.index.revisions())
        for decision_id in gone:
            kept.index.remove(decision_id)
        for count, (decision, vector) in enumerate(changed, 1):
            kept.index.add(decision, vector)
            if count % IDS_AT_ONCE == 0:
                await asyncio.sleep(0)  # A large log must not keep Slack waiting.
        kept.version = version

    async def _encode(self, scope: Scope, index: Index) -> None:
        """The newest first. The choice is read alone too, so that long reasons don't drown it."""
        with suppress(EmbeddedUnavailable):
            while index.unencoded:
                made = {}
                for row, decision in list(islice(reversed(index.unencoded.items()), STORED_AT_ONCE)):
                    with_reason = [f"{decision.choice}. {decision.reason}"] if decision.reason else []
                    vectors = await self._embedded.embed([decision.choice, *with_reason])
                    text = made[decision.id, decision.revision] = packed(unit(vectors.sum(axis=0)))
                    index.set_vector(row, decision, unpacked(text))
                with suppress(SQLAlchemyError):  # They are then made again after the next start.
                    await self._database.write(store_vectors, scope, made)

    def _make_room(self, in_use: int) -> None:
        others = list(self._kept.items())[: len(self._kept) - in_use]
        total = sum(len(kept.index.rows) for _, kept in others)
        for scope, kept in others:
            if total > MOST_KEPT:
                total -= len(kept.index.rows)
                self.forget(scope)
