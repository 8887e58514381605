"""`cellbot probe route`: what switchyard would advise for a task."""

import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from bot.cli.probing import Probe, open_core, required_case_text
from bot.settings import Settings
from cells.kit.errors import Refusal

SHOWN = ("skill", "best", "probability", "confidence", "needs_skill", "effort", "judge")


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

        async def probe(case: Mapping[str, object]) -> dict[str, object]:
            advice = await switchyard.route(required_case_text(case))
            return {name: getattr(advice, name) for name in SHOWN}

        yield probe
