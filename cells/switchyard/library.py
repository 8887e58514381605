"""The skills on disk. Every look lists the folders again, but reads only the files that have changed."""

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from cells.kit.errors import Refusal, nearest
from cells.switchyard.skill_file import read_skill_file

SHIPPED = Path(__file__).parent / "skills"
MAX_SKILLS = 5000
FILE_NAMES = ("SKILL.md", "skill.md")


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    description: str
    path: Path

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

    def find(self, name: str) -> Skill | None:
        return self.skills.get(name.strip().lower())


Version: TypeAlias = tuple[str, int, int, int]
"""A file's path, size, and times of change."""


class SkillLibrary:
    def __init__(self, folder: Path | None, *, with_shipped: bool = True) -> None:
        self.folder = folder.expanduser() if folder else None
        self._with_shipped = with_shipped
        self._read: dict[Version, Skill | Broken] = {}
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
        seen: dict[Version, Skill | Broken] = {}
        catalog = Catalog({}, [])
        for found in self._skills_in(self.folder, seen) if self.folder else []:
            if isinstance(found, Broken):
                catalog.broken.append(found)
            elif counterpart := catalog.find(found.name):
                reason = f"The name {found.name} is taken by the folder {counterpart.path.parent.name}."
                catalog.broken.append(Broken(found.path.parent.name, reason))
            else:
                catalog.skills[found.name.lower()] = found
        for found in self._skills_in(SHIPPED, seen) if self._with_shipped else []:
            if isinstance(found, Skill):
                catalog.skills.setdefault(found.name, found)
        self._read = seen
        return catalog

    def _skills_in(self, root: Path, seen: dict[Version, Skill | Broken]) -> list[Skill | Broken]:
        try:
            with os.scandir(root) as entries:
                folders = sorted(
                    entry.path
                    for entry in entries
                    if entry.is_dir() and not entry.name.startswith((".", "__"))
                )
        except OSError as error:
            return [Broken(str(root), f"The skills folder can't be read: {error.strerror}.")]
        versions = {folder: _version_in(folder) for folder in folders}
        if (count := sum(map(bool, versions.values()))) > MAX_SKILLS:
            raise Refusal(f"The skills folder holds {count:,} skills; the limit is {MAX_SKILLS:,}.")
        for version in filter(None, versions.values()):
            seen[version] = self._read.get(version) or _read(Path(version[0]))
        return [
            seen[version] if version else Broken(Path(folder).name, "It has no SKILL.md.")
            for folder, version in versions.items()
        ]


def _version_in(folder: str) -> Version | None:
    for name in FILE_NAMES:
        path = f"{folder}{os.sep}{name}"
        try:
            stat = os.stat(path)  # noqa: PTH116 - a Path for each of 5,000 skills would double a route's time
        except OSError:
            continue
        return path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
    return None


def _read(path: Path) -> Skill | Broken:
    try:
        name, description, _ = read_skill_file(path)
    except Refusal as refusal:
        return Broken(path.parent.name, str(refusal))
    return Skill(name, description, path)
