"""The layout of notes: each line's bullet, checkbox and speaker, and the heading that it stands under."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from cells.hyperactive.notes.finding.names import NAME, NAMES, People, is_common, split_names

_RAW_LINE = re.compile(r"[^\r\n\v\f\x85\u2028\u2029]*(?:\r\n|.|$)", re.S)
_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:\.\d+)?(?: ?[APap][Mm])?[\])]?"
_PREFIX = re.compile(
    r"(?P<indent>[ \t\xa0>]*)(?P<hashes>#{1,6} +|={2,4} +)?"
    r"(?P<bullet>(?:(?:\\?[-*+–]|\d{1,2}[.)]|[a-z][.)]|[ivx]{2,4}\.|o(?=\t))(?:\s+|$)"
    r"|[•◦▪▫‣●○■·]\ufe0e?\s*)+)?"
    r"(?:(?P<open>\\?\[ ?\\?\]|[☐□⬜]|:(?:white_large_square|black_square_button):)\s*"
    r"|(?P<done>\\?\[[xX✓]\\?\]|[☑☒✅✓✔]\ufe0f?|:(?:white_check_mark|heavy_check_mark):)\s*)?"
    rf"(?:{_TIME}\s+(?:- )?)?(?:<[@+ ]?(?P<nick>(?!@?[UW][A-Z0-9]+>)[^\s<>/]+?)(?::[\w.]+)?>\s+)?"
)
_SPEAKER = re.compile(
    rf"[*_]*(?:\\?\[(?P<square>[^\[\]]{{1,60}}?)\\?\](?!\()|\((?P<round>[^()]{{1,60}})\)"
    rf"|\[(?P<linked>@?[^\[\]]{{1,40}})\]\(\S+\)(?=[*_]*:)|"
    rf"(?P<bare>{NAMES}|Speaker \d+)(?:[*_]* {_TIME}(?:\(\S+\))?)?(?=[*_]*(?::| [-–—]+ )))"
    r"[*_]*(?::| [-–—]+)?[*_]*(?:\s+|$)"
)
_TURN_HEADER = re.compile(rf"[*_]*({NAME})[*_]*\s+{_TIME}")
_GOES_ON = re.compile(r"(?:\.{3}|…):?\s*")
_RULE = re.compile(r"\s*([-=_*~])(?: ?\1){2,}\s*")
_LINK = re.compile(r"!?\[([^\[\]]*)\]\((?:[^()\s]|\([^()\s]*\))*\)")
_MARKS = re.compile(r"\*+|(?<!\w)_+|_+(?!\w)|`|\\(?=[^\w\s])|</?(?:b|i|u|em|strong|br|span|ins)\b[^<>]*>")
LONGEST_HEADING = 70


class Section(StrEnum):
    ACTIONS = "actions"
    EARLIER_ACTIONS = "earlier actions"
    DECISIONS = "decisions"
    ATTENDEES = "attendees"
    AGENDA = "agenda"


_ACTIONS = r"(?:action(?:s| ?items?| points?)?|ais?|to[- ]?do'?s?|next steps?|follow[- ]?ups?|tasks|homework)"
_EARLIER = r"\b(?:review\w*|previous|last|prior|past|old|completed?|closed|done|status|updates?|check)\b"
_SECTIONS = {
    Section.EARLIER_ACTIONS: rf"(?=.*{_EARLIER}).*\b(?:action ?items?|actions|ais|to-?dos)\b.*",
    Section.ACTIONS: (
        r"(?:(?:summary|recap|list) of |(?:new|open|outstanding|pending|key|suggested|agreed|my|our|other"
        r"|meeting|immediate|follow[- ]?up|assigned|current) |\w+ (?:and|&|/) )*"
        rf"{_ACTIONS}(?: ?(?:and|&|/|,) ?[\w -]+| (?:for|from|by) [^:]*| items?| list| summary|, by person)?"
        r"|.* action items|who does what|assignments|commitments"
    ),
    Section.DECISIONS: (
        r"(?:(?:key|summary of|main|final) )?(?:decisions?|resolutions?|agreements?|agreed|decided|resolved"
        r"|conclusions?)(?: (?:made|taken|reached|log))?|(?:what )?we (?:decided|agreed)"
    ),
    Section.ATTENDEES: (
        r"(?:\w+ ){0,2}(?:attend(?:ees|ance|ed|ing|ants)|present|participants|regrets|apologies|absent"
        r"|roll ?call)(?: \w+)?|people|who|guests|chairs?|scribes?|note ?takers?|facilitator|host|secretary"
    ),
    Section.AGENDA: r"(?:\w+ )?(?:agenda|topics)(?: items)?",
}


@dataclass(slots=True)
class Line:
    """With any lines that it wraps onto. `start` is past its bullet, and `body` past its speaker too."""

    start: int
    body: int
    end: int
    rank: tuple[int, int]
    """A line stands under the nearest one above it that has a lower rank."""
    is_bullet: bool = False
    checkbox: str = ""
    speaker: str = ""
    is_speech: bool = False
    """It names its speaker with a colon or as in a chat's log, and not with brackets or a dash."""
    follows_gap: bool = False
    follows_rule: bool = False
    words: str = ""
    heads: Section | None = None
    parent: "Line | None" = field(default=None, repr=False)
    has_children: bool = False

    @property
    def is_heading(self) -> bool:
        return self.rank[0] < _PLAIN

    def above(self) -> Iterator["Line"]:
        line = self.parent
        while line:
            yield line
            line = line.parent


_TITLED, _PLAIN = 7, 8
"""Ranks 1 to 6 are those of Markdown's headings."""


def plain(text: str) -> str:
    """Without Markdown's marks and the targets of its links, on one line."""
    return " ".join(_MARKS.sub("", _LINK.sub(r"\1", text)).replace("’", "'").split())


