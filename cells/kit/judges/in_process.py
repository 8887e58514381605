"""The embedded model as a judge."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from cells.kit.effort import Effort
from cells.kit.embedded import Embedded, EmbeddedUnavailable, ExampleTasks
from cells.kit.judges.connections import Backend
from cells.kit.judges.judge import SCORE_LEVELS, Judge, JudgeFailure, Rating, Routing, Scoring


class EmbeddedJudge(Judge):
    """It reads the text alone: it was trained on neither a conversation's excerpt nor extra guidance."""

    name = Backend.EMBEDDED.value

    def __init__(self, model: Embedded, timeout: float) -> None:
        self.timeout = timeout
        self._model = model
        self._waits_for_load = True

    @property
    def obstacle(self) -> JudgeFailure | None:
        return None if self._model.ready else self._not_ready()

    async def rate(self, message: str, recent: str = "", *, insist: bool = False) -> Rating:
        async with self._one_try():
            chances = await self._model.effort(message)
        effort = _likeliest(chances)
        return Rating(effort, chances[effort])

    async def score(self, task: str, guidance: str = "", *, insist: bool = False) -> Scoring:
        async with self._one_try():
            chances = await self._model.effort(task)
        score = sum(place * chances[level] for place, level in enumerate(SCORE_LEVELS))
        return Scoring(score, chances[Scoring(score, None).effort])

    async def route(
        self,
        task: str,
        skills: Mapping[str, str],
        cap: Effort,
        *,
        insist: bool = False,
        examples: ExampleTasks | None = None,
    ) -> Routing:
        async with self._one_try() as deadline:
            # A large catalog takes a while to read the first time, which no deadline should cut short.
            deadline.reschedule(None)
            await self._model.prepare(skills, examples)
        async with self._one_try():
            scores, chances = await asyncio.gather(
                self._model.route(task, skills, examples), self._model.effort(task)
            )
        return Routing(scores.probabilities, scores.confidence, scores.needs_skill, _likeliest(chances))

    def can_weigh(self, skills: Mapping[str, str]) -> bool:
        return True

    async def warm(self) -> None:
        await self._model.load()

    async def prepare(self, skills: Mapping[str, str], examples: ExampleTasks | None = None) -> None:
        """Read a catalog ahead of the first route, if the model can be had."""
        await self.warm()
        if self._model.ready:
            await self._model.prepare(skills, examples)

    @asynccontextmanager
    async def _one_try(self) -> AsyncIterator[asyncio.Timeout]:
        try:
            async with asyncio.timeout(self.timeout) as deadline:
                if self._waits_for_load and not self._model.ready:
                    await self._model.load()
                yield deadline
        except EmbeddedUnavailable:
            raise self._not_ready() from None
        except TimeoutError:
            # A slow download may cost one message its deadline, but not every message.
            self._waits_for_load = False
            raise self.obstacle or JudgeFailure(
                self.name, f"did not answer within {self.timeout:g} s"
            ) from None
        except Exception as error:
            raise JudgeFailure(self.name, f"failed ({type(error).__name__})") from None

    def _not_ready(self) -> JudgeFailure:
        return JudgeFailure(self.name, "is not ready", self._model.status)


def _likeliest(chances: Mapping[Effort, float]) -> Effort:
    return max(chances, key=chances.__getitem__)
