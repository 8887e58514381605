"""A moment, a length of time, or a run of days."""

from datetime import timedelta

from cells.hyperactive.when.parts import UnreadableWhen
from cells.hyperactive.when.periods import Period
from cells.hyperactive.when.reader import WhenReader
from cells.hyperactive.when.resolve import When
from cells.hyperactive.when.weekly_hours import DAY_NAMES
from cells.hyperactive.when.words import AMOUNT, number, pattern

LONGEST_SPAN = 200
LONGEST_LENGTH = timedelta(days=3660)
_BARE_HOUR = pattern(r"(?:(?:to|till?|til|until|for) )?(\d\d?(?:[:.]\d\d)?)")
_LENGTH = pattern(
    r"(?:(?:back|out|(?P<up>up|forward)) )?(?:(?:by|for) )?(?:the next )?"
    rf"(?:(?P<count>{AMOUNT})\s*|another )(?:more )?"
    r"(?P<unit>m|min(?:ute)?s?|h|h(?:ou)?rs?|d|days?|w|w(?:ee)?ks?)"
    r"(?: (?:later|back|out|(?P<early>earlier|sooner)))?"
)
_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_OWN_PERIOD = pattern(r"^(?:for )?(?:my|the) (?=(?:day|week|month|quarter|year)$)")
_WHOSE = pattern(r"^((?:this|next) week|today|tomorrow)s$")
_SHORT_DAY = pattern(r"\b(mon|tue|wed|thu|fri|sat|sun)(?:s|rs?)?\b")
_SLOPPY = pattern(r"\b(?:evry|evrey|eveyr|everry|evey|b4|(?<!after\s)(?<!before\s)lunch$)\b")
_MEANT = {"b4": "before", "lunch": "lunchtime"}
_LEADS = frozenset({"for", "on", "in", "due", "from", "during", "of", "at", "and", "to", "all", "by"})


def read_span(reader: WhenReader, text: str, *, repeats: bool = False) -> When:
    """Here a number alone is an hour, and pieces that stood apart are one time."""
    text = _SLOPPY.sub(lambda word: _MEANT.get(word[0], "every"), folded(text, lower=False)).removesuffix(
        " same time"
    )
    if hour := _BARE_HOUR.fullmatch(text.lower()):
        text = f"at {hour[1]}"
    try:
        return reader.read_repeat(text) if repeats else reader.read(text)
    except UnreadableWhen:
        found = reader.find(text)
        if found is None or not is_only_leads(found[1]) or (repeats and not found[0].repeat):
            raise
        return found[0]


def read_length(text: str) -> timedelta | None:
    """Of "by a day" or "for 3 hours". It is negative for "an hour earlier"."""
    found = _LENGTH.fullmatch(folded(text))
    if found is None:
        return None
    count, unit = number(found["count"]) if found["count"] else 1, _UNITS[found["unit"][0]]
    if count > LONGEST_LENGTH / unit:
        raise UnreadableWhen(f"“{text}” is too far away.")
    return unit * (-count if found["up"] or found["early"] else count)


def read_period(reader: WhenReader, text: str) -> Period:
    """A moment, such as "tonight" or "at 3", stands for its day."""
    found = reader.period(_OWN_PERIOD.sub("this ", _WHOSE.sub(r"\1", with_whole_days(text))))
    if found and is_only_leads(found[1]):
        return found[0]
    day = read_span(reader, text).at.astimezone(reader.zone).date()
    return Period(day, day)


def within(when: When | None, frame: When | None, reader: WhenReader) -> When | None:
    """`frame` if there is no time, or the frame's day if there is only an hour."""
    if when is None or frame is None:
        return when or frame
    if when.has_day or when.fixed or when.repeat or not frame.has_day:
        return when
    day, hour = frame.at.astimezone(reader.zone), when.at.astimezone(reader.zone)
    return reader.read(f"{day:%Y-%m-%d} {hour:%I:%M%p}")


def with_whole_days(text: str) -> str:
    """In a span that names days, "sat" can only be one."""
    return _SHORT_DAY.sub(
        lambda day: next(name for name in DAY_NAMES if name.startswith(day[1])), folded(text)
    )


def is_only_leads(rest: str) -> bool:
    return _LEADS.issuperset(rest.lower().replace(",", " ").split())


def folded(text: str, *, lower: bool = True) -> str:
    if len(text) > LONGEST_SPAN:
        raise UnreadableWhen(f"I can’t read “{text[:40]}…” as a time.")
    words = (text.lower() if lower else text).split()
    return " ".join(words[:-1] if words[1:] and words[-1] in ("and", "&", "&amp;") else words)
