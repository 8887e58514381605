"""Messages in a panel's thread that ask the judge nothing."""

import re

_COURTESY = re.compile(
    r"thanks?(?: you)?|thx|ty|cheers|ta|merci|danke|gracias|ok(?:ay)?|got it|noted|understood|will do|agreed"
    r"|(?:makes|that makes) sense|(?:sounds|looks) good|great|nice|cool|perfect|awesome|excellent|brilliant"
    r"|good|helpful|useful|appreciated?|lol|bye"
)
_FILLER = re.compile(
    r"a lot|so|very|really|much|many|again|all|and|for|that(?:['’]s)?|this|it|is|was|the|your|help|work|job"
    r"|cellbot"
)
_REMARK = re.compile(rf"\b(?:{_COURTESY.pattern}|{_FILLER.pattern})\b")
_EMOJI = re.compile(r":[a-z0-9_+'-]+:")
_ABOUT_OWN_ITEMS = re.compile(
    r"^(?:please |(?:can|could) you )?(?:(?:mark|done|drop|snooze|edit|move) #?\d+\b|undo\W*$)"
    r"|^(?:please |(?:can|could) you )?(?:add|file|track|set) (?:an? )?(?:promise|goal|reminder|follow-up)\b"
    r"|^(?:show|list|what are)(?: me)? my (?:open )?(?:promises|goals|decisions|reminders|cards|items)\W*$"
    r"|^what(?:['’]s| is) (?:due|overdue|on my plate)(?: today| tomorrow| this week)?\W*$",
    re.IGNORECASE,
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
