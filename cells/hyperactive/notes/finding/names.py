"""Which words of a text are people's names."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cells.hyperactive.notes.finding.verbs import class_of, word_set

COMMON_WORDS = Path(__file__).with_name("common_words.txt")
WRITER = "I"
"""The owner of an "I'll…" that has no speaker."""

_WORD = r"(?:<@\w+>|@?[^\W\d_][\w'-]*(?:\.\w+)*+)"
_SURNAME = r"(?: (?:van |von |de |der |da |di |la |al )*(?-i:[A-ZÀ-Þ])[\w'-]*\.?(?<!\w\w\.))"
NAME = rf"{_WORD}{_SURNAME}{{0,2}}(?: \(@?[\w -]{{1,25}}\))?"
_JOIN = r"(?: ?[,/&+] ?(?:and )?| and | (?=<?@))"
NAMES = rf"{NAME}(?:{_JOIN}{NAME}){{0,7}}"
GROUP = re.compile(
    r"(?i)(?:the )?(?:all(?: \w+s)?|every(?:one|body)|(?:\w+ )?(?:team|staff|chairs?|co-chairs|leads|editors"
    r"|maintainers|members|committee|group)|folks|legal|finance|marketing|sales)"
)
_NEVER = word_set(
    """
    i we you he she they it ai ais ar todo tbd tba na n/a pr prs ci api url wip fyi ok okay ps nb eta eod eow
    asap re q a qa ui ux faq rfc kep cve lgtm mvp poc sdk cli os http https note notes yesterday today
    tomorrow blockers blocker monday tuesday wednesday thursday friday saturday sunday january february march
    july september october november december github slack google zoom jira docker linux windows python
    """
)


@cache
def _common_words() -> frozenset[str]:
    return frozenset(COMMON_WORDS.read_text(encoding="utf-8").split())


def is_common(word: str) -> bool:
    word, known = word.lower(), _common_words()
    stems = (word, re.sub(r"(?<=\w{4})(?:s|ed|ing|ly)$|'\w+$", "", word), word.rpartition("-")[2])
    is_derived = re.search(r"\w{3}(?:tion|sion|ment|ity|ness|ance|ence|ing|able|ive)s?$", word)
    return bool(
        is_derived
        or word in _NEVER
        or any(stem in known for stem in stems)
        or (class_of(word) and word != "mark")
    )


def split_names(names: str) -> list[str]:
    bare = re.sub(r" \([^()]*\)", "", names)
    return [name.strip() for name in re.split(_JOIN, bare) if name.strip()]


@dataclass(frozen=True, slots=True)
class People:
    known: frozenset[str] = frozenset()
    """The words, in lower case, of each name that the text gives as a speaker, an attendee or a handle."""

    @classmethod
    def named(cls, names: Iterable[str]) -> "People":
        words = {word for name in names for word in re.findall(r"[^\W\d_][\w-]*", name.lower())}
        return cls(frozenset(words - _NEVER))

    def sort_of(self, name: str) -> str:
        """How much a name it is. Empty if it is none."""
        first, *rest = re.sub(r" \(.*", "", name).split()
        if "@" in first or first.lower() in self.known:
            return "known"
        if GROUP.fullmatch(name):
            return "group"
        if is_common(first) or re.search(r"\d|\.\w{2}|'s$", first) or (rest and class_of(rest[-1])):
            return ""
        if re.search(r"[a-z][A-Z][a-z]{2}|^[A-Z]{3,}-", first) and not re.match(r"Ma?c|D[ei]|L[ae]", first):
            return "title"  # As products and groups are spelt.
        if first.islower():
            return "handle"
        if first.isupper():
            return "initials" if len(first) <= 3 else ""
        return "title" if any(is_common(word) and len(word) > 5 for word in rest) else "name"

    def are_names(self, names: str, *, allow_handles: bool = False) -> bool:
        refused = ("", "title") if allow_handles else ("", "title", "handle")
        parts = split_names(names) if re.fullmatch(NAMES, names) or GROUP.fullmatch(names) else []
        return bool(parts) and all(self.sort_of(name) not in refused for name in parts)
