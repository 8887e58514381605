"""Rules for times of day and their zones."""

import re
from dataclasses import replace

from cells.hyperactive.when.parts import (
    THEIR_ZONE,
    DayPart,
    GrammarRule,
    Parts,
    Span,
    TimeOfDay,
    Trust,
    Unit,
    UnreadableWhen,
)
from cells.hyperactive.when.words import (
    COUNT,
    HOUR,
    MERIDIEM,
    THEIR_TIME,
    TOMORROW,
    WORD_MINUTES,
    number,
    pattern,
)
from cells.hyperactive.when.zones import ABBREVIATION, is_place

_AT = r"(?:(?:at|by|before|around) |@\s*)"
_PART = r"(?:(?P<shade>early|late)(?: |-)(?:in the )?)?(?P<part>morning|afternoon|evening|night)"
_HALF = rf"\s*(?P<half>{MERIDIEM})"
_MINUTES = r"(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)"
_SPOKEN_MINUTES = rf"(?:(?: |-)(?P<spoken>{WORD_MINUTES}))"
_FOUR_DIGITS = r"(?P<hour>[01]\d|2[0-3])(?P<minute>[0-5][05])"
_SHADED = {("early", "evening"): DayPart.END_OF_DAY, ("early", "night"): DayPart.NIGHT}
_TODAY = Span(0, Unit.DAY)
_AROUND_MEALS = {
    "before work": DayPart.EARLY_MORNING,
    "(?:at|before) breakfast": DayPart.EARLY_MORNING,
    "after breakfast": DayPart.MORNING,
    r"(?:after |post[\s-]?)lunch(?:\s?time)?": DayPart.EARLY_AFTERNOON,
    "before (?:dinner|supper)": DayPart.END_OF_DAY,
    "after work": DayPart.EVENING,
    "after (?:dinner|supper)": DayPart.NIGHT,
    r"before bed(?:\s?time)?|at bed\s?time": DayPart.LATE_EVENING,
}
ANY_CLOCK = rf"(?:noon|{HOUR}(?:[:.]\d\d)?(?:\s*{MERIDIEM})?)"
_ONE_CLOCK = pattern(rf"noon|\b(?P<hour>{HOUR}){_MINUTES}?(?:{_HALF})?")


def _clock(match: re.Match[str]) -> Parts:
    found = match.groupdict()
    hour, half = int(number(found["hour"])), found.get("half")
    minute = int(number(found.get("minute") or found.get("spoken") or "0"))
    second = int(found.get("second") or 0)
    wrong_half = half and (hour > 12 if half[0] == "a" else hour == 0)
    if (hour, minute, second) > (24, 0, 0) or minute > 59 or second > 59 or wrong_half:
        raise UnreadableWhen(f"There is no such time of day as “{match[0]}”.")
    if half and hour <= 12:
        hour = hour % 12 + (12 if half[0] == "p" else 0)
    exact = bool(half) or hour > 12 or found["hour"].startswith("0")
    return Parts(clock=TimeOfDay(hour, minute, second, exact))


def clocks_in(text: str) -> list[TimeOfDay]:
    """Each ANY_CLOCK."""
    return [(each["hour"] and _clock(each).clock) or TimeOfDay(12) for each in _ONE_CLOCK.finditer(text)]


def _past_or_to(match: re.Match[str]) -> Parts:
    clock = _clock(match).clock or TimeOfDay(0)
    minutes = {"half": 30, "quarter": 15}.get(match["by"]) or int(number(match["by"]))
    if minutes > 59:
        raise UnreadableWhen(f"There is no such time of day as “{match[0]}”.")
    if match["way"] == "past":
        return Parts(clock=TimeOfDay(clock.hour % 24, minutes, exact=clock.exact))
    return Parts(clock=TimeOfDay(clock.hour, -minutes, exact=clock.exact))


def _day_part(match: re.Match[str]) -> Parts:
    shade, part = match.groupdict().get("shade"), match["part"]
    name = f"{shade}_{part}" if shade else part
    return Parts(day_part=_SHADED.get((shade or "", part)) or DayPart[name.upper()])


def _part_of_today(match: re.Match[str]) -> Parts:
    return Parts(day_part=_day_part(match).day_part, offset=_TODAY)


