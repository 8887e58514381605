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


def is_courtesy(text: str) -> bool:
    """Nothing but thanks, assent or emoji. "Thanks, and why Monday?" is a question."""
    words = _EMOJI.sub(" ", " ".join(text.lower().split()))
    if not words or "?" in words or re.search(r"\w", _REMARK.sub("", words)):
        return False
    return bool(_COURTESY.search(words)) or not re.search(r"\w", words)
