"""Asks one judge after another, until one is sure."""

import asyncio
from dataclasses import dataclass

from cells.effortless.settings import EffortlessSettings
from cells.kit.judges import Judge, JudgeFailure, Judges, Rating
from cells.kit.picks import Pick

MESSAGE_CHARACTERS = 4000
RECENT_CHARACTERS = 1600
SURE = 0.5


@dataclass(frozen=True, slots=True)
class Verdict:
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
        self.judges = [judges.connect(connection) for connection in (first, *rest)]
        # With no key for the default judge nothing is amiss: that is how a new install runs.
        is_optional = "judge_backend" not in settings.model_fields_set and not judges.has_key(first)
        self.in_use = self.judges[1:] if is_optional else self.judges

    async def decide(self, message: str, recent: str = "") -> Verdict:
        """Never raises, and waits for each judge no longer than that judge's timeout."""
        if not self.settings.enabled:
            return Verdict(None)
        passed_over: list[str] = []
        guess = None
        for judge in self.in_use:
            try:
                rating = await judge.rate(message[:MESSAGE_CHARACTERS], recent[-RECENT_CHARACTERS:])
            except JudgeFailure as failure:
                passed_over.append(str(failure))
                guess = None
                continue
            guess = self._adjusted(rating, judge)
            if rating.confidence is None or rating.confidence >= SURE:
                return Verdict(guess, tuple(passed_over))
            passed_over.append(f"{judge.name} was unsure ({int(rating.confidence * 100)}%)")
        return Verdict(None, tuple(passed_over), guess)

    async def try_each(self, message: str) -> list[Pick | JudgeFailure]:
        """What each of `judges` says of a message, all asked at once."""

        async def ask(judge: Judge) -> Pick | JudgeFailure:
            try:
                return self._adjusted(await judge.rate(message[:MESSAGE_CHARACTERS], insist=True), judge)
            except JudgeFailure as failure:
                return failure

        return await asyncio.gather(*map(ask, self.judges))

    def _adjusted(self, rating: Rating, judge: Judge) -> Pick:
        settings = self.settings
        effort = rating.effort.shifted(settings.effort_bias).at_least(settings.effort_floor)
        return Pick(effort.at_most(settings.effort_ceiling), judge.name, rating.confidence)
