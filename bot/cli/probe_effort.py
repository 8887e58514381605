"""`cellbot probe effort`: what effortless would conclude from a message with no history."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from bot.cli.probing import Probe, open_core, required_case_text
from bot.settings import Settings
from cells.effortless.choice import Picker
from cells.effortless.phrases import named_level
from cells.kit.picks import Pick


@asynccontextmanager
async def effort_probe(settings: Settings) -> AsyncIterator[Probe]:
    """`"sure": false` marks a turn that the bot would leave to the model's default."""
    async with open_core(settings) as core:
        chain = core.effortless
        await core.judges.warm()

        async def probe(case: Mapping[str, object]) -> dict[str, object]:
            text = required_case_text(case)
            if named := named_level(text):
                return _answer(Pick(named.at_most(chain.settings.effort_ceiling), Picker.NAMED, 1.0))
            verdict = await chain.decide(text)
            answer = _answer(verdict.pick or verdict.guess)
            if verdict.pick is None:
                answer["sure"] = False
            if verdict.passed_over:
                answer["passed_over"] = list(verdict.passed_over)
            return answer

        yield probe


def _answer(pick: Pick | None) -> dict[str, object]:
    if pick is None:
        return {"effort": None, "confidence": None, "judge": None}
    return {"effort": pick.effort, "confidence": pick.confidence, "judge": pick.judge}