def _zone(match: re.Match[str]) -> Parts:
    return Parts(zone=re.sub(r"\s+", "_", match["zone"]))


def _dotted_zone(match: re.Match[str]) -> Parts | None:
    name = match[0].replace(".", "")
    return Parts(zone=name) if re.fullmatch(ABBREVIATION, name) else None


def _clock_with_zone(match: re.Match[str]) -> Parts:
    return replace(_clock(match), zone=_zone(match).zone)


def _offset_zone(match: re.Match[str]) -> Parts:
    return Parts(zone=re.sub(r"\s+", "", match[0]))


def _place(match: re.Match[str]) -> Parts | None:
    parts = _zone(match)
    return parts if is_place(parts.zone or "") else None


# Not "friday 13", which is as likely a date.
BARE_HOUR = GrammarRule(rf"(?!(?:1[3-9]|[2-9]\d)(?![:.]\d))(?P<hour>{HOUR}){_MINUTES}?", _clock, Trust.PAIRED)
# "1500" and "15h" are as often an amount and a length, so `sentences` looks at the words around them.
FOUR_DIGITS = GrammarRule(rf"(?!0){_FOUR_DIGITS}", _clock, Trust.PAIRED)
HOUR_WITH_H = GrammarRule(r"(?P<hour>0\d|[7-9]|1\d|2[0-3])\s?h", _clock, Trust.PAIRED)

