"""Messages in a panel's thread that ask the judge nothing."""

import re

_COURTESY = re.compile(
    r"thanks?(?: you)?|thx|ty|cheers|ta|merci|danke|gracias|ok(?:ay)?|got it|noted|understood|will do|agreed"
    r"|(?:makes|that makes) sense|(?:sounds|looks) good|great|nice|cool|perfect|awesome|excellent|brilliant"
    r"|good|help(?:s|ed|ful)|useful|appreciated?|lol|bye|clear(?:er)?|fair enough|lovely|amazing|fantastic"
    r"|interesting|well done|love it|good to know|(?:just |exactly )?what (?:i|we) needed"
)
_FILLER = re.compile(
    r"a lot|so|very|really|much|many|again|all|and|for|that(?:['’]s)?|this|it|is|was|the|your|help|work|job"
    r"|cellbot|i|a (?:ton|bunch|million)|super|everyone|folks|team|summary|answer|report"
)
_REMARK = re.compile(rf"\b(?:{_COURTESY.pattern}|{_FILLER.pattern})\b")
_EMOJI = re.compile(r":[a-z0-9_+'-]+:")
_ABOUT_OWN_ITEMS = re.compile(
    r"^(?:please |(?:can|could) you )?(?:undo\W*$|(?:mark|done|drop|snooze|edit|move) "
    r"(?:#\d+\b|\d+(?:\W*$| (?:(?:as )?done|to|until|till|for)\b)))"
    r"|^(?:please |(?:can|could) you )?(?:add|file|track|set) (?:an? )?"
    r"(?:promise|goal|reminder|follow-up)(?::| to\b)"
    r"|^(?:show|list|what are)(?: me)? my (?:open )?(?:promises|goals|decisions|reminders|cards|items)\W*$"
    r"|^what(?:['’]s| is) (?:due|overdue|on my plate)(?: today| tomorrow| this week)?\W*$",
    re.IGNORECASE,
)
_FILING_WORDS = re.compile(
    r"\b(?:remind me|(?:set|add) a reminder|let me forget|(?:my|new) (?:\S+ )?goal(?: is| for| this)"
    r"|(?:i|we)(?:['’]ve| have| still| also)? (?:owe|promised?|decided))\b"
    r"|\b(?:reminder|to-?do|promise|goal|decision):",
    re.IGNORECASE,
)
_OWN_UNDERTAKING = re.compile(
    r"\bi(?:['’]ll| will|(?:['’]m| am) going to) (?!(?:\w+ )?(?:need|want|have to)\b)", re.IGNORECASE
)


def is_courtesy(text: str) -> bool:
    """Nothing but thanks, assent or emoji. "Thanks, and why Monday?" is a question."""
    words = _EMOJI.sub(" ", " ".join(text.lower().split()))
    if not words or "?" in words or re.search(r"\w", _REMARK.sub("", words)):
        return False
    return bool(_COURTESY.search(words)) or not re.search(r"\w", words)


def is_about_own_items(text: str) -> bool:
    """A request to see or change what hyperactive keeps for the writer."""
    return bool(_ABOUT_OWN_ITEMS.match(text.strip()))


def is_meant_for_filing(text: str, *, has_time: bool, has_recipient: bool) -> bool:
    """For a sentence that could be filed. Here "we should…" or "I need to see…" is said to the judge."""
    if "?" in text.rstrip("? "):
        return False
    undertakes = has_recipient or _OWN_UNDERTAKING.search(text)
    return bool(_FILING_WORDS.search(text) or (has_time and undertakes))
