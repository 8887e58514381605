"""Tells a blocker from a reply which says that there is none. In doubt, it is a blocker."""

import re
from collections.abc import Iterable

_ABOUT_BLOCKERS = re.compile(r"\b(?:block(?:ers?|ed|ing)|stuck|impediments?|in (?:your|the) way)\b", re.I)
_CLAUSE_END = re.compile(r"(?<=\w)(?:[,.;:!\n(]|\s[-–—]|\s(?=thanks?\b))")
_WORD = re.compile(r"\w+(?:['’/]\w+)?")
_EMOJI_NAME = re.compile(r":[\w+-]+:")
_DENIES = re.compile(
    r"no|nope|nah|none|nothing|nada|nil|zero|0|n/?a|not|never|good|fine|clear|cleared|resolved|unblocked"
)
_ADDS_NOTHING = re.compile(
    r"block(?:ers?|ed|ing)|stuck|impediments?|issues?|problems?|concerns?|major|big|new|real|really|all|at|for"
    r"|from|on|in|of|to|so|far|yet|now|right|today|tonight|currently|atm|this|the|moment|present|week"
    r"|morning|here|me|my|side|end|i|i['’]?m|am|is|are|there|have|anymore|any|more|longer|report"
    r"|thanks|thankfully|luckily"
)
_NEGATED_WELL = re.compile(r"\b(?:no|not|nothing|none)\b.*\b(?:good|fine|clear|cleared|resolved|unblocked)\b")
_TAKES_IT_BACK = re.compile(
    r"\b(?:but|except|(?:al)?though|however|unless|apart|aside|besides|other than|only|just|still|until|if"
    r"|(?:a?wait|need)\w*|blocked (?:on|by)|stuck|can['’]?t|cannot|down|broken|fail\w*)\b"
)


def blocker_question(questions: Iterable[str]) -> str:
    """The creator's own way of asking for blockers takes the place of ours."""
    return next(filter(_ABOUT_BLOCKERS.search, questions), "Is anything blocking you?")


def only_says_none(reply: str) -> bool:
    """As "None today" does, and "No access to staging" does not."""
    return all(map(_denies, _clauses(reply)))


def says_none(reply: str) -> bool:
    """It may go on, as in "No blockers, thanks to Ben!", but not as in "None, but staging is down"."""
    first, *others = _clauses(reply)
    return _denies(first) and not _TAKES_IT_BACK.search(" ".join(others))


def _clauses(reply: str) -> list[str]:
    return _CLAUSE_END.split(_EMOJI_NAME.sub("", reply.casefold()).strip())


def _denies(clause: str) -> bool:
    words = _WORD.findall(clause)
    telling = [word for word in words if not _ADDS_NOTHING.fullmatch(word)]
    if not telling:
        return not words or words == ["thanks"]
    return all(map(_DENIES.fullmatch, telling)) and not _NEGATED_WELL.search(clause)
