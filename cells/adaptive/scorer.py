"""Scores a task with the one judge that the settings name."""

from dataclasses import dataclass

from cells.adaptive.settings import AdaptiveSettings
from cells.kit.effort import Effort
from cells.kit.judges import Backend, Judges
from cells.kit.picks import Pick


@dataclass(frozen=True, slots=True)
class Score:
    value: float
    """From 0 (low) to 2 (high)."""
    pick: Pick


class Scorer:
    def __init__(self, settings: AdaptiveSettings, judges: Judges, ceiling: Effort) -> None:
        self._ceiling = ceiling
        self.settings = settings
        connection = settings.connection
        has_no_other = settings.scorer is Backend.JEV and not (
            judges.has_key(connection) or settings.model_fields_set & {"scorer", "endpoint"}
        )
        self.judge = (
            judges.embedded(connection.timeout) if has_no_other else judges.connect(connection, "adaptive")
        )

    async def score(self, task: str, *, insist: bool = False) -> Score:
        """One request, which holds the task and no history. Raises JudgeFailure."""
        text = task[: self.settings.prompt_chars]
        scoring = await self.judge.score(text, self.settings.instructions, insist=insist)
        return Score(
            scoring.score, Pick(scoring.effort.at_most(self._ceiling), self.judge.name, scoring.confidence)
        )
