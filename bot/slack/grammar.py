"""Flags and ids in a command, as people and Slack clients really type them.

This is no shell: a quote matters only where it opens a value, so `it's` and `27"` are plain text.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from cells.kit.errors import Refusal, nearest

DOUBLE_QUOTES = '"“”„«»'
SINGLE_QUOTES = "'‘’"
LARGEST_ID = 2**31 - 1
MOST_FLAGS = 100
"""Each one may start a search of the rest of the text for a closing quote."""

_FLAG = re.compile(r"(?<!\S)(?P<dash>--?|[—–]-?)(?P<name>[a-z][a-z_-]*)(?:=|(?=\s|$))", re.IGNORECASE)
_DOUBLE, _SINGLE = f"[{DOUBLE_QUOTES}]", f"[{SINGLE_QUOTES}]"
_IN_DOUBLE = rf"[^{DOUBLE_QUOTES}]*"
_IN_SINGLE = rf"(?:[^{SINGLE_QUOTES}]|(?<=\w){_SINGLE}(?=\w))*"
# Quotes that close before a comma hold the first entry of a list, and not the whole value.
_QUOTED = re.compile(
    rf"\s*(?:{_DOUBLE}(?!{_IN_DOUBLE}{_DOUBLE},)(?P<double>.*?){_DOUBLE}"
    rf"|{_SINGLE}(?!{_IN_SINGLE}{_SINGLE},)(?P<single>.*?){_SINGLE})(?=\s|$)",
    re.DOTALL,
)
_IN_QUOTES = rf"(?:{_DOUBLE}{_IN_DOUBLE}{_DOUBLE}|{_SINGLE}{_IN_SINGLE}{_SINGLE})"
_LITERAL = re.compile(rf"(?<!\w){_IN_QUOTES}|`[^`]*`")
_ID = re.compile(r"#?([0-9]+)[.,:]?")
_QUOTED_ENTRY = rf"\s*{_IN_QUOTES}(?=\s*(?:,|$)|\s+{_IN_QUOTES})"
_THOUSANDS = r"\d{1,3}(?:,\d{3})+(?!\d)"
_PLAINLY_THOUSANDS = rf"[$€£¥₹]{_THOUSANDS}|\d,0\d\d(?:,000)*(?!\d)"


class Takes(Enum):
    NOTHING = auto()
    WORD = auto()
    """One word, or several in quotes. What follows belongs to the command's own text."""
    ITEM = auto()
    """An id, like a WORD; or words that name an item, like TEXT."""
    TEXT = auto()
    """All up to the next flag."""


@dataclass(frozen=True, slots=True)
class Arguments:
    text: str
    """What stands outside the flags, without the quotes around it."""
    flags: Mapping[str, list[str]]

    def has(self, name: str) -> bool:
        return name in self.flags

    def all(self, name: str) -> list[str]:
        return self.flags.get(name, [])

    def one(self, name: str) -> str | None:
        values = self.all(name)
        if len(values) > 1:
            raise Refusal(f"--{name} is given {len(values)} times; it takes one value.")
        return values[0] if values else None


def parse_arguments(text: str, known: Mapping[str, Takes]) -> Arguments:
    """An unknown flag is refused. It is text in quotes, or amid a sentence: “remove the --force flag”."""
    flags: dict[str, list[str]] = {}
    found = _next_flag(text, 0, known)
    outside = [text[: found[1].start()] if found else text]
    _refuse_unknown(outside[0], known, after=None)
    while found:
        if len(outside) > MOST_FLAGS:
            raise Refusal(f"A command takes {MOST_FLAGS} flags at most.")
        name, flag = found
        found = _next_flag(text, flag.end(), known)
        if known[name] is Takes.NOTHING and flag[0].endswith("="):
            raise Refusal(f"--{name} takes no value: give it alone, or leave it out.")
        following = text[flag.end() : found[1].start() if found else None]
        value, spare = _value_of(name, known[name], following, text_is_missing=not "".join(outside).strip())
        _refuse_unknown(following, known, after=flag)
        flags.setdefault(name, []).append(value)
        outside.append(spare)
    return Arguments(unquoted(" ".join(part.strip() for part in outside if part.strip())), flags)


