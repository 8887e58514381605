"""Which goal a new item plainly belongs to, by the meaning of their titles."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from cells.hyperactive.items.entries import GoalTitle
from cells.kit.embedded import Embedded, EmbeddedUnavailable

LEAST_LIKENESS = 0.42
LEAST_LEAD = 0.1
"""Over the next goal, so that an item that fits two is offered neither."""
SECONDS = 1
"""A form is stored before it is acknowledged, and Slack waits three seconds for that."""


class GoalMatcher:
    def __init__(self, embedded: Embedded) -> None:
        self._embedded = embedded

    async def likely(self, text: str, goals: Sequence[GoalTitle]) -> GoalTitle | None:
        """None if it is unsure, or the model is absent or busy. Call it outside any transaction."""
        with suppress(EmbeddedUnavailable, TimeoutError):
            async with asyncio.timeout(SECONDS):
                return await self._likely(text, goals) if goals else None
        return None

    async def _likely(self, text: str, goals: Sequence[GoalTitle]) -> GoalTitle | None:
        texts, titles = zip(*(_without_shared_verb(text, goal.text) for goal in goals), strict=True)
        embed = self._embedded.embed_titles
        likenesses = (await embed(texts) * await embed(titles)).sum(axis=1)
        best, second = np.sort(np.append(likenesses, 0))[::-1][:2]
        is_plain = best >= LEAST_LIKENESS and best - second >= LEAST_LEAD
        return goals[int(likenesses.argmax())] if is_plain else None


def _without_shared_verb(text: str, title: str) -> tuple[str, str]:
    """A shared verb is no kinship: "close the window" has nothing to do with "Close the Series A"."""
    (verb, _, rest), (goal_verb, _, goal_rest) = text.partition(" "), title.partition(" ")
    is_shared = rest and goal_rest and verb.casefold() == goal_verb.casefold()
    return (rest, goal_rest) if is_shared else (text, title)
