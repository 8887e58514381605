"""The three ways to read a time: the whole of a text, its start, or anywhere inside it."""

import re
from datetime import date, datetime
from itertools import islice, pairwise
from typing import Unpack
from zoneinfo import ZoneInfo

from cells.hyperactive.when.leftovers import refuse_if_half_read
from cells.hyperactive.when.parts import TWO_TIMES, Parts, Trust, UnreadableWhen
from cells.hyperactive.when.periods import Period, PeriodFinder
from cells.hyperactive.when.phrases import DEADLINE, Piece, phrase_at
from cells.hyperactive.when.repeat import MONDAY_TO_FRIDAY
from cells.hyperactive.when.resolve import Circumstances, When, resolve
from cells.hyperactive.when.sentences import phrases_in, trimmed
from cells.hyperactive.when.tidying import tidied
from cells.hyperactive.when.warning import is_warning
from cells.hyperactive.when.words import HOUR, MONTH, fold, has_verbatim, pattern

LONGEST_TEXT = 12_000
_MOST_PHRASES = 12
_SEARCHED_FOR_A_CAUSE = 200
_OPENING = pattern(r"[\s\"'*_(]*+(?:(?:until|till?|'til) )?")
_CLOSING = pattern(r"(?:[\s\"'*_).,!?;]|please|pls|at the latest)*+$")
_NO_DEADLINE = pattern(rf"by (?:{HOUR}|{MONTH}(?:,? \d{{4}})?)")
_AT_THE_LATEST = pattern(r"(?i)^,? at the latest\b")
# A mark that starts a word, as in ".env", ":tada:" and "--force", is part of the text.
_LOOSE_MARKS = re.compile(r"^(?:[,;–—\s]|[:.-]++(?!\w))+")
_PUNCTUATION = re.compile(r"[,;!?)]|[.:](?!\w)")
_BETWEEN_TIMES = pattern(r"[\s,/-]*(?:(?:or|and|maybe) )*")
_MISSPELT_DAY = r"[a-z]{3,6}d[ay]{2}"
_UNREAD_BEFORE = pattern(rf"\b(?:(?:on|by|at) )?(?:{_MISSPELT_DAY}|after|around|sometime|early|late) $")
_UNREAD_AFTER = pattern(
    rf"(?: (?:at|or|around))? (?:\d[\d:.]*(?:\s?[ap]m|ish|h)?|{_MISSPELT_DAY}|so|later)(?!\w)"
)
_EXAMPLES = "Try “tomorrow 3pm”, “friday”, “in 2 hours” or “March 3”."


def read_when(text: str, now: datetime, zone: ZoneInfo, **known: Unpack[Circumstances]) -> When:
    """The time that the whole of `text` names. Raises UnreadableWhen, naming the cause."""
    folded = _folded(text)
    pieces = _leading(folded)
    if not _is_everything(folded, pieces) and len(folded) <= _SEARCHED_FOR_A_CAUSE:
        folded = tidied(folded)
        pieces = _leading(folded)
    is_whole = _is_everything(folded, pieces)
    if (not is_whole or pieces[-1].parts.shift or pieces[-1].parts.problem) and is_warning(text):
        raise UnreadableWhen(f"“{text.strip()}” counts from another time. When is the thing itself?")
    if is_whole:
        return resolve(pieces[-1].parts, now, zone, **known)
    if pieces and pieces[-1].parts.problem:
        raise UnreadableWhen(pieces[-1].parts.problem)
    if (
        sum(not phrase[-1].parts.repeats for phrase in islice(phrases_in(folded[:_SEARCHED_FOR_A_CAUSE]), 2))
        > 1
    ):
        raise UnreadableWhen(TWO_TIMES)
    if pieces and pieces[0].trust is Trust.SURE and (unread := folded[pieces[-1].end :].strip(" ,.")):
        raise UnreadableWhen(f"I can’t read “{unread[:60]}” as part of that time. {_EXAMPLES}")
    raise _not_a_time(text)


