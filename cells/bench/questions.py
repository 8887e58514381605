"""A file of questions: one JSON object a line, each with its right answer."""

import json
from decimal import Decimal
from pathlib import Path
from string import ascii_uppercase
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError, model_validator

from cells.kit.errors import Refusal, nearest

STARTER = Path(__file__).with_name("starter.jsonl")
LONGEST_QUESTION = 10_000
LONGEST_ANSWER = 100
FAULTS_NAMED = 10

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    question: Text
    answer: Text
    also_right: tuple[Text, ...] = ()
    """Other ways to write a short text."""
    choices: tuple[Text, ...] = Field(default=(), max_length=len(ascii_uppercase))
    tolerance: Decimal | None = Field(default=None, ge=0)
    sources: tuple[Text, ...] = ()
    """Links, and paths from the folder of the file."""

    @model_validator(mode="after")
    def _can_be_marked(self) -> Self:
        if len(self.text) > LONGEST_QUESTION:
            raise ValueError(f"the question is longer than the limit of {LONGEST_QUESTION:,} characters")
        if not self.choices and len(self.answer) > LONGEST_ANSWER:
            raise ValueError(f"the answer is longer than the limit of {LONGEST_ANSWER} characters")
        if len({choice.casefold() for choice in self.choices}) < len(self.choices):
            raise ValueError("two of the choices are the same")
        if self.choices and self.right_letter is None:
            raise ValueError(
                f"the answer “{self.answer}” is neither one of the choices nor the letter of one"
            )
        return self

    @property
    def lettered_choices(self) -> dict[str, str]:
        return dict(zip(ascii_uppercase, self.choices, strict=False))

    @property
    def right_letter(self) -> str | None:
        letters = {choice.casefold(): letter for letter, choice in self.lettered_choices.items()}
        as_letter = self.answer.upper() if self.answer.upper() in self.lettered_choices else None
        return letters.get(self.answer.casefold(), as_letter)

    @property
    def text(self) -> str:
        """With its choices."""
        return "\n".join([self.question, *(f"{key}. {each}" for key, each in self.lettered_choices.items())])


def read_questions(path: Path) -> dict[int, Question]:
    """By line number. Raises a Refusal that names the lines at fault."""
    try:
        lines = path.read_text(encoding="utf-8-sig").split("\n")
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise Refusal(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    questions: dict[int, Question] = {}
    first_lines: dict[tuple[str, tuple[str, ...]], int] = {}
    faults = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            question = questions[number] = _parse(line)
        except ValueError as fault:
            faults.append(f"{path}, line {number}: {fault}.")
            continue
        # A repeat would narrow the intervals, and add nothing to what is known.
        if (first := first_lines.setdefault((question.text, question.sources), number)) != number:
            faults.append(f"{path}, line {number}: it repeats the question of line {first}.")
    if more := faults[FAULTS_NAMED:]:
        faults[FAULTS_NAMED:] = [f"Lines with faults that are not shown: {len(more):,}."]
    if faults or not questions:
        raise Refusal("\n".join(faults) or f"{path} holds no question.")
    return questions


def _parse(line: str) -> Question:
    try:
        given = json.loads(line, parse_float=lambda number: f"{Decimal(number):f}")
    except ValueError:
        given = None
    if not isinstance(given, dict):
        raise ValueError('write one JSON object a line, such as {"question": "What is 6 × 7?", "answer": 42}')
    if isinstance(given.get("answer"), bool):
        raise ValueError('write true or false as a choice: "answer": "yes", "choices": ["yes", "no"]')
    if unknown := next((key for key in given if key not in Question.model_fields), None):
        meant = nearest(unknown, Question.model_fields, cutoff=0)
        raise ValueError(f"“{unknown}” is not a key of a question. The nearest is “{meant}”")
    try:
        return Question.model_validate(given)
    except ValidationError as error:
        details = error.errors()[0]
        cause = details["msg"].removeprefix("Value error, ").replace("tuple", "list")
        raise ValueError(": ".join([*map(str, details["loc"][:1]), cause])) from None
