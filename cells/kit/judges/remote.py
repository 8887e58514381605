"""A judge on another server."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, nullcontext
from dataclasses import astuple
from typing import TypeAlias

from cells.kit.effort import Effort
from cells.kit.judges import rubrics
from cells.kit.judges.breaker import FAILURES_BEFORE_REST, REST_SECONDS, Breaker
from cells.kit.judges.connections import Backend, Dialect, JudgeEndpoint
from cells.kit.judges.judge import Judge, JudgeFailure, MissingSetup, Rating, Routing, Scoring
from cells.kit.judges.questions import (
    Answers,
    ChoiceAnswer,
    Declined,
    Question,
    ScoreAnswer,
    State,
    StatusError,
    Wire,
    YesNoAnswer,
)
from cells.kit.metering import CapReached, Meter, Used
from cells.kit.remedies import remedy

log = logging.getLogger(__name__)

Ask: TypeAlias = Callable[[State, Mapping[str, Question]], Awaitable[Answers]]

MAX_OPTIONS = 255
# Jev reads 32,000 tokens a question; a small chat model's whole context may be 4,000.
MAX_OPTION_CHARACTERS = 90_000
MAX_CHAT_OPTION_CHARACTERS = 8_000


class RemoteJudge(Judge):
    def __init__(
        self,
        endpoint: JudgeEndpoint,
        wire: Wire,
        breaker: Breaker,
        meter: Meter | None = None,
        cell: str = "",
    ) -> None:
        self.name = endpoint.connection.backend.value
        self.timeout = endpoint.connection.timeout
        self.destination = endpoint.host
        self._endpoint = endpoint
        self._wire = wire
        self._breaker = breaker
        self._meter = meter
        self._cell = cell
        self._opening: asyncio.Task[None] | None = None

    @property
    def obstacle(self) -> JudgeFailure | None:
        if self._breaker.resting:
            return JudgeFailure(
                self.name,
                f"is being skipped after {FAILURES_BEFORE_REST} failures in a row",
                f"It will be tried again within {REST_SECONDS} seconds.",
            )
        return self.missing_setup

    @property
    def missing_setup(self) -> JudgeFailure | None:
        endpoint = self._endpoint
        if endpoint.lacks_key:
            return MissingSetup(self.name, "has no key", f"Set {endpoint.key_variables[-1]}.")
        if not endpoint.url:
            is_cloudflare = endpoint.connection.backend is Backend.CLOUDFLARE
            setting = "CLOUDFLARE_ACCOUNT_ID" if is_cloudflare else endpoint.connection.url_setting
            return MissingSetup(self.name, "has no address", f"Set {setting}.")
        return None

    async def rate(self, message: str, recent: str = "", *, insist: bool = False) -> Rating:
        state: State = {"recent_conversation": recent, "message": message} if recent else message
        question = rubrics.rating_question()
        async with self._one_try(insist) as ask:
            answers = await ask(state, {"effort": question})
            answer = self._choice(question, answers.get("effort"))
        return Rating(Effort(answer.choice), answer.confidence)

    async def score(self, task: str, guidance: str = "", *, insist: bool = False) -> Scoring:
        question = rubrics.scoring_question(guidance)
        async with self._one_try(insist) as ask:
            answers = await ask(task, {"effort": question})
            answer = ScoreAnswer.to(question, answers.get("effort"))
        return Scoring(answer.score, answer.confidence)

    async def route(
        self, task: str, skills: Mapping[str, str], cap: Effort, *, insist: bool = False
    ) -> Routing:
        questions = rubrics.routing_questions(skills)
        async with self._one_try(insist) as ask:
            state = {"task": task, "skills": list(skills), "effort_cap": cap.value}
            answers = await ask(state, questions)
            needs_skill = YesNoAnswer.model_validate(answers.get("needs_skill")).noul
            skill = (
                self._choice(questions["skill"], answers.get("skill"))
                if "skill" in questions
                else ChoiceAnswer(choice=next(iter(skills)), confidence=1.0)
            )
            effort = ChoiceAnswer.to(questions["effort"], answers.get("effort"))
        confidence = skill.confidence or 0.0
        ranked = dict(sorted(skill.probabilities.items(), key=lambda pair: -pair[1]))
        chosen = {skill.choice: ranked.get(skill.choice, confidence)}
        return Routing(chosen | ranked, confidence, needs_skill, Effort(effort.choice))

    def can_weigh(self, skills: Mapping[str, str]) -> bool:
        is_chat = self._endpoint.dialect is Dialect.CHAT
        room = MAX_CHAT_OPTION_CHARACTERS if is_chat else MAX_OPTION_CHARACTERS
        return len(skills) <= MAX_OPTIONS and sum(map(len, [*skills, *skills.values()])) <= room

    async def warm(self) -> None:
        if not self.missing_setup:
            await asyncio.gather(self._open(), return_exceptions=True)

    async def close(self) -> None:
        if self._opening is not None:
            (failure,) = await asyncio.gather(self._opening, return_exceptions=True)
            if failure is None:
                await self._wire.close()

    def _choice(self, question: Question, answer: object) -> ChoiceAnswer:
        choice = ChoiceAnswer.to(question, answer)
        if choice.confidence is None and self._endpoint.dialect is not Dialect.CHAT:
            raise ValueError("a choice with no confidence")
        return choice

    async def _open(self) -> None:
        if self._opening is None:
            self._opening = asyncio.create_task(self._wire.open())
        await asyncio.shield(self._opening)

    @asynccontextmanager
    async def _one_try(self, insist: bool) -> AsyncIterator[Ask]:
        if obstacle := self.missing_setup if insist else self.obstacle:
            raise obstacle

        async def ask(state: State, questions: Mapping[str, Question]) -> Answers:
            answers = await self._wire.ask(state, questions)
            used.input_tokens, used.output_tokens, used.cost = astuple(answers.used)
            return answers

        model = "/".join(filter(None, (self.name, self._endpoint.model)))
        counting = self._meter.call(model, self._cell) if self._meter else nullcontext(Used())
        try:
            async with counting as used, self._deadline():
                yield ask
        except CapReached as cap:
            reason = "was not asked, as the workspace's daily cap on model calls is reached"
            raise JudgeFailure(self.name, reason, "It renews at midnight UTC.") from cap

    @asynccontextmanager
    async def _deadline(self) -> AsyncIterator[None]:
        """Holds over the client's start, the request and the reading of the answer."""
        self._breaker.trying()
        try:
            async with asyncio.timeout(self.timeout):
                await self._open()
                yield
        except Declined:
            self._breaker.answered()  # It is up, and only this text is at fault.
            raise JudgeFailure(self.name, "declined to judge that text", "Put it another way.") from None
        except Exception as error:
            # The error's own words may quote the key or the text, so they go no further.
            failure = JudgeFailure(self.name, *self._diagnose(error))
            log.warning("The judge %s", failure)
            self._breaker.failed()
            raise failure from None
        self._breaker.answered()

    def _diagnose(self, error: Exception) -> tuple[str, str]:
        keys = " or ".join(self._endpoint.key_variables)
        check_address = f"Check the address ({self.destination}) and the model's name."
        match error:
            case TimeoutError():
                return f"did not answer within {self.timeout:g} s", remedy(
                    "Check the server, or allow it more time."
                )
            case ConnectionError():
                return f"could not be reached at {self.destination}", remedy(
                    "Check the address, and that it is up."
                )
            case StatusError(status=401 | 403 as status):
                return f"refused the key (HTTP {status})", remedy(
                    f"Check {keys}."
                ) if keys else "None is sent to it."
            case StatusError(status=402):
                return "is out of credit (HTTP 402)", remedy("Top up its account.")
            case StatusError(status=status) if status == 429 or status >= 500:
                return f"is busy or down (HTTP {status})", "Try again in a while."
            case StatusError(status=status):
                return f"refused the request (HTTP {status})", remedy(check_address)
            case ValueError():
                return "gave an answer that makes no sense", remedy(check_address)
            case _:
                return f"failed ({type(error).__name__})", remedy(check_address)
