"""Whether a Slack status says that its owner is away.

A word such as "holiday" says so only where it is what its clause states, of its writer and of now.
"""

import re
from contextlib import suppress
from datetime import date

from cells.hyperactive.when import Period, UnreadableWhen
from cells.hyperactive.when.reading import find_period

_AWAY_EMOJI = frozenset(
    {":palm_tree:", ":desert_island:", ":beach_with_umbrella:", ":face_with_thermometer:", *"🌴🏝🏖🤒"}
)
_EMOJI = re.compile(r":[a-z_+-][\w+-]*:|[^\w\s\x21-\x7e’]")
_CLAUSE_END = re.compile(r"[,;|!?()\[\]]|[.:](?!\d)|\s[-/]+\s")
_ABSENCE = re.compile(
    r"\b(?:vacation(?:ing)?|vacay|holidays?|sick|ill|unwell|ooo|oof|pto|out[ -]of[ -](?:the )?office"
    r"|(?:days?|time|week) off|(?:on|annual|parental|maternity|paternity|medical|family|bereavement) leave"
    r"|sabbatical|honeymoon|(?:off|out|away)(?= (?:today|until|till?|through|thru|this week|all week)\b))\b",
    re.I,
)
_MAY_FOLLOW = re.compile(
    r"\W*(?:$|\d|(?:in|at|on|to|for|from|with|and|but|until|till?|through|thru|back|returning|please|no"
    r"|today|now|this|all|the|again|days?|leave|mode|time|break|ooo|pto"
    r"|(?:mon|tues?|wed(?:nes)?|thur?s?|fri|sat(?:ur)?|sun)(?:day)?"
    r"|jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?)\b)",
    re.I,
)
"""Any other word is a thing that it describes, as in "holiday campaign"."""
_IS_NOT_OWN_OR_NOW = re.compile(
    r"\b(?:not|no|back|before|after|post|pre|upcoming|next|needs?|wants?|happy|is|are|was|until|till?)\b"
    r"|\b(?!(?:tak|enjoy|feel|be|spr|ski|thanksgiv)ing\b)\w+ing\b|\w['’]s\b",
    re.I,
)
"""Ahead of the word: a denial, another time, another person, or work that is about it."""
_WORKING = re.compile(r"\b(?:(?<!not )working|wfh|remote(?:ly)?)\b", re.I)
_RETURN = re.compile(r"\s*back (?!.*\b(?:today|this|now|to|from|office)\b)", re.I)
"""Its days are those of a return that is still to come."""


def says_away(text: str, emoji: str, today: date) -> bool:
    """Slack's own "Vacationing" and "Out sick" do. "OOO next week" is only a notice."""
    clauses = _CLAUSE_END.split(_EMOJI.sub(",", re.sub(r"(?<=\w)[–—](?=\w)", "-", text)))
    found = [match for clause in clauses for match in _ABSENCE.finditer(clause)]
    has_emoji = not _AWAY_EMOJI.isdisjoint([emoji, *_EMOJI.findall(text)])
    is_stated = any(map(_is_stated, found)) if found else has_emoji
    if _WORKING.search(text) or not (is_stated or any(map(_RETURN.match, clauses))):
        return False
    named = {clause: days for clause in clauses if (days := _days_in(clause, today))}
    if any(map(_RETURN.match, named)):
        return True
    return is_stated and (not named or any(today in days for days in named.values()))


def _is_stated(absence: re.Match[str]) -> bool:
    before, after = absence.string[: absence.start()], absence.string[absence.end() :]
    return bool(_MAY_FOLLOW.match(after)) and not _IS_NOT_OWN_OR_NOW.search(before)


def _days_in(clause: str, today: date) -> Period | None:
    with suppress(UnreadableWhen):
        if found := find_period(clause, today):
            return found[0]
    return None
