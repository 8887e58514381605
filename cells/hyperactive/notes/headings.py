"""A meeting's name and date, as the first line of its notes or their file's name gives them."""

import re
from contextlib import suppress
from datetime import date, datetime, time

from dateutil import parser

from cells.hyperactive.notes.finding.outline import read_outline, section_named
from cells.hyperactive.when.words import MONTH, WEEKDAY

LONGEST_NAME = 80
_MEETING = re.compile(
    r"(?i)\b(?:notes|minutes|meeting|transcript|recap|sync|planning|retro(?:spective)?|huddle|kick-?off"
    r"|1:1|1-1|one-on-one|all[- ]hands|offsite|workshop|post-?mortem|(?:\w+ )(?:review|call|weekly))\b"
)
_DATE = re.compile(
    rf"(?i)\b(?:\d{{4}}-\d\d-\d\d|\d\d?(?:st|nd|rd|th)? (?:{MONTH})\b\.?,?(?: \d{{4}})?"
    rf"|(?:{MONTH})\.? \d\d?(?:st|nd|rd|th)?\b(?:,? \d{{4}})?)"
)
_TIMES = re.compile(
    rf"(?i)\b(?:(?:on|of|for) )?(?:{_DATE.pattern[6:]}|\d+[/.]\d+[/.]\d+|\d+/\d+|(?:{WEEKDAY})\b(?:'s)?"
    r"|\d+:\d\d(?: ?[ap]m)?|(?:today|yesterday|this morning|(?:this|last) week)(?:'s)?)"
)
_FRAME = re.compile(
    r"(?i)^(?:(?:here (?:are|is)|here's|these are) )?(?:(?:the|my|our) )?(?:(?:meeting )?(?:notes|minutes"
    r"|transcript|action items|actions)\b(?: (?:from|of|for|on)\b)?|meeting:|title:|subject:)[\s:–—-]*"
    r"(?:(?:the|our) )?"
    r"|\b(?:meeting )?(?:notes|minutes|transcript)\W*$"
)
_FILLER = frozenset(
    [
        "the",
        "a",
        "an",
        "our",
        "my",
        "of",
        "from",
        "for",
        "with",
        "and",
        "meeting",
        "notes",
        "minutes",
        "last",
        "latest",
        "s",
    ]
)


def names_a_meeting(line: str) -> bool:
    return len(line.split()) <= 12 and _MEETING.search(line) is not None and not line.endswith("?")


def heading_of(text: str) -> str:
    """Its first line if that is a title, or the second where the first only introduces the notes."""
    lines, _ = read_outline(text[:2000])
    for line in lines[:2]:
        is_section = section_named(line.words.partition(":")[0]) is not None
        is_short = len(line.words.split()) <= 12 and not line.words.endswith((".", "?"))
        if line.is_bullet or line.speaker or "|" in line.words[:1] or (is_section and meeting_in(line.words)):
            break
        if is_short and meeting_in(line.words) and not re.search(r"\b(?:will|to) |'ll ", line.words):
            return line.words
    return ""


def meeting_in(heading: str) -> str:
    name = " ".join(_TIMES.sub(" ", heading).split())
    name = re.sub(r"\(\W*\)|\[\W*\]", "", name).strip(" :,|–—-")
    name = _FRAME.sub("", name).strip(" :,|–—-")[:LONGEST_NAME]
    return name[:1].upper() + name[1:]


def day_in(heading: str, today: date) -> date | None:
    """Only a day that has passed. With no year, it is the latest such day."""
    if found := _DATE.search(heading):
        with suppress(ValueError, OverflowError):
            day = parser.parse(found[0], default=datetime.combine(today, time())).date()
            if day > today and not re.search(r"\d{4}", found[0]) and (day - today).days > 180:
                day = day.replace(year=day.year - 1)
            return day if day < today else None
    return None


def words_of(meeting: str) -> frozenset[str]:
    """What "Sprint 14 planning" and "the sprint planning" have in common."""
    return frozenset(re.findall(r"[^\W\d_]+", meeting.casefold())) - _FILLER
