"""Takes out of a question which of the person's items it asks for."""

import re
from datetime import timedelta

from cells.hyperactive.language.changes import ids_in
from cells.hyperactive.language.plain_words import as_person
from cells.hyperactive.language.results import Query, Subject
from cells.hyperactive.language.words import LIST, LIST_NOUN, MENTION, pattern
from cells.hyperactive.when import Period, UnreadableWhen, WhenReader

_SUBJECTS = {
    Subject.DECISIONS: pattern(
        r"\b(?:decided?|decisions?|land(?:ed)? on|agreed?|the call on|we (?:pick|cho+se))\b"
    ),
    Subject.OVERDUE: pattern(r"\b(?:over ?due|past due|late|behind|slipp(?:ed|ing)|miss(?:ed)?)\b"),
    Subject.GOALS: pattern(r"\bgoals?\b"),
    Subject.PROMISES: pattern(r"\b(?:owe|promised?|promises|waiting on (?:from )?me)\b"),
    Subject.DONE: pattern(
        r"\b(?:(?:did|have) i (?:get |got |gotten )?(?:done|finish|complete|close|accomplish)\w*\s*$"
        r"|what (?:did|have) i (?:do|done|get done|finish|complete|close|accomplish|knock out)"
        r"|(?:what's|what got|show(?: me)?|list|i've|i got) (?:done|finished|completed)"
        r"|^(?:completed|finished))"
    ),
}
_PERSON = pattern(
    rf"\b(?:owe|promised?|open with|(?:anything|do|due|have|stuff|overdue) for(?! the | my )"
    r"|what is(?= \w+ waiting)) (?:to )?"
    rf"(?P<who>{MENTION}|(?:the |my )?@?[\w.-]+)"
)
_SEARCHED = (
    pattern(
        r"\b(?:about|regarding|re|(?:decided?|decisions?|land|agreed?|call) on(?: for)?|pick|cho+se) (.+)"
    ),
    pattern(r"(?:^(?:search|find|look up)(?: for)?|\bstatus (?:of|on)|\b(?:do|due|have) for) (.+)"),
    pattern(r"\b(?:reminder|time|anything|item)(?: \w+ my [\w -]+ list)? (?:to|for) (.+)"),
    pattern(
        r"\b(?:if|whether|when(?: is|'s| are)?|^is|^are|^did i|^have i|^do i|include|list (?:have|for)) (.+)"
    ),
)
# The words of the question itself, as opposed to those of what it asks about.
_ASKING = frozenset(
    re.findall(
        r"\w+",
        """i me my we our you it s d ve m a an the to do did does is are was there any anything something
        everything all stuff things thing items item tasks task reminder reminders have has got need needed
        add added put set up make note remember tell told say said ask asked remind on in for of at with and
        that what still already yet again now right currently open due done finish finished left else pending
        outstanding urgent empty free get be should must supposed meant forget forgetting want wanted
        scheduled listed coming going planned before later so far""",
    )
)
_NOBODY_IN_PARTICULAR = {"people", "ppl", "folks", "others", "who", "whom"} | {
    which + who for which in ("any", "every", "some") for who in ("one", "body")
}
_MY_DAYS = pattern(r"\b(?:my|the) (?=(?:day|week|month)\b(?! of))(?<!of the )")
_WHOSE_DAY = r"(today|tomorrow|tmrw|(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?:this|next) week)'s"
DAYS_ITEMS = rf"{_WHOSE_DAY} (?:stuff|things|items|tasks|list|reminders|to[- ]?dos|agenda)"
_DAYS_ITEMS = pattern(rf"\b{DAYS_ITEMS}$")
_LIST = pattern(rf"\b{LIST}")
_OWN_ITEMS = pattern(
    rf"\b(?:i|me|my|mine|we|our|due|open|left|next|up|pending|outstanding|urgent|waiting|(?:any|every)thing"
    rf"|items?|status|schedule|deadlines?|priorit\w+|cards?|requests?|check-?ins?|{LIST_NOUN}|list)\b"
)


def read_query(line: str, reader: WhenReader) -> Query:
    if ids := ids_in(re.sub(r"(?i)^(?:show(?: me)?|what['’]?s|what is) ", "", line)):
        return Query(ids=ids)
    line = _DAYS_ITEMS.sub(r"\1", line)
    subject = next((each for each, rule in _SUBJECTS.items() if rule.search(line)), Subject.OPEN)
    try:
        days, line = reader.period(_MY_DAYS.sub("this ", line)) or (None, line)
    except UnreadableWhen as error:
        return Query(subject, when_problem=str(error))
    if days and subject in (Subject.DONE, Subject.DECISIONS) and days.first == days.last > reader.today:
        past = days.first - timedelta(weeks=1)  # "What did I finish on Monday?" looks back.
        days = Period(past, past)
    owed = _PERSON.search(line) if subject in (Subject.OPEN, Subject.PROMISES, Subject.OVERDUE) else None
    if owed and owed["who"].lower() not in _ASKING | _NOBODY_IN_PARTICULAR:
        return Query(Subject.PROMISES if subject is Subject.OPEN else subject, days, as_person(owed["who"]))
    rules = _SEARCHED if subject is Subject.OPEN else _SEARCHED[:1]
    return Query(
        subject, days, words=next(filter(None, (_sought(rule.search(line)) for rule in rules)), None)
    )


def is_about_items(line: str, query: Query) -> bool:
    """The encoder is sure of some questions that only have a list's shape: "what is 304 plus one?"."""
    is_narrowed = query.subject is not Subject.OPEN or query.days or query.ids or query.person
    return bool(is_narrowed or _OWN_ITEMS.search(line))


def _sought(found: re.Match[str] | None) -> str:
    words = _LIST.sub("", found[1]).strip(' "“”').split() if found else []
    telling = [at for at, word in enumerate(words) if set(re.findall(r"\w+", word.lower())) - _ASKING]
    return " ".join(words[telling[0] : telling[-1] + 1]).strip(',"“”') if telling else ""
