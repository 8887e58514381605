"""One panel's passages: choosing some for a seat, and checking what the seat then quotes."""

import asyncio
from collections.abc import Sequence

from cells.kit.embedded import Embedded
from cells.storm.quotations.citations import CheckedReport, check_report
from cells.storm.quotations.locator import Locator
from cells.storm.quotations.passages import Passage
from cells.storm.quotations.prompt import estimate_tokens
from cells.storm.quotations.ranking import Ranker


class PassageIndex:
    """Keep one for a panel's whole run: it indexes and embeds each passage at most once."""

    def __init__(self, passages: Sequence[Passage], embedded: Embedded | None = None) -> None:
        self.passages = tuple(passages)
        self._ranker = Ranker(self.passages, embedded)
        self._locator = Locator(self.passages)
        self._checking = asyncio.Lock()

    async def select(self, query: str, tokens: int) -> list[Passage]:
        """The passages that best fit `query` within a budget, in reading order; all, if all fit."""
        if len(_within(self.passages, tokens)) == len(self.passages):
            return list(self.passages)
        return sorted(_within(await self._ranker.rank(query), tokens), key=lambda passage: passage.number)

    async def check(self, report: str) -> CheckedReport:
        """Check and mark every citation. Marks already in the text count for nothing."""
        async with self._checking:  # 48 reports at once must not take every worker thread
            return await asyncio.to_thread(check_report, report, self._locator)


def _within(passages: Sequence[Passage], tokens: int) -> Sequence[Passage]:
    for count, passage in enumerate(passages):
        tokens -= estimate_tokens(passage)
        if tokens < 0:
            return passages[:count]
    return passages
