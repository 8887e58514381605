"""Rules for times of day and their zones."""

import re
from dataclasses import replace

from cells.hyperactive.when.parts import Clock, DayPart, Parts, Rule, Span, Trust, Unit, UnreadableWhen
from cells.hyperactive.when.words import COUNT, HOUR, MERIDIEM, number
from cells.hyperactive.when.zones import ABBREVIATION, is_place

_AT = r"(?:(?:at|by|before|around) |@\s*)"
_PART = r"(?P<part>morning|afternoon|evening|night)"
_HALF = rf"\s*(?P<half>{MERIDIEM})"
_MINUTES = r"(?:[:.](?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?)"
_SPOKEN_MINUTES = r"(?:(?: |-)(?P<spoken>fifteen|thirty|forty(?: |-)five))"
_TODAY = Span(0, Unit.DAY)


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
    return Parts(clock=Clock(hour, minute, second, exact))


def _past_or_to(match: re.Match[str]) -> Parts:
    clock = _clock(match).clock or Clock(0)
    minutes = {"half": 30, "quarter": 15}.get(match["by"]) or int(number(match["by"]))
    if minutes > 59:
        raise UnreadableWhen(f"There is no such time of day as “{match[0]}”.")
    if match["way"] == "past":
        return Parts(clock=Clock(clock.hour % 24, minutes, exact=clock.exact))
    return Parts(clock=Clock(clock.hour, -minutes, exact=clock.exact))


def _day_part(match: re.Match[str]) -> Parts:
    return Parts(day_part=DayPart[match["part"].upper()])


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
BARE_HOUR = Rule(rf"(?!(?:1[3-9]|[2-9]\d)(?![:.]\d))(?P<hour>{HOUR}){_MINUTES}?", _clock, Trust.PAIRED)

CLOCK_RULES = (
    Rule(rf"(?P<hour>{HOUR})(?:{_MINUTES}|{_SPOKEN_MINUTES})?(?: o'?\s?clock)?{_HALF}", _clock),
    Rule(rf"(?P<hour>\d\d?){_MINUTES}?\s*(?P<half>[ap]m)(?P<zone>{ABBREVIATION})", _clock_with_zone),
    Rule(rf"(?P<hour>\d\d?)\s?(?P<minute>[0-5]\d){_HALF}", _clock),
    Rule(rf"(?P<hour>\d\d?){_MINUTES}?(?P<half>[ap])", _clock, Trust.PAIRED),
    Rule(rf"{_AT}(?P<hour>\d\d?){_MINUTES}?(?P<half>[ap])", _clock, Trust.CLOSED),
    Rule(rf"{_AT}(?P<hour>\d\d?)[:h](?P<minute>\d\d)(?:\s?h(?:rs)?)?", _clock),
    Rule(r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d))?(?:\s?h(?:rs)?)?", _clock, Trust.CLOSED),
    Rule(rf"(?P<hour>{HOUR})\s*o'?\s?clock", _clock),
    Rule(rf"(?P<hour>{HOUR}){_MINUTES}?(?= (?:in the|this) (?:morning|afternoon|evening))", _clock),
    Rule(rf"{_AT}(?P<hour>{HOUR})(?:{_MINUTES}|{_SPOKEN_MINUTES}|h|\s?-?ish)?", _clock, Trust.CLOSED),
    Rule(r"at (?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d)(?:\s?h(?:rs|ours)?)?", _clock, Trust.PAIRED),
    Rule(r"(?P<hour>0\d)(?P<minute>[0-5]\d)", _clock, Trust.PAIRED),
    Rule(
        rf"(?:a )?(?P<by>half|quarter|{COUNT}(?= (?:min\w* )?past))(?: min\w*)? (?P<way>past|to) "
        rf"(?P<hour>{HOUR})(?:{_HALF})?",
        _past_or_to,
    ),
    # With no am or pm, it is as likely "10 minutes to 5 speakers".
    Rule(rf"(?P<by>{COUNT}) min\w* (?P<way>to|before) (?P<hour>{HOUR}){_HALF}", _past_or_to),
    Rule(r"(?P<hour>\d\d?)h(?P<minute>\d\d)", _clock, Trust.PAIRED),
    Rule(rf"(?P<hour>{HOUR}){_MINUTES}?\s?-?ish", _clock, Trust.CLOSED),
    BARE_HOUR,
    Rule(r"(?:12(?::00)?\s*)?(?:noon|mid-?day)|lunch\s?time", Parts(clock=Clock(12))),
    Rule(r"(?:12(?::00)?\s*)?midnight", Parts(clock=Clock(24))),
    Rule(
        r"eod|cob|eob|(?:the )?(?:end|close)(?: |-)of(?: |-)(?:the )?(?:(?:work|business)\s?)?"
        r"(?:day|business|play)|(?:the )?end of(?= (?:today|tomorrow|\w+day\b))",
        Parts(day_part=DayPart.END_OF_DAY),
    ),
    Rule(r"first thing", Parts(day_part=DayPart.MORNING), Trust.FINAL),
    Rule(_PART, _day_part, Trust.CUED),
    Rule(r"a\.?m", Parts(day_part=DayPart.MORNING), Trust.PAIRED),
    Rule(r"p\.?m", Parts(day_part=DayPart.AFTERNOON), Trust.PAIRED),
    Rule(rf"in the {_PART}", _day_part, Trust.CLOSED),
    Rule(rf"(?:later )?this {_PART}", _part_of_today),
    Rule(r"(?:later )?toni(?:ght|te)", Parts(day_part=DayPart.NIGHT, offset=_TODAY)),
)

# These are only tried straight after a time of day.
ZONE_RULES = (
    Rule(rf"(?P<zone>{ABBREVIATION})(?: (?:standard |daylight )?time)?", _zone),
    Rule(rf"in (?P<zone>{ABBREVIATION}) time", _zone),
    Rule(r"(?:[a-z]\.){1,3}t\.?", _dotted_zone),
    Rule(r"(?:utc|gmt)\s?[+-]\s?\d\d?(?::?\d\d)?|\+\d\d:?\d\d|-\d\d00", _offset_zone),
    Rule(
        r"(?P<zone>(?:africa|america|asia|atlantic|australia|europe|indian|pacific|us|etc)/[\w/+-]+)"
        r"(?: time)?",
        _zone,
    ),
    Rule(r"(?:my|local)(?: local)? time|sharp", Parts()),
    Rule(r"(?:in )?(?P<zone>(?:(?:new|los|hong|sao|buenos) )?[a-z]+) time", _place),
)
