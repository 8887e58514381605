"""Parts an outline's lines into statements, each with what its label or its place marks it as."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from cells.hyperactive.notes.finding.commitments import Commitment, commitment_in
from cells.hyperactive.notes.finding.names import NAMES, People, is_common
from cells.hyperactive.notes.finding.outline import Line, Section, plain
from cells.hyperactive.notes.finding.verbs import class_of

LONGEST_STATEMENT = 600
"""Speech with no full stops is cut there."""


class Mark(StrEnum):
    NONE = "none"
    ACTION = "action"
    DECISION = "decision"


_ACTION = (
    r"(?:(?:new |next )?action(?: ?items?| points?|s)?|to[- ]?dos?|(?-i:A[IRP]s?|A/I)|next steps?"
    r"|follow[- ]?ups?|task)"
)
_DECISION = r"(?:(?:final )?decisions?|decided|resolved|resolution|agreed|agreement|conclusion|consensus)"
_FOR = (
    r"(?: ?#?-?\d+)?(?: ?\((?P<round>[^()]{1,50})\)| ?\[(?P<square>[^\[\]]{1,50})\](?!\()| (?:for"
    r"|on) (?P<for>[^:]{1,40}))?"
)
_LABEL = re.compile(
    r"(?:^|(?<=[.!?:;,)>–—-] )|(?<=\s)(?=[*_\[(]*(?-i:ACTION|AI\b|TODO|Action|DECISION)))[^\w\s<@]{0,4} ?(?:"
    rf"(?:(?P<action>{_ACTION})|{_DECISION})[*_]*{_FOR}[*_]*(?:(?:, \w+)?:|(?<=item),| [-–—=]+>?(?= )"
    r"|\\?[\])](?!\():?|(?<=[)\]]) )"
    r"|(?<=[#!@])(?:(?P<command>action|todo)|agreed?)\b:?"
    r"|(?-i:(?P<shouted>ACTION(?: ITEM)?|TODO|AI(?=[*_]* (?:<?@|\S+ (?:to|will) |\S+:)))|RESOLVED|AGREED"
    r"|DECISION)\b"
    r")[*_]*\s*",
    re.I,
)
_BREAK = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bcf)(?<!\b[A-Z])(?<!\b[DM]r)(?<!\.\.)"
    r"[.!?][*_)\"”]*\s+(?![(\[]?http)|;\s+|\s[-=]+>\s|\s→\s"
)
_NEXT_PERSON = re.compile(rf"(?:,? and|,| [-–—]+)\s+(?=(?P<who>{NAMES})(?: will| to|'ll|’ll) (?P<verb>\w+))")
_EARLIER = re.compile(r"(?i)\b(?:last \w+['’]s|previous|prior|old|completed) $")
_PART_OF_A_NAME = re.compile(r"(?i)\b(?:generative|gen|open|responsible|github|about|and|of|on|the|with) $")
_NO_DECISION = re.compile(
    r"(?i)\W*(?:no (?:consensus|decision|agreement)|not yet|undecided|pending|deferred)"
)
_FINISHED = re.compile(
    r"(?i)^\W*(?:done|completed?|closed|cancell?ed)\s*[\])*:–—-]|^~.*~$"
    r"|(?:[(\[:–—>.-]\s*(?:done|completed?|closed|cancell?ed)|(?-i:\bDONE)|✅|:white_check_mark:)\W*$"
)
_NOTHING = re.compile(
    r"(?i)\W*(?:none|n/?a|tb[ad]|nothing|no (?:new |open )?(?:actions?|decisions?|items))\b"
    r"(?:.{0,25}| [-–—(].*)"
)
_SAYS_LITTLE = re.compile(r"\W*(?:(?:https?://\S+)?|\w+|.*\?)\W*")


@dataclass(frozen=True, slots=True)
class Statement:
    start: int
    end: int
    words: str
    """Plain, and without its label and its speaker."""
    line: Line
    commitment: Commitment | None
    mark: Mark | None = None
    """None if nothing but its wording can tell."""
    named: str = ""
    """The owner that its label names, as in "AI(ben):"."""
    is_labelled: bool = False


def statements_in(text: str, line: Line, people: People) -> Iterator[Statement]:
    if line.heads or (line.body >= line.end):
        return
    body = text[line.body : line.end]
    labels = [
        label
        for label in _LABEL.finditer(body)
        if not _PART_OF_A_NAME.search(body, max(0, label.start() - 15), label.start())
        and not re.fullmatch(r"Agreed [-–—]+ ", label[0])  # In talk, that is assent to the last remark.
    ]
    starts = [line.body + label.start() for label in labels]
    placed = _mark_by_place(line, people)
    if not labels or labels[0].start():
        yield from _parted(text, line, people, (line.start, line.body, [*starts, line.end][0]), placed)
    for label, start, end in zip(labels, starts, [*starts[1:], line.end], strict=False):
        mark = Mark.ACTION if label["action"] or label["command"] or label["shouted"] else Mark.DECISION
        if _EARLIER.search(text, max(line.body, start - 30), start) or _NO_DECISION.match(body, label.end()):
            mark = Mark.NONE
        named = plain(label["round"] or label["square"] or label["for"] or "")
        named = named if " " not in named or people.are_names(named, allow_handles=True) else ""
        named = "" if named.isdigit() or (is_common(named) and not people.are_names(named)) else named
        # These labels also introduce plain remarks, so the wording has a say.
        is_weak = re.search(r"(?i)next step|follow", label[0])
        for each in _parted(text, line, people, (start, line.body + label.end(), end), mark):
            is_doubtful = is_weak and mark is Mark.ACTION and not _names_a_task(each)
            yield replace(each, named=named, is_labelled=True, mark=None if is_doubtful else each.mark)


def heading_of(line: Line, people: People) -> Line | None:
    """The line above it, or the one above that if the first only groups a list by person or by topic."""
    for above in line.above():
        if above.heads or not _only_groups(above, people):
            return above
    return None


def _only_groups(line: Line, people: People) -> bool:
    is_name = people.are_names(line.words.rstrip(":"), allow_handles=True)
    is_short = len(line.words.split()) <= 4 and not commitment_in(line.words, people)
    return line.has_children and (is_name or line.words.endswith(":") or (is_short and line.is_bullet))


def _mark_by_place(line: Line, people: People) -> Mark | None:
    heading = heading_of(line, people)
    section = heading and heading.heads
    if line.checkbox == "done" or (line.checkbox and section is Section.ATTENDEES):
        return Mark.DECISION if section is Section.DECISIONS else Mark.NONE
    if line.is_heading or (line.has_children and _only_groups(line, people)):
        return None
    if section is Section.DECISIONS:
        return Mark.DECISION
    if line.checkbox and people.are_names(line.words):
        return Mark.NONE
    is_listed = section is Section.ACTIONS and (line.is_bullet or len(line.words) < 160)
    return Mark.ACTION if is_listed or (line.checkbox and section is not Section.AGENDA) else None


def _names_a_task(statement: Statement) -> bool:
    found = statement.commitment
    return bool(found and found.shape != "thing" and found.verb_class in ("task", "deed"))


def _parted(
    text: str, line: Line, people: People, place: tuple[int, int, int], mark: Mark | None
) -> Iterator[Statement]:
    """`place` is where the stretch starts, where its words start, and where it ends."""
    start, body, end = place
    if mark and _FINISHED.search(plain(text[body:end])):
        mark = Mark.NONE
    pieces: list[Statement] = []
    for begin, stop in pairwise([body, *_cuts(text, body, end, people), end]):
        stop = begin + len(re.sub(r"(?:[\s,;–—→=>-]|\band\b){1,12}(?<!\w>)$", "", text[begin:stop].rstrip()))
        words = plain(text[begin:stop])
        piece = Statement(begin if pieces else start, stop, words, line, commitment_in(words, people))
        if not pieces:
            pieces.append(replace(piece, mark=mark))
        elif mark is Mark.NONE:
            break
        elif mark and len(pieces) == 1 and not (piece.commitment and piece.commitment.who):
            pieces[0] = replace(pieces[0], end=stop)  # It explains what was marked.
        else:
            is_another = mark and _names_a_task(piece)
            pieces.append(replace(piece, mark=Mark.ACTION if is_another else None))
    for piece in pieces:
        says_little = _SAYS_LITTLE.fullmatch(piece.words) and not _names_a_task(piece)
        is_empty = piece.mark and (says_little or _NOTHING.fullmatch(piece.words))
        if piece.words:
            yield replace(piece, mark=Mark.NONE) if is_empty else piece


def _cuts(text: str, start: int, end: int, people: People) -> list[int]:
    cuts = {found.end() for found in _BREAK.finditer(text, start, end) if found.end() < end}
    for found in _NEXT_PERSON.finditer(text, start, end):
        before = plain(text[max([start, *(cut for cut in cuts if cut < found.start())]) : found.start()])
        is_a_list = len(before.split()) < 2 or people.are_names(before)
        is_a_list |= found[0].strip() in (",", "and") and people.are_names(before.rpartition(" ")[2])
        if (
            not is_a_list
            and class_of(found["verb"])
            and (found["who"] == "I" or people.are_names(found["who"]))
        ):
            cuts.add(found.end())
    bounds = pairwise([start, *sorted(cuts), end])
    return [at for begin, stop in bounds for at in range(begin, stop, LONGEST_STATEMENT)][1:]
