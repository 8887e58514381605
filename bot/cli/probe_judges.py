"""`cellbot probe effort` and `cellbot probe route`: what the judges would conclude from a text."""

import sys
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, closing
from pathlib import Path

from bot.cli.probe_cases import Case, Probe, required_text
from bot.settings import Settings
from cells.actions.core import Core
from cells.effortless.choice import Picker
from cells.effortless.phrases import named_level
from cells.kit.errors import Refusal
from cells.kit.judges.judge import MAX_TASK
from cells.kit.picks import Pick
from storage.database import Database

ADVICE_SHOWN = ("skill", "best", "probability", "confidence", "needs_skill", "effort", "judge")


@asynccontextmanager
async def effort_probe(settings: Settings) -> AsyncIterator[Probe]:
    """`"sure": false` marks a turn that the bot would leave to the model's default."""
    async with open_core(settings) as core:
        chain = core.effortless
        await core.judges.warm()

        async def probe(case: Case) -> Case:
            text = required_text(case, MAX_TASK)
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


@asynccontextmanager
async def route_probe(settings: Settings, skills_dir: Path | None = None) -> AsyncIterator[Probe]:
    """With `skills_dir`, its skills are the only candidates. Faulty ones are named on standard error."""
    if skills_dir:
        alone = settings.switchyard.model_copy(update={"shipped_skills": False})
        settings = settings.model_copy(update={"skills_dir": skills_dir, "switchyard": alone})
    async with open_core(settings) as core:
        switchyard = core.switchyard
        catalog = await switchyard.library.catalog()
        for broken in catalog.broken:
            print(f"Skipped {broken.folder}: {broken.reason}", file=sys.stderr)
        for warning in catalog.warnings:
            print(warning, file=sys.stderr)
        if not catalog.skills:
            raise Refusal("There are no skills to choose from. Each needs a folder with a SKILL.md.")
        await switchyard.warm()

        async def probe(case: Case) -> Case:
            advice = await switchyard.route(required_text(case, MAX_TASK))
            return {name: getattr(advice, name) for name in ADVICE_SHOWN}

        yield probe


@asynccontextmanager
async def open_core(settings: Settings) -> AsyncIterator[Core]:
    """A probe stores nothing, so its database is never opened."""
    with closing(Database("sqlite:///unopened.db")) as unused:
        async with aclosing(Core(settings, unused, is_metered=False)) as core:
            yield core
