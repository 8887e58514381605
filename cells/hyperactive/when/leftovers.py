"""Catches a time that is only half understood: words beside it may change what it means."""

import re

from cells.hyperactive.when.named_holidays import HOLIDAY
from cells.hyperactive.when.parts import Trust, UnreadableWhen
from cells.hyperactive.when.phrases import DEADLINE, Piece
from cells.hyperactive.when.rules.span import LONG_UNIT, SHORT_UNIT
from cells.hyperactive.when.sentences import COUNTED, CUE, text_before
from cells.hyperactive.when.words import (
    AMOUNT,
    DIGIT_ORDINAL,
    HOUR,
    MERIDIEM,
    MONTH,
    NEXT,
    ORDINAL,
    TOMORROW,
    WEEKDAY,
    WEEKDAY_NAMES,
    WORD_YEAR,
    pattern,
)
from cells.kit.errors import nearest

_DAY_WORDS = (*(name.lower() for name in WEEKDAY_NAMES), "tomorrow", "tonight")
_HOLIDAY = rf"(?:{HOLIDAY}|payday|my birthday)"
_ANOTHER_TIME = (
    rf"(?:{HOUR}\b(?!{COUNTED.pattern})|\d+(?:[:.]\d|{MERIDIEM}|st|nd|rd|th)"
    rf"|(?:{WEEKDAY}s?|{TOMORROW}|today|weekends?|noon|midnight)\b(?!')|{MONTH} \d|{NEXT} (?:week|month))"
)
_BEFORE_ANY = pattern(r"\b(?:not|except|excluding)[\s-]+$")
_BEFORE_DEADLINE = pattern(rf"\b{AMOUNT}\s*(?:{SHORT_UNIT}|{LONG_UNIT}) $")
_BEFORE_BARE = pattern(
    r"\b(?:every|each|until|till?|through|thru|after|between|mid|middle of|late|later|following|alternate"
    r"|next|(?:this|same) time|end of|half|(?:\w*day|week|weekend|half) of)[\s-]+$"
)
_BEFORE_PLURAL = pattern(rf"\b(?:in|for|next) {AMOUNT} $")
_BEFORE_NUMBER = pattern(rf"\b(?:{HOUR}|{ORDINAL})\s*(?:-|to|or|and)\s*$")
_AFTER_ANY = pattern(
    r",?\s*(?:(?:except|excluding|but not|ago|after next|at the earliest)\b"
    r"|(?:(?:at )?(?:the )?same|at this) time\b"
    r"|(?:at |@\s*)(?:\d|(?:half|quarter|lunch|dinner|breakfast|dawn|dusk|sunset|sunrise)\b)"
    rf"|(?:until|till?|through|thru|or|to|-|after|before|between|from) (?:the )?{_ANOTHER_TIME}"
    r"|(?:after|before) (?:lunch|dinner|work)\b|(?:early|late|mid)[\s-]+(?:morning|afternoon|evening|night)"
    rf"|and (?:the )?(?:\d\d?(?:st|nd|rd|th)|{HOUR}\s*(?:$|{MERIDIEM}))"
    rf"|\d+(?::\d\d|\s*{MERIDIEM}(?!\w)|-\d)|(?:on (?:the )?)?\d+/\d+\s*$|half {HOUR}\b|week\s*$)"
)
_MEAL = r"(?:breakfast|brunch|lunch|dinner|supper|dawn|dusk|sunset|sunrise|bed(?:time)?)"
_LABEL = r"(?:pr|mr|issue|ticket|bug|invoice|order|room|flight|build|case|no\.?|number|form|port|pay|of|for)"
# Words beside a phrase that look like a time, but that no rule has read.
_LIKE_A_TIME = (
    rf"(?:(?:after|before|around|at|during) {_MEAL}(?:\s?time)?|{_MEAL}\s?time"
    r"|(?:after|before) (?:work|school|hours|dark)"
    rf"|(?:[7-9]|\d\d)h\d*|\d\d?:\d\d|\d+{MERIDIEM}\w*"
    rf"|{MONTH}[/.-]\d+|\d+[/.-]{MONTH}|overnight|(?:early|late|mid)[\s-]?(?:morning|afternoon|evening))"
)
_BEFORE_UNREAD = pattern(
    rf"(?<![\w$€£#.-])(?:(?P<label>{_LABEL} )?(?:[01]\d|2[0-3])[0-5][05]|{_LIKE_A_TIME}"
    r"|(?:more|less|(?<!no\s)later|earlier) than"
    rf"|{ORDINAL} (?:week|day) (?:of|in)),? $"
)
_AFTER_UNREAD = pattern(
    rf"[\s,(-]*(?:{_LIKE_A_TIME}|\dh|late|and (?:a )?half|(?:in |of )?20\d\d|(?:in|of) {MONTH}"
    rf"|{WORD_YEAR}|{HOUR}(?:(?:-| ){HOUR})?)"
    r"(?=\s*(?:$|[,;!?)]|\.(?!\w))| (?:to|at|with|and|about)\b)"
    rf"|\s*\(?{WEEKDAY}\)|\)?\s?-\s?\d+:\d"
)
_AFTER_CLOCK = pattern(r"\s?-\s?\d| (?!(?:on|in|this|next) )[a-z']+ time\s*(?:$|[,.;])")
_AFTER_DAY = pattern(rf" (?:\d{{1,4}}(?:\.\d\d)?(?![\w:/%-]|[.,]\d))(?!{COUNTED.pattern})")
_WITHIN = pattern(r"(?:within|in) ")
_AFTER_WITHIN = pattern(r" (?:of|after|from) ")
_AFTER_REPEAT = pattern(
    r",?\s*(?:until|till?|through|thru|unless|but|ending|starting|from|during"
    rf"|for (?:the next|{AMOUNT} {LONG_UNIT})|\d+ times|(?:in|of) {MONTH})\b"
)
_UNREAD_DAY = pattern(
    rf"\b(?:(?:on|by|before) (?:{_HOLIDAY}|(?!the )(?:[\w']+ ){{1,2}}day\b"
    rf"|the {DIGIT_ORDINAL}(?!{COUNTED.pattern}))"
    rf"|{_HOLIDAY}(?: day| eve)? $)"
)


