"""Finds the skills' folders under a root, which may be the clone of a whole repository."""

import os
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from cells.kit.errors import Refusal
from cells.switchyard.examples_file import EXAMPLES_FILE

FILE_NAMES = ("SKILL.md", "skill.md")
MAX_DEPTH = 8
MAX_FOLDERS = 20_000
HIDDEN_WITH_SKILLS = {".agents", ".claude", ".codex", ".cursor", ".github", ".curated", ".experimental"}
DEPENDENCIES = {"node_modules", "site-packages"}

Version: TypeAlias = tuple[str, int, int, int]
"""A file's path, size, and times of change."""


@dataclass(frozen=True, slots=True)
class SkillFolder:
    place: str
    """Its path from the root."""
    skill_file: Version
    examples_file: Version | None


@dataclass(slots=True)
class FolderSearch:
    found: list[SkillFolder] = field(default_factory=list)
    """The least deep first."""
    faults: dict[str, str] = field(default_factory=dict)
    """By place, why a folder gave no skill."""


def search(root: Path) -> FolderSearch:
    """A skill's own subfolders hold its material, and are not searched. Raises Refusal past the limit."""
    result, others = FolderSearch(), []
    visited: set[tuple[int, int]] = set()
    waiting = deque([(str(root), "")])
    while waiting:
        path, place = waiting.popleft()
        try:
            stat = os.stat(path)  # noqa: PTH116 - a Path for each of 5,000 skills would double a route's time
            if (stat.st_dev, stat.st_ino) in visited:  # reached again through a link
                continue
            visited.add((stat.st_dev, stat.st_ino))
            with os.scandir(path) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError as error:
            subject = "It" if place else "The skills folder"
            result.faults[place or path] = f"{subject} can't be read: {error.strerror}."
            continue
        if len(visited) > MAX_FOLDERS:
            raise Refusal(f"The skills folder holds over {MAX_FOLDERS:,} folders. Name one further down.")
        if skill_file := _version(entries, *FILE_NAMES):
            result.found.append(SkillFolder(place or root.name, skill_file, _version(entries, EXAMPLES_FILE)))
            if place:
                continue
        elif place:
            others.append(place)
        if place.count("/") + 1 < MAX_DEPTH:
            waiting += [(each.path, f"{place}/{each.name}".lstrip("/")) for each in filter(_is_open, entries)]
    result.faults |= dict.fromkeys(_meant_as_skills(others, result.found, root), "It has no SKILL.md.")
    return result


def _is_open(entry: os.DirEntry[str]) -> bool:
    is_private = entry.name.startswith((".", "__")) and entry.name not in HIDDEN_WITH_SKILLS
    # Unlike the entry's own method, isdir does not raise for a link that points at itself.
    return not is_private and entry.name not in DEPENDENCIES and os.path.isdir(entry)  # noqa: PTH112


def _version(entries: list[os.DirEntry[str]], *names: str) -> Version | None:
    for entry in entries:
        if entry.name.lower() in names:
            try:
                stat = entry.stat()
            except OSError:
                return entry.path, 0, 0, 0  # Reading it will name the cause.
            return entry.path, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
    return None


def _meant_as_skills(others: list[str], found: list[SkillFolder], root: Path) -> list[str]:
    """Folders with no skill that stand among skills alone: a repository's `docs` is no broken skill."""
    parents = (
        {_parent(each.place) for each in found if Path(each.skill_file[0]).parent != root}
        if others
        else set()
    )
    higher = {
        "/".join(parts[:n]) for parts in (p.split("/") for p in parents if p) for n in range(len(parts))
    }
    lists_of_skills = parents - higher if found else {""}
    return [place for place in others if _parent(place) in lists_of_skills and "/." not in f"/{place}"]


def _parent(place: str) -> str:
    return place.rpartition("/")[0]
