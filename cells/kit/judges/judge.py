"""What every judge can be asked, and what it answers."""

import time
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cells.kit import remedies
from cells.kit.effort import Effort

SCORE_LEVELS = (Effort.LOW, Effort.MEDIUM, Effort.HIGH)
MAX_TASK = 12_000
SAMPLE_TASK = "What day comes after Tuesday?"


class JudgeFailure(Exception):
    """No verdict. Its words are for people, and hold no key, no task text and nothing that a server said."""

    def __init__(self, judge: str, reason: str, remedy: str = "") -> None:
        super().__init__(f"{judge} {reason}")
        self.remedy = remedy

    @property
    def explanation(self) -> str:
        return f"{self}. {self.remedy}".strip()


class MissingSetup(JudgeFailure):
    """Many a judge is never set up, so the operator is advised only once somebody is told of it."""

    @property
    def explanation(self) -> str:
        return f"{self}. {remedies.remedy(self.remedy)}"


@dataclass(frozen=True, slots=True)
class Rating:
    effort: Effort
    confidence: float | None
    """None if a chat model named a level without saying how sure it is."""


@dataclass(frozen=True, slots=True)
class Scoring:
    score: float
    """A place along SCORE_LEVELS, from 0 to 2."""
    confidence: float | None

    @property
    def effort(self) -> Effort:
        return SCORE_LEVELS[int(self.score + 0.5)]


@dataclass(frozen=True, slots=True)
class Routing:
    probabilities: dict[str, float]
    """By skill, the judge's choice first."""
    confidence: float
    needs_skill: float
    effort: Effort


class Check(NamedTuple):
    name: str
    ok: bool
    detail: str


class Judge(ABC):
    """Each question gets one try and one deadline, and any fault raises JudgeFailure.

    `insist` asks even a judge that is being skipped after a run of failures: for a person's own request.
    """

    name: str
    timeout: float
    destination: str | None = None
    """The host that the text goes to; None if it stays in this process."""

    @property
    @abstractmethod
    def obstacle(self) -> JudgeFailure | None:
        """Why it would not be asked just now, if so."""

    @abstractmethod
    async def rate(self, message: str, recent: str = "", *, insist: bool = False) -> Rating:
        """The rung that a message deserves, given an excerpt of the conversation before it."""

    @abstractmethod
    async def score(self, task: str, guidance: str = "", *, insist: bool = False) -> Scoring:
        """Where a task stands on the three-level rubric."""

    @abstractmethod
    async def route(
        self, task: str, skills: Mapping[str, str], cap: Effort, *, insist: bool = False
    ) -> Routing:
        """Which of one or more skills (name to description) fits a task."""

    @abstractmethod
    def can_weigh(self, skills: Mapping[str, str]) -> bool:
        """Whether one request can hold all these candidates."""

    @abstractmethod
    async def warm(self) -> None:
        """Do the slow preparations ahead of the first question. Sends no text and never raises."""

    async def check(self, role: str) -> Check:
        """Whether it answers a sample question, and if not, how to mend that."""
        name = f"{role}: {self.name}"
        await self.warm()
        started = time.monotonic()
        try:
            await self.rate(SAMPLE_TASK, insist=True)
        except JudgeFailure as failure:
            return Check(name, False, failure.explanation)
        return Check(name, True, f"Answered in {milliseconds_since(started)} ms.")


def milliseconds_since(started: float) -> int:
    return round((time.monotonic() - started) * 1000)