def section_named(words: str) -> Section | None:
    name = re.sub(r"\(.*|:\w+:|^[\W\d_]+|[\W_]+$", "", words.lower()).strip(" :")
    is_short = len(name) <= LONGEST_HEADING
    return next((each for each, rule in _SECTIONS.items() if is_short and re.fullmatch(rule, name)), None)


def read_outline(text: str) -> tuple[list[Line], People]:
    lines = _lines(text)
    for line in lines:
        line.words = plain(text[line.start : line.end])
        has_content = line.checkbox or re.search(r"\): *\w|^\(.*\) \w", line.words)
        line.heads = None if has_content else section_named(line.words)
        is_bold = re.fullmatch(r"(\*\*?|__)[^*_]+\1:?", text[line.start : line.end])
        if line.rank[0] == _PLAIN and not line.is_bullet and (line.heads or is_bold):
            line.rank = (_TITLED, 0)
    _nest(lines)
    people = People.named([*_attendees(lines), *re.findall(r"(?<![\w<])@([\w-]+)", text)])
    people = People.named([*people.known, *_give_speakers(text, lines, people)])
    return lines, people


def _lines(text: str) -> list[Line]:
    lines: list[Line] = []
    follows_gap, follows_rule = True, False
    for raw in _RAW_LINE.finditer(text):
        prefix, end = _PREFIX.match(text, *raw.span()), raw.start() + len(raw[0].rstrip())
        assert prefix is not None
        if prefix.end() >= end or _RULE.fullmatch(raw[0]):
            if re.fullmatch(r"={3,}|-{4,}", raw[0].strip()) and not follows_gap and not lines[-1].is_bullet:
                lines[-1].rank = (1 if "=" in raw[0] else 2, 0)
            follows_rule |= bool(_RULE.fullmatch(raw[0]) and lines and not lines[-1].is_heading)
            follows_gap = True
            continue
        is_bullet = bool(prefix["bullet"] or prefix["open"] or prefix["done"])
        depth = len(prefix["indent"].expandtabs(4)) + is_bullet
        rank = (len(prefix["hashes"].strip()), 0) if prefix["hashes"] else (_PLAIN, depth)
        checkbox = "open" if prefix["open"] else "done" if prefix["done"] else ""
        nick = prefix["nick"] or ""
        line = Line(prefix.end(), prefix.end(), end, rank, is_bullet, checkbox, nick, bool(nick))
        line.follows_gap, line.follows_rule = follows_gap, follows_rule
        if not follows_gap and prefix.end() == prefix.end("indent") and _wraps(text, lines[-1], line):
            lines[-1].end = end
        else:
            lines.append(line)
        follows_gap = follows_rule = False
    return lines


def _wraps(text: str, last: Line, line: Line) -> bool:
    before, words = text[last.start : last.end].rpartition("\n")[2], text[line.start : line.end]
    if last.is_heading or "|" in words or re.match(r"[*_\[#]*[\w@<> -]{1,25}[*_\]]*:(?!//)|\.{3}|…", words):
        return False
    is_indented = last.is_bullet and line.rank > last.rank
    is_cut = len(before) >= 55 and not before.endswith((".", "!", "?", ":"))
    return (is_indented and (is_cut or words[0].islower())) or (is_cut and words[0].islower())


def _nest(lines: list[Line]) -> None:
    above: list[Line] = []
    for last, line in zip([None, *lines], lines, strict=False):
        # A heading with no marks reaches only as far as the list below it.
        was_listed = last and (last.is_bullet or (line.follows_gap and not last.follows_gap))
        leaves_list = was_listed and last and not last.is_heading
        rank = (_TITLED, 0) if leaves_list and line.rank == (_PLAIN, 0) and _is_prose(line) else line.rank
        while above and (above[-1].rank >= rank or (line.follows_rule and not (last and last.heads))):
            above.pop()
        if above:
            line.parent, above[-1].has_children = above[-1], True
        above.append(line)


def _is_prose(line: Line) -> bool:
    """Not a name that heads one person's tasks."""
    return not People().are_names(line.words.rstrip(":"))


def _attendees(lines: list[Line]) -> Iterator[str]:
    for line in lines:
        label, _, listed = line.words.partition(":")
        if line.parent and line.parent.heads is Section.ATTENDEES:
            listed = line.words
        elif section_named(label) is not Section.ATTENDEES:
            continue
        for name in split_names(listed):
            first, *rest = name.split()
            if len(rest) <= 2 and not (is_common(first) and (rest or first.islower())):
                yield from (first, *(word for word in rest if not is_common(word)))


def _give_speakers(text: str, lines: list[Line], people: People) -> list[str]:
    """Also gives those speakers whose names are beyond doubt."""
    named: list[str] = []
    turn, last = "", ""
    for line in lines:
        if header := _TURN_HEADER.fullmatch(text, line.start, line.end):
            turn, line.body = header[1], line.end
        elif goes_on := _GOES_ON.match(text, line.start, line.end):
            line.speaker, line.body, line.is_speech = last, goes_on.end(), True
        elif not line.speaker and (found := _SPEAKER.match(text, line.start, line.end)):
            name = plain(found[found.lastgroup or 0])
            is_name = people.are_names(name, allow_handles=True) or name.startswith("Speaker ")
            if is_name and not section_named(name):
                line.speaker, line.body = name, found.end()
                line.is_speech = ":" in found[0] and found.lastgroup in ("bare", "linked")
        if turn and not line.speaker:
            line.speaker, line.is_speech = turn, True
        last = line.speaker or last
        named += [name for name in split_names(line.speaker) if people.sort_of(name) != "group"]
    return [word for name in named for word in name.split() if not is_common(word)]
