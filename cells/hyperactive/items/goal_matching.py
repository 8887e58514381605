"""Which goal a new item plainly belongs to, by the meaning of their titles."""

import asyncio
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from hashlib import sha256

import numpy as np

from cells.kit.embedded import Embedded, EmbeddedUnavailable
from cells.kit.embedded.encoder import Floats
from storage.tables.hyperactive import FrozenItem

LEAST_LIKENESS = 0.42
LEAST_LEAD = 0.1
"""Over the next goal, so that an item that fits two is offered neither."""
SECONDS = 1
"""A form is stored before it is acknowledged, and Slack waits three seconds for that."""
TITLES_KEPT = 2_000


class GoalMatcher:
    def __init__(self, embedded: Embedded) -> None:
        self._embedded = embedded
        self._vectors: OrderedDict[bytes, Floats] = OrderedDict()

    async def likely(self, text: str, goals: Sequence[FrozenItem]) -> FrozenItem | None:
        """None if it is unsure, or the model is absent or busy. Call it outside any transaction."""
        with suppress(EmbeddedUnavailable, TimeoutError):
            async with asyncio.timeout(SECONDS):
                return await self._likely(text, goals) if goals else None
        return None

    async def _likely(self, text: str, goals: Sequence[FrozenItem]) -> FrozenItem | None:
        likenesses = np.array([await self._likeness(text, goal.text) for goal in goals])
        best, second = np.sort(np.append(likenesses, 0))[::-1][:2]
        is_plain = best >= LEAST_LIKENESS and best - second >= LEAST_LEAD
        return goals[int(likenesses.argmax())] if is_plain else None

    async def _likeness(self, text: str, title: str) -> float:
        # A shared verb is no kinship: "close the window" has nothing to do with "Close the Series A".
        (verb, _, rest), (goal_verb, _, goal_rest) = text.partition(" "), title.partition(" ")
        if rest and goal_rest and verb.casefold() == goal_verb.casefold():
            text, title = rest, goal_rest
        return float(await self._vector(text) @ await self._vector(title))

    async def _vector(self, text: str) -> Floats:
        key = sha256(text.encode(errors="replace")).digest()
        vector = self._vectors.pop(key, None)
        self._vectors[key] = vector = (await self._embedded.embed([text]))[0] if vector is None else vector
        if len(self._vectors) > TITLES_KEPT:
            self._vectors.popitem(last=False)
        return vector
