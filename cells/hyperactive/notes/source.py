"""The text that notes are read from: what was pasted, a file, or the messages of a thread."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from cells.hyperactive.notes.finding.finder import find_in
from cells.hyperactive.notes.finding.names import WRITER
from cells.hyperactive.notes.finding.outline import Section, read_outline, section_named
from cells.hyperactive.notes.headings import names_a_meeting

MAX_NOTES = 200_000
"""Characters: the transcript of about three hours."""
_BETWEEN_PARTS = "\n\n---\n\n"
_ENOUGH_TO_TELL = 12_000


@dataclass(frozen=True, slots=True)
class Part:
    text: str
    link: str | None = None
    author: str = ""
    """A mention or a name. Empty for the person who gave the notes."""
    is_speech: bool = False
    """A message of a thread, whose lines are all its author's words."""
    written_at: datetime | None = None
    tz: str | None = None


class Source:
    def __init__(self, parts: Sequence[Part]) -> None:
        self.parts, self.text = parts, ""
        self._starts: list[int] = []
        for part in parts:
            self.text += _BETWEEN_PARTS * bool(self._starts)
            self._starts.append(len(self.text))
            is_chat = part.is_speech and part.author and not looks_like_notes(part.text)
            self.text += _as_turns(part) if is_chat else part.text

    def part_at(self, position: int) -> Part:
        return self.parts[bisect_right(self._starts, position) - 1]


def _as_turns(part: Part) -> str:
    return "\n".join(f"{part.author}: {line.strip()}" for line in part.text.splitlines() if line.strip())


def holds_rows(message: str) -> bool:
    """Whether a message that asks for action items brings the notes itself."""
    return "\n" in message or any(found.owner or found.is_marked for found in find_in(message))


def looks_like_notes(text: str) -> bool:
    """Whether a message is a record of a meeting, and not the writer's own list or request."""
    if "\n" not in (text := text[:_ENOUGH_TO_TELL]):
        return False
    lines, _ = read_outline(text)
    if len(lines) < 2:
        return False
    labels = {section_named(re.split(r":| [-–—] ", line.words)[0]) for line in lines}
    if Section.ATTENDEES in labels and lines[2:]:
        return True
    found = find_in(text)
    others = [each for each in found if each.owner not in ("", WRITER)]
    speakers = {line.speaker for line in lines if line.is_speech}
    has_decisions = any(each.is_marked and each.kind == "decision" for each in found)
    has_heading = names_a_meeting(lines[0].words) and not (found and found[0].start < lines[0].end)
    return (
        len(others) >= 2
        or bool(others and (lines[2:] or others[0].is_marked or others[0].start >= lines[0].end))
        or (has_heading and bool(found or lines[3:]))
        or (len(speakers) >= 2 and bool(lines[2:]))
        or (has_decisions and len({each.kind for each in found}) > 1)
    )