def refuse_if_half_read(text: str, pieces: list[Piece]) -> None:
    """Raises UnreadableWhen, quoting the words in doubt."""
    first, last = pieces[0], pieces[-1]
    before = _doubt_before(text, first)
    following = "".join(re.findall(r"\s*\S+", text[last.end : last.end + 60])[:4])
    doubt_after = _doubt_after(text, last)
    if before or doubt_after:
        words = before + text[first.start : last.end] + (following if doubt_after else "")
        raise UnreadableWhen(f"I only understood part of “{words}”. Name one day, time or repeat.")
    if not (last.parts.day_fields or last.parts.limits_repeat) and last.parts.elapsed is None:
        _refuse_unread_day(text_before(text, first.start), following)


def _doubt_before(text: str, first: Piece) -> str:
    rules = [_BEFORE_ANY]
    if not (CUE.match(text, first.start) or first.parts.limits_repeat):
        rules.append(_BEFORE_BARE)
    if text.startswith("before", first.start):
        rules.append(_BEFORE_DEADLINE)
    if first.parts.every and first.trust is not Trust.SURE:
        rules.append(_BEFORE_PLURAL)
    if text[first.start].isdigit():
        rules.append(_BEFORE_NUMBER)
    before = text_before(text, first.start)
    unread = None if DEADLINE.match(text, first.start) else _BEFORE_UNREAD.search(before)
    if unread and not unread["label"]:
        return unread[0]
    return next((found[0] for rule in rules if (found := rule.search(before))), "")


def _doubt_after(text: str, last: Piece) -> bool:
    rules = [_AFTER_ANY, _AFTER_UNREAD]
    if last.parts.elapsed is None:
        rules.append(_AFTER_CLOCK if last.parts.clock else _AFTER_DAY)
    if _WITHIN.match(text, last.body):
        rules.append(_AFTER_WITHIN)
    if last.parts.repeats:
        rules.append(_AFTER_REPEAT)
    return any(rule.match(text, last.end) for rule in rules)


def _refuse_unread_day(before: str, after: str) -> None:
    """An hour beside a day that was not read, as in "firday at 3", must not pass for today's."""
    for word in re.findall(r"[a-z]+", before)[-1:] + re.findall(r"[a-z]+", after)[:2]:
        if not word.startswith(_DAY_WORDS) and word != "night" and (meant := nearest(word, _DAY_WORDS, 0.82)):
            raise UnreadableWhen(f"I can’t read “{word}”. Did you mean {meant}?")
    if day := _UNREAD_DAY.search(before) or _UNREAD_DAY.search(after):
        raise UnreadableWhen(f"I don’t know which day “{day[0].strip()}” is. Name the date.")
