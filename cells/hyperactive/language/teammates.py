"""Sentences about what somebody else is to do: a request to a teammate, or a private wait."""

import re

from cells.hyperactive.language.plain_words import as_title
from cells.hyperactive.language.results import Owed
from cells.hyperactive.language.tasks import LONGEST_SENTENCE
from cells.hyperactive.language.words import pattern, tidy
from cells.hyperactive.when import UnreadableWhen, WhenReader

_WHO = r"<@(?P<who>\w+)(?:\|[^>]*)?>"
_REQUESTS = (
    pattern(rf"(?:remind|nudge|chase) {_WHO} (?:about|of|for|on) (?P<what>.+)"),
    pattern(rf"ask {_WHO} for (?P<what>.+)"),
    pattern(
        rf"(?:remind|ask|tell|get|nudge|ping|chase|i (?:need|want)) {_WHO},? "
        r"(?P<what>(?:.{1,40} )??to .+)"
    ),
    pattern(
        rf"{_WHO} (?:still )?(?:owes (?:me|us)|promised(?: me| us)?|"
        r"(?:needs|has|agreed) (?=to )) ?(?P<what>.+)"
    ),
)
_WAITING = pattern(r"(?:(?:i'm|i am|im|we're|we are) )?(?:still )?waiting (?:on|for) .+")
_CHASE = pattern(
    r"(?:[,;.:]| [–—-]|,? and)? (?:chase|follow up|check|nudge|remind me)"
    r"(?: (?:up|it|them|him|her|back|again))*"
)
_TO_THE_END = pattern(rf"{_CHASE.pattern}(?: on)?$")


def read_owed(text: str, reader: WhenReader) -> Owed | None:
    line = tidy(text)
    if len(text) > LONGEST_SENTENCE:
        return None
    request = next(filter(None, (form.fullmatch(line) for form in _REQUESTS)), None)
    if not request and (text.endswith("?") or not _WAITING.fullmatch(line)):
        return None
    what, when, problem = request["what"] if request else line, None, None
    try:
        when, what = reader.find(what) or (None, what)
    except UnreadableWhen as error:
        problem = str(error)
    if request:
        return Owed(as_title(re.sub(r"(?i)^to ", "", what.strip())), when, problem, request["who"])
    # "Waiting for the bus" is small talk until it says when to chase.
    is_meant = when or problem or _CHASE.search(line) or "<@" in line or re.search(r"(?i)waiting on\b", line)
    return Owed(as_wait(what), when, problem, None) if is_meant else None


def as_wait(text: str) -> str:
    """“Waiting on legal” for “I'm waiting on legal, chase”, whose time has been taken out."""
    return as_title(re.sub(r"(?i)^(?:i'm|i am|im|we're|we are) ", "", _TO_THE_END.sub("", text.strip())))