CLOCK_RULES = (
    FOUR_DIGITS,
    HOUR_WITH_H,
    GrammarRule(rf"{_FOUR_DIGITS}\s?h(?:rs)?", _clock, Trust.PAIRED),
    GrammarRule(rf"(?P<hour>{HOUR}){_SPOKEN_MINUTES}", _clock, Trust.PAIRED),
    GrammarRule(rf"(?P<hour>{HOUR}){_MINUTES}?{_HALF}\s?-?ish", _clock),
    GrammarRule(rf"(?P<hour>{HOUR}){_MINUTES}?(?=,? toni(?:ght|te)| at night)", _clock),
    GrammarRule(rf"(?P<hour>{HOUR})(?:{_MINUTES}|{_SPOKEN_MINUTES})?(?: o'?\s?clock)?{_HALF}", _clock),
    GrammarRule(rf"(?P<hour>\d\d?){_MINUTES}?\s*(?P<half>[ap]m)(?P<zone>{ABBREVIATION})", _clock_with_zone),
    GrammarRule(rf"(?P<hour>\d\d?)\s?(?P<minute>[0-5]\d){_HALF}", _clock),
    GrammarRule(r"at (?P<hour>[1-9])(?P<minute>[0-5][05])", _clock, Trust.PAIRED),
    GrammarRule(rf"(?P<hour>\d\d?){_MINUTES}?(?P<half>[ap])", _clock, Trust.PAIRED),
    GrammarRule(rf"{_AT}(?P<hour>\d\d?){_MINUTES}?(?P<half>[ap])", _clock, Trust.CLOSED),
    GrammarRule(rf"{_AT}(?P<hour>\d\d?)[:h](?P<minute>\d\d)(?:\s?h(?:rs)?)?", _clock),
    GrammarRule(
        r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?:\s?h(?:rs)?)?", _clock, Trust.CLOSED
    ),
    GrammarRule(rf"(?P<hour>{HOUR})\s*o'?\s?clock", _clock),
    GrammarRule(
        rf"(?P<hour>{HOUR})(?:{_MINUTES}|{_SPOKEN_MINUTES})?"
        rf"(?=,? (?:in the|this|{TOMORROW}) (?:morning|afternoon|evening|night))",
        _clock,
    ),
    GrammarRule(rf"{_AT}(?P<hour>{HOUR})(?:{_MINUTES}|{_SPOKEN_MINUTES}|h|\s?-?ish)?", _clock, Trust.CLOSED),
    GrammarRule(r"at (?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d)(?:\s?h(?:rs|ours)?)?", _clock, Trust.PAIRED),
    GrammarRule(r"(?P<hour>0\d)(?P<minute>[0-5]\d)", _clock, Trust.PAIRED),
    GrammarRule(
        rf"(?:a )?(?P<by>half|quarter|{COUNT}(?= (?:min\w* )?past))(?: min\w*)? (?P<way>past|to) "
        rf"(?P<hour>{HOUR})(?: o'?\s?clock)?(?:{_HALF})?",
        _past_or_to,
    ),
    GrammarRule(
        rf"{_AT}(?P<by>five|ten|twenty(?:(?: |-)five)?) (?P<way>to) (?P<hour>{HOUR})(?:{_HALF})?",
        _past_or_to,
        Trust.CLOSED,
    ),
    # With no am or pm, it is as likely "10 minutes to 5 speakers".
    GrammarRule(rf"(?P<by>{COUNT}) min\w* (?P<way>to) (?P<hour>{HOUR}){_HALF}", _past_or_to),
    GrammarRule(r"(?P<hour>\d\d?)h(?P<minute>\d\d)", _clock, Trust.PAIRED),
    GrammarRule(rf"(?P<hour>{HOUR}){_MINUTES}?\s?-?ish", _clock, Trust.CLOSED),
    BARE_HOUR,
    GrammarRule(
        r"(?:12(?::00)?\s*)?(?:noon(?:-?ish)?|mid[\s-]?day)|lunch\s?time", Parts(clock=TimeOfDay(12))
    ),
    GrammarRule(r"(?:at|by|before|around) lunch", Parts(clock=TimeOfDay(12)), Trust.CLOSED),
    GrammarRule(r"(?:12(?::00)?\s*)?mid[\s-]?night", Parts(clock=TimeOfDay(24))),
    GrammarRule(
        r"eod|cob|eob|(?:the )?(?:end|close)(?: |-)of(?: |-)(?:the )?(?:(?:work|business)\s?)?"
        r"(?:day|business|play)|(?:the )?end of(?= (?:today|tomorrow|\w+day\b))",
        Parts(day_part=DayPart.END_OF_DAY),
    ),
    *(
        GrammarRule(rf"(?:(?:right|just|straight) )?(?:{words})", Parts(day_part=part), Trust.CLOSED)
        for words, part in _AROUND_MEALS.items()
    ),
    GrammarRule(rf"(?P<hour>{HOUR}){_MINUTES}?(?= {THEIR_TIME})", _clock),
    GrammarRule(r"first thing", Parts(day_part=DayPart.MORNING), Trust.FINAL),
    GrammarRule(_PART, _day_part, Trust.CUED),
    GrammarRule(r"a\.?m", Parts(day_part=DayPart.MORNING), Trust.PAIRED),
    GrammarRule(r"p\.?m", Parts(day_part=DayPart.AFTERNOON), Trust.PAIRED),
    GrammarRule(rf"(?:in )?the {_PART}(?= of )", _day_part, Trust.CLOSED),
    GrammarRule(rf"in the {_PART}", _day_part, Trust.CLOSED),
    GrammarRule(rf"(?:later )?this {_PART}", _part_of_today),
    GrammarRule(r"(?P<shade>early|late) this (?P<part>morning|afternoon|evening)", _part_of_today),
    GrammarRule(r"late toni(?:ght|te)", Parts(day_part=DayPart.LATE_NIGHT, offset=_TODAY)),
    GrammarRule(r"(?:later )?toni(?:ght|te)", Parts(day_part=DayPart.NIGHT, offset=_TODAY)),
)

# These are only tried straight after a time of day.
ZONE_RULES = (
    GrammarRule(rf"(?P<zone>{ABBREVIATION})(?: (?:standard |daylight )?time)?", _zone),
    GrammarRule(rf"in (?P<zone>{ABBREVIATION}) time", _zone),
    GrammarRule(r"(?:[a-z]\.){1,3}t\.?", _dotted_zone),
    GrammarRule(r"(?:utc|gmt)\s?[+-]\s?\d\d?(?::?\d\d)?|\+\d\d:?\d\d|-\d\d00", _offset_zone),
    GrammarRule(
        r"(?P<zone>(?:africa|america|asia|atlantic|australia|europe|indian|pacific|us|etc)/[\w/+-]+)"
        r"(?: time)?",
        _zone,
    ),
    GrammarRule(THEIR_TIME, Parts(zone=THEIR_ZONE)),
    GrammarRule(r"(?:my|local)(?: local)? time|sharp", Parts()),
    GrammarRule(r"(?:in )?(?P<zone>(?:(?:new|los|hong|sao|buenos) )?[a-z]+) time", _place),
)