def find_when(
    text: str, now: datetime, zone: ZoneInfo, **known: Unpack[Circumstances]
) -> tuple[When, str] | None:
    """The time inside a sentence and the sentence without it, or None if there is none.

    Raises UnreadableWhen if there is one that can't be trusted. Of several times, the one after "by",
    "before" or "due" wins; a day and an hour that stand apart are read together.
    """
    folded = _folded(text)
    is_only_words = not (text.strip().isdigit() or has_verbatim(text))
    if is_only_words and _is_everything(folded, pieces := _leading(folded)):
        return resolve(pieces[-1].parts, now, zone, **known), ""
    phrases = list(islice(phrases_in(folded), _MOST_PHRASES + 1))
    if not phrases:
        return None
    if len(phrases) > _MOST_PHRASES:
        raise UnreadableWhen(TWO_TIMES)
    if any(phrase[-1].parts.repeats for phrase in phrases):
        phrases = list(islice(phrases_in(folded, repeats=True), _MOST_PHRASES))
    # Beside another time, a holiday with no "on" or "by" is what the task is about.
    phrases = [
        each for each in phrases if not each[0].parts.holiday or each[0].start < each[0].body
    ] or phrases
    if any(_names_day(phrase) and DEADLINE.match(folded, phrase[0].start) for phrase in phrases):
        phrases = [each for each in phrases if DEADLINE.match(folded, each[0].start) or _is_frame(each)]
    for phrase in phrases:
        refuse_if_half_read(folded, phrase)
    parts = _together(phrases)
    if parts is None:
        raise UnreadableWhen(TWO_TIMES)
    when = resolve(parts, now, zone, **known)
    for phrase in reversed(phrases):
        text = _without(text, phrase[0].start, phrase[-1].end)
    return when, text.strip()


def find_deadline(
    text: str, now: datetime, zone: ZoneInfo, **known: Unpack[Circumstances]
) -> tuple[When, str] | None:
    """As `find_when`, for a title: only a time after "by" counts, and not "by June" or "by 5"."""
    folded = _folded(text)
    phrases = [each for each in phrases_in(folded) if folded.startswith("by", each[0].start)]
    if not phrases or _NO_DEADLINE.fullmatch(folded, phrases[-1][0].start, phrases[-1][-1].end):
        return None
    phrase = phrases[-1]
    refuse_if_half_read(folded, phrase)
    when = resolve(phrase[-1].parts, now, zone, **known)
    return when, _without(text, phrase[0].start, phrase[-1].end).strip()


def split_leading_when(
    text: str, now: datetime, zone: ZoneInfo, **known: Unpack[Circumstances]
) -> tuple[When, str]:
    """The longest time that `text` starts with, and what follows it. Raises UnreadableWhen."""
    parts, rest = _split_leading(text)
    return resolve(parts, now, zone, **known), rest


def find_period(
    text: str, today: date, *, work_days: frozenset[int] = MONDAY_TO_FRIDAY, day_first: bool | None = None
) -> tuple[Period, str] | None:
    """The days that a sentence names and the sentence without them, or None. Raises UnreadableWhen."""
    found = PeriodFinder(_folded(text), today, work_days, day_first).find()
    return found and (found[0], _without(text, found[1], found[2]).strip())


def without_leading_when(text: str) -> str:
    """What follows a time, even one that can't be trusted. All of `text` if it is unclear where that ends."""
    try:
        return _split_leading(text)[1]
    except UnreadableWhen:
        return text


