"""Typed questions and their answers, in the shape of the System One protocol."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Protocol, TypeAlias

from pydantic import BaseModel, Field

from cells.kit.metering import Used

Probability: TypeAlias = Annotated[float, Field(ge=0, le=1, strict=True, allow_inf_nan=False)]
State: TypeAlias = str | dict[str, Any]

# Servers round each probability to two places.
ROUNDING_ERROR = 0.005


@dataclass(frozen=True, slots=True)
class Question:
    """A choice if `criteria` maps options to their meanings, a score if it lists levels, else yes or no."""

    instructions: str
    criteria: dict[str, str | None] | list[str] | None = None

    def on_the_wire(self) -> dict[str, Any]:
        if self.criteria is None:
            return {"type": "noul", "instructions": self.instructions}
        kind = "choice" if isinstance(self.criteria, dict) else "score"
        return {"type": kind, "instructions": self.instructions, "criteria": self.criteria}


class YesNoAnswer(BaseModel):
    noul: Probability


class ChoiceAnswer(BaseModel):
    choice: str
    confidence: Probability | None = None
    probabilities: dict[str, Probability] = {}

    @classmethod
    def to(cls, question: Question, answer: object) -> "ChoiceAnswer":
        """Raises ValueError unless `answer` picks among the options that were offered."""
        read = cls.model_validate(answer)
        if not {read.choice, *read.probabilities} <= set(question.criteria or ()):
            raise ValueError("an option that was not offered")
        if sum(read.probabilities.values()) > 1 + ROUNDING_ERROR * (len(read.probabilities) + 1):
            raise ValueError("probabilities that add up to more than 1")
        return read


class ScoreAnswer(BaseModel):
    score: Annotated[float, Field(ge=0, strict=True, allow_inf_nan=False)]
    confidence: Probability | None = None

    @classmethod
    def to(cls, question: Question, answer: object) -> "ScoreAnswer":
        """Raises ValueError unless `answer` lies on the question's scale."""
        read = cls.model_validate(answer)
        if read.score > len(question.criteria or ()) - 1:
            raise ValueError("a score past the last level")
        return read


class StatusError(Exception):
    def __init__(self, status: int) -> None:
        super().__init__(status)
        self.status = status


class Declined(Exception):
    """The service's content filter would not let it answer."""


class Answers(dict[str, object]):
    """The unchecked answers by name, and what the request used."""

    def __init__(self, answers: Mapping[str, object], used: Used) -> None:
        super().__init__(answers)
        self.used = used


class Wire(Protocol):
    """One way to carry questions to a server."""

    async def open(self) -> None:
        """Build the client, off the event loop. Called once, before any question."""

    async def ask(self, state: State, questions: Mapping[str, Question]) -> Answers:
        """One request.

        Raises StatusError or Declined for a refusal, ConnectionError for no reply, and ValueError for a
        garbled one.
        """

    async def close(self) -> None: ...
