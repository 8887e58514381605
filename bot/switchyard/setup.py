"""Builds switchyard from the settings, and checks its skills."""

from bot.settings import Settings
from bot.slack.text import counted
from cells.kit.errors import Refusal
from cells.kit.judges import Check, Judges
from cells.switchyard.library import SkillLibrary
from cells.switchyard.service import Switchyard

BROKEN_NAMED = 5


def build_switchyard(settings: Settings, judges: Judges, library: SkillLibrary | None = None) -> Switchyard:
    library = library or SkillLibrary(settings.skills_dir, with_shipped=settings.switchyard.shipped_skills)
    return Switchyard(settings.switchyard, judges, library, settings.effortless.effort_ceiling)


async def check_skills(library: SkillLibrary) -> Check:
    try:
        catalog = await library.catalog()
    except Refusal as refusal:
        return Check("skills", False, str(refusal))
    sentences = [f"{counted(len(catalog.skills), 'skill')} to choose from."]
    sentences += [f"Skipped {each.folder}: {each.reason}" for each in catalog.broken[:BROKEN_NAMED]]
    if others := len(catalog.broken[BROKEN_NAMED:]):
        sentences.append(f"/switchyard skills names {others:,} more that are skipped.")
    return Check("skills", not catalog.broken, " ".join(sentences))