def without_when(text: str) -> str:
    """A sentence less its time, even one that can't be trusted.

    Times that stand apart all stay, since one of them may be part of what the sentence is about.
    """
    folded = fold(text[:LONGEST_TEXT])
    phrases = list(islice(phrases_in(folded), _MOST_PHRASES))
    if not phrases or not all(
        _BETWEEN_TIMES.fullmatch(folded, one[-1].end, other[0].start) for one, other in pairwise(phrases)
    ):
        return text
    start, end = phrases[0][0].start, phrases[-1][-1].end
    try:
        refuse_if_half_read(folded, phrases[0])
        refuse_if_half_read(folded, phrases[-1])
    except UnreadableWhen:
        before = _UNREAD_BEFORE.search(folded, max(start - 40, 0), start)
        after = _UNREAD_AFTER.match(folded, end)
        if not (before or after or phrases[1:]):
            return text
        start, end = before.start() if before else start, after.end() if after else end
    return _without(text, start, end).strip()


def _split_leading(text: str) -> tuple[Parts, str]:
    folded = _folded(text)
    pieces = trimmed(folded, _leading(folded))
    if not pieces or (len(pieces) == 1 and pieces[0].trust is Trust.PAIRED):
        raise _not_a_time(text)
    refuse_if_half_read(folded, pieces)
    rest = re.sub(r"^[\"'”’*_)]*[,:;.]?\s*(?:[–—]|-\s)?", "", text[pieces[-1].end :])
    return pieces[-1].parts, rest.strip()


def _folded(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise UnreadableWhen(f"That is {len(text):,} characters long; the limit is {LONGEST_TEXT:,}.")
    return fold(text)


def _leading(folded: str) -> list[Piece]:
    opening = _OPENING.match(folded)
    return phrase_at(folded, opening.end() if opening else 0)


def _is_everything(folded: str, pieces: list[Piece]) -> bool:
    if not pieces or (
        len(pieces) == 1 and pieces[0].trust is Trust.PAIRED and not _is_clock(folded, pieces[0])
    ):
        return False
    return bool(_CLOSING.match(folded, pieces[-1].end))


def _is_clock(folded: str, piece: Piece) -> bool:
    """A lone "3" or "3.30" could as well be days or a date; "3p" and "at 1500" could not."""
    return bool(piece.parts.clock and re.search(r"[aph]|\d{4}", folded[piece.body : piece.end]))


def _names_day(phrase: list[Piece]) -> bool:
    return bool(phrase[-1].parts.day_fields or phrase[-1].parts.problem)


def _is_frame(phrase: list[Piece]) -> bool:
    """Whether it says which Friday a "by friday" elsewhere means, as "next week" and "every week" do."""
    parts = phrase[-1].parts
    return parts.repeats or parts.limits_repeat or parts.day_fields == {"period"}


def _together(phrases: list[list[Piece]]) -> Parts | None:
    """The phrases as one time, if at most one of them names a day."""
    if len({each[-1].parts for each in phrases if _names_day(each) and not _is_frame(each)}) > 1:
        return None
    joined: Parts | None = Parts()
    for phrase in sorted(phrases, key=lambda each: each[-1].parts.limits_repeat):
        joined = joined and joined.joined(phrase[-1].parts)
    return joined


def _without(text: str, start: int, end: int) -> str:
    before, after = text[:start].rstrip(), _AT_THE_LATEST.sub("", text[end:], count=1)
    if text.count("(", start, end) > text.count(")", start, end):
        after = after.removeprefix(")")
    if before[-1:] + after[:1] in ("()", "[]", "**", '""', "“”"):
        before, after = before[:-1].rstrip(), after[1:]
    after = after.lstrip()
    if not before:
        return _LOOSE_MARKS.sub("", after, count=1)
    if not after or _PUNCTUATION.match(after):
        paired_commas = before.endswith(",") and after.startswith(",")
        return before.rstrip(",:;–—- ") + (after[1:] if paired_commas else after)
    return f"{before} {after}"


def _not_a_time(text: str) -> UnreadableWhen:
    shown = " ".join(text.split())
    if not shown:
        return UnreadableWhen(f"I need a time. {_EXAMPLES}")
    return UnreadableWhen(f"I can’t read “{shown[:60]}{'…' * (len(shown) > 60)}” as a time. {_EXAMPLES}")
