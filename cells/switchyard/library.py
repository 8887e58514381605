"""The skills on disk. Every look lists the folders again, but reads only the files that have changed."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from cells.kit.errors import Refusal, nearest
from cells.switchyard.examples_file import read_examples_file
from cells.switchyard.folders import SkillFolder, search
from cells.switchyard.skill_file import MAX_DESCRIPTION, read_skill_file

SHIPPED = Path(__file__).parent / "skills"
MAX_SKILLS = 5000
MAX_EXAMPLES_IN_ALL = 20_000


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    description: str
    path: Path
    examples: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    """What is amiss with a skill that is offered all the same."""

    @property
    def is_shipped(self) -> bool:
        return self.path.is_relative_to(SHIPPED)


@dataclass(frozen=True, slots=True)
class Broken:
    folder: str
    reason: str


@dataclass(frozen=True, slots=True)
class Catalog:
    skills: dict[str, Skill]
    """By name in lower case, the team's own first."""
    broken: list[Broken]

    @property
    def descriptions(self) -> dict[str, str]:
        return {skill.name: skill.description for skill in self.skills.values()}

    @property
    def examples(self) -> dict[str, tuple[str, ...]]:
        return {skill.name: skill.examples for skill in self.skills.values() if skill.examples}

    @property
    def warnings(self) -> list[str]:
        return [f"Kept {skill.name}: {each}" for skill in self.skills.values() for each in skill.warnings]

    def find(self, name: str) -> Skill | None:
        return self.skills.get(name.strip().lower())


class SkillLibrary:
    def __init__(self, folder: Path | None, *, with_shipped: bool = True) -> None:
        self.folder = folder.expanduser() if folder else None
        self._with_shipped = with_shipped
        self._read: dict[SkillFolder, Skill | Broken] = {}
        self._looking = asyncio.Lock()

    async def catalog(self) -> Catalog:
        """The skills as they are now. Raises Refusal past the limit."""
        async with self._looking:
            return await asyncio.to_thread(self._look)

    async def prose(self, name: str) -> str:
        """A skill's instructions, or its description if it has no others. Its scripts are never run."""
        catalog = await self.catalog()
        skill = catalog.find(name)
        if skill is None:
            suggestion = nearest(name, catalog.skills)
            hint = f"Did you mean {suggestion}?" if suggestion else "/switchyard skills lists them."
            raise Refusal(f"There is no skill named “{name}”. {hint}")
        return (await asyncio.to_thread(read_skill_file, skill.path)).prose or skill.description

    def _look(self) -> Catalog:
        seen: dict[SkillFolder, Skill | Broken] = {}
        catalog = Catalog({}, [])
        places: dict[str, str] = {}
        for place, found in self._skills_in(self.folder, seen) if self.folder else []:
            if isinstance(found, Broken):
                catalog.broken.append(found)
            elif taken_by := places.get(found.name.lower()):
                reason = f"The name {found.name} is taken by the folder {taken_by}."
                catalog.broken.append(Broken(place, reason))
            else:
                catalog.skills[found.name.lower()], places[found.name.lower()] = found, place
        for _, found in self._skills_in(SHIPPED, seen) if self._with_shipped else []:
            if isinstance(found, Skill):
                catalog.skills.setdefault(found.name, found)
        self._read = seen
        if (count := sum(len(skill.examples) for skill in catalog.skills.values())) > MAX_EXAMPLES_IN_ALL:
            raise Refusal(f"The skills hold {count:,} examples; the limit is {MAX_EXAMPLES_IN_ALL:,}.")
        return catalog

    def _skills_in(
        self, root: Path, seen: dict[SkillFolder, Skill | Broken]
    ) -> list[tuple[str, Skill | Broken]]:
        """Each with its folder's path from the root."""
        folders = search(root)
        if len(folders.found) > MAX_SKILLS:
            raise Refusal(
                f"The skills folder holds {len(folders.found):,} skills; the limit is {MAX_SKILLS:,}."
            )
        for folder in folders.found:
            seen[folder] = self._read.get(folder) or _read(folder)
        return [
            *((folder.place, seen[folder]) for folder in folders.found),
            *((place, Broken(place, reason)) for place, reason in folders.faults.items()),
        ]


def _read(folder: SkillFolder) -> Skill | Broken:
    path = Path(folder.skill_file[0])
    try:
        name, description, _ = read_skill_file(path)
    except Refusal as refusal:
        return Broken(folder.place, str(refusal))
    warnings = []
    if len(description) > MAX_DESCRIPTION:
        warnings.append(
            f"Its description is {len(description):,} characters long; the format allows {MAX_DESCRIPTION:,}."
        )
    examples: tuple[str, ...] = ()
    try:
        if folder.examples_file:
            examples = read_examples_file(Path(folder.examples_file[0]))
    except Refusal as refusal:
        warnings.append(f"Its examples are not used. {refusal}")
    return Skill(name, description, path, examples, tuple(warnings))
