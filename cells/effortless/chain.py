"""Asks one judge after another, until one is sure or the time is up."""

import asyncio
import time
from dataclasses import dataclass
from typing import TypeAlias

from cells.effortless.settings import EffortlessSettings
from cells.kit.judges import Judge, JudgeFailure, Judges, Rating
from cells.kit.picks import Pick

MESSAGE_CHARACTERS = 4000
RECENT_CHARACTERS = 1600
SURE = 0.5

Ask: TypeAlias = asyncio.Task[Rating | JudgeFailure | None]
"""It gives None if an earlier judge was sure, so that this one was not asked."""


@dataclass(frozen=True, slots=True)
class ChainResult:
    pick: Pick | None
    """None if no judge was sure."""
    passed_over: tuple[str, ...] = ()
    """What went wrong with each judge that did not decide."""
    guess: Pick | None = None
    """What the last judge leaned to, if it too was unsure."""


class Chain:
    def __init__(self, settings: EffortlessSettings, judges: Judges) -> None:
        self.settings = settings
        first, *rest = settings.connections
        self.judges = [judges.connect(connection, "effortless") for connection in (first, *rest)]
        # With no key for the default judge nothing is amiss: that is how a new install runs.
        is_optional = "judge_backend" not in settings.model_fields_set and not judges.has_key(first)
        self.in_use = self.judges[1:] if is_optional else self.judges
        self.seconds = max(judge.timeout for judge in self.in_use)
        """The longest that a message waits, for all the judges together."""
        self._unfinished: set[Ask] = set()

    async def decide(self, message: str, recent: str = "") -> ChainResult:
        """Never raises. The earliest judge of the chain that is sure by the deadline decides."""
        if not self.settings.enabled:
            return ChainResult(None)
        deadline = time.monotonic() + self.seconds
        asks = self._start(message[:MESSAGE_CHARACTERS], recent[-RECENT_CHARACTERS:])
        await asyncio.wait(asks[:1])  # The first judge's own timeout ends no later than the deadline.
        passed_over: list[str] = []
        guess = None
        for judge, ask in zip(self.in_use, asks, strict=True):
            if not ask.done():
                await asyncio.wait([ask], timeout=deadline - time.monotonic())
            rating = ask.result() if ask.done() else None
            if not isinstance(rating, Rating):
                late = f"{judge.name} did not answer within {self.seconds:g} s"
                passed_over.append(str(rating or judge.obstacle or late))
                guess = None
                continue
            guess = self._adjusted(rating, judge)
            if _is_sure(rating):
                return ChainResult(guess, tuple(passed_over))
            passed_over.append(f"{judge.name} was unsure ({int((rating.confidence or 0) * 100)}%)")
        return ChainResult(None, tuple(passed_over), guess)

    async def try_each(self, message: str) -> list[Pick | JudgeFailure]:
        """What each of `judges` says of a message, all asked at once."""

        async def ask(judge: Judge) -> Pick | JudgeFailure:
            try:
                return self._adjusted(await judge.rate(message[:MESSAGE_CHARACTERS], insist=True), judge)
            except JudgeFailure as failure:
                return failure

        return await asyncio.gather(*map(ask, self.judges))

    def _start(self, message: str, recent: str) -> list[Ask]:
        """A judge is asked once those before it have passed, or have had half of the time that was left."""

        async def in_turn(judge: Judge, earlier: list[Ask]) -> Rating | JudgeFailure | None:
            if earlier:
                await asyncio.wait(earlier, timeout=self.seconds * (1 - 0.5 ** len(earlier)))
            if any(ask.done() and _is_sure(ask.result()) for ask in earlier):
                return None
            try:
                return await judge.rate(message, recent)
            except JudgeFailure as failure:
                return failure

        asks: list[Ask] = []
        for judge in self.in_use:
            asks.append(asyncio.create_task(in_turn(judge, asks.copy())))
            # One that is late runs on to its own timeout, which is how it comes to be skipped.
            self._unfinished.add(asks[-1])
            asks[-1].add_done_callback(self._unfinished.discard)
        return asks

    def _adjusted(self, rating: Rating, judge: Judge) -> Pick:
        settings = self.settings
        effort = rating.effort.shifted(settings.effort_bias).at_least(settings.effort_floor)
        return Pick(effort.at_most(settings.effort_ceiling), judge.name, rating.confidence)


def _is_sure(rating: Rating | JudgeFailure | None) -> bool:
    return isinstance(rating, Rating) and (rating.confidence is None or rating.confidence >= SURE)