def refuse_flags(text: str) -> None:
    """For a command that has none, and would otherwise file one as part of its text."""
    _refuse_unknown(text, {}, after=None)


def _next_flag(text: str, start: int, known: Mapping[str, Takes]) -> tuple[str, re.Match[str]] | None:
    quoted = _QUOTED.match(text, start)
    if quoted and quoted["single"] and text[quoted.end() :].lstrip()[:1] not in "-—–":
        quoted = None  # Two lone apostrophes, as in: 'tis the season --why the kids' play
    by_letters = {name.replace("-", ""): name for name in known}
    for flag in _FLAG.finditer(text, quoted.end() if quoted else start):
        letters = re.sub("[-_]", "", flag["name"].lower())
        if letters in by_letters:
            return by_letters[letters], flag
        if flag["dash"] == "-":
            continue
        if meant := nearest(letters, by_letters, cutoff=0.75 if flag["dash"] == "--" else 0.82):
            raise Refusal(f"There is no flag --{flag['name']}. Did you mean --{by_letters[meant]}?")
    return None


def _refuse_unknown(part: str, known: Mapping[str, Takes], after: re.Match[str] | None) -> None:
    """`after` is the flag that the part follows. Whoever wrote it with a long dash writes the next so too."""
    if unquoted(part) != part.strip():
        return
    bare = _LITERAL.sub("x", part).strip()
    for flag in _FLAG.finditer(bare):
        is_written_as_one = flag["dash"] in ("--", after and after["dash"]) and flag["dash"] != "-"
        follows_a_word = bare[: flag.start()].rstrip()[-1:] not in "?.!"
        if is_written_as_one and (after or not follows_a_word or flag.end() == len(bare)):
            names = ", ".join(f"--{name}" for name in known)
            hint = f"The flags are {names}." if names else "This command has none."
            raise Refusal(
                f"There is no flag --{flag['name'][:40]}. {hint} If you meant it as text, put it in quotes."
            )


def _value_of(name: str, takes: Takes, following: str, text_is_missing: bool) -> tuple[str, str]:
    if takes is Takes.NOTHING:
        return "", following
    if takes is Takes.ITEM:
        is_one_word = text_is_missing or _QUOTED.match(following) or _ID.fullmatch(first_word(following)[0])
        takes = Takes.WORD if is_one_word else Takes.TEXT
    value, spare = first_word(following) if takes is Takes.WORD else (unquoted(following), "")
    # In `--seat "ops: the deploy" Ship it?` the question comes last, unlike in `Ship --why "A" is late`.
    if takes is Takes.TEXT and value == following.strip() and _QUOTED.match(following):
        quoted, after = first_word(following)
        value, spare = (quoted, after) if text_is_missing and not after.startswith(",") else (value, "")
    if not value:
        raise Refusal(f"--{name} needs a value after it.")
    return value, spare


def first_word(text: str) -> tuple[str, str]:
    """The first word, or first quoted phrase, and the rest."""
    if quoted := _QUOTED.match(text):
        return (quoted["double"] or quoted["single"] or "").strip(), text[quoted.end() :].strip()
    word, rest = [*text.split(maxsplit=1), "", ""][:2]
    return word, rest.strip()


def unquoted(text: str) -> str:
    """`text` without the one pair of quotes around all of it. They need not match: “this" counts."""
    text = text.strip()
    inside, after = first_word(text)
    return inside if _QUOTED.match(text) and not after else text


def comma_list(text: str) -> list[str]:
    """A comma in quotes or in a number, as in `$1,500` or `1,500, 2,500`, parts nothing."""
    number = _THOUSANDS if ", " in text else _PLAINLY_THOUSANDS
    entries = re.findall(rf"{_QUOTED_ENTRY}|(?:{number}|[^,])+", text)
    return [unquoted(entry) for entry in entries if entry.strip()]


def as_id(word: str) -> int | None:
    """12 for `12` or `#12`; None if the word is no id."""
    match = _ID.fullmatch(word.strip())
    if match is None:
        return None
    if len(match[1]) > len(str(LARGEST_ID)) or int(match[1]) > LARGEST_ID:
        raise Refusal("That number is too large to be an id.")
    return int(match[1])
