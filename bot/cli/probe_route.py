"""`cellbot probe route`: what switchyard would advise for a task."""

import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from bot.cli.probe import Probe
from bot.cli.probing import open_judges, text_of
from bot.settings import Settings
from bot.switchyard.setup import build_switchyard
from cells.kit.errors import Refusal
from cells.switchyard.library import SkillLibrary


@asynccontextmanager
async def route_probe(settings: Settings, skills_dir: Path | None = None) -> AsyncIterator[Probe]:
    """With `skills_dir`, its skills are the only candidates. Broken ones are named on standard error."""
    async with open_judges(settings) as judges:
        switchyard = build_switchyard(
            settings, judges, SkillLibrary(skills_dir, with_shipped=False) if skills_dir else None
        )
        catalog = await switchyard.library.catalog()
        for broken in catalog.broken:
            print(f"Skipped {broken.folder}: {broken.reason}", file=sys.stderr)
        if not catalog.skills:
            raise Refusal("There are no skills to choose from. Each needs a folder with a SKILL.md.")
        await switchyard.warm()

        async def probe(case: Mapping[str, object]) -> dict[str, object]:
            advice = await switchyard.route(text_of(case))
            return {
                "skill": advice.skill,
                "best": advice.best,
                "probability": advice.probability,
                "confidence": advice.confidence,
                "needs_skill": advice.needs_skill,
                "effort": advice.effort,
                "judge": advice.judge,
            }

        yield probe
