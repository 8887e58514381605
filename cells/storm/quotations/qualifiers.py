"""Whether a quotation leaves out a denial or a condition that governs it. The rules know English only.

A "not" or an "if" elsewhere in the sentence is not enough: most long sentences have one.
"""

import re

from cells.storm.quotations.sentences import SourceSentence


def _words(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.I)


_NOT = r"(?:\b(?:not|no|never|cannot|neither|nor|none|nobody|nothing|hardly|rarely|seldom)|n['’]t)\b"
_DOUBT = (
    r"\b(?:den(?:y|ies|ied)|doubt(?:s|ed|ful)?|disput(?:es?|ed)|(?:reject|refut)(?:e?s|ed|e)?|unlikely|false"
    r"|untrue|myth|wrong(?:ly)?|falsely|mistaken(?:ly)?|impossible|unclear|uncertain|s[ck]eptical)\b"
)
_FAIL = r"\b(?:fail(?:s|ed)?|refus(?:es?|ed)|unable|declin(?:es?|ed))\b"
_HOLD = (
    r"\b(?:believ|think|thought|expect|say|said|claim|mean|impl[yi]|suggest|show|prov(?:e|ing)|proof|evidence"
    r"|guarantee|promis|confirm|sure|certain|convinced|confident|true|clear|likely|assum|conclu|agree|find"
    r"|found|indicat|sign|warrant|seem|appear|the case)\w*"
)
_AUXILIARY = (
    r"\b(?:is|are|was|were|has|have|had|do|does|did|will|would|can|could|may|might|must|shall|should)\b"
)
_IF = (
    r"\b(?:(?<!\bas )(?<!\beven )if(?! any[,.;)])|unless"
    r"|provided(?: that|,? however| (?=the|we|you|it|they))"
    r"|providing that|assuming|supposing|(?:as|so) long as|on (?:the )?condition|in the event|subject to"
    r"|(?:conditional|contingent) (?:up)?on|only (?:when|after|once|where|with)|except (?:when|where))\b"
)
_WORD = r"(?:[\w'-]+ )"

# Another clause begins here, and what was denied or supposed before it no longer holds.
_NEW_CLAUSE = _words(r";|\b(?:but(?! only| not)|whereas|although|though|because)\b|, (?:yet|so|while)\b")
_NO_DENIAL = _words(
    rf"\bnot (?:only|just|least)\b|\b(?:whether )?or not\b|\bno (?:matter|later|more|less|fewer)\b"
    rf"|(?:{_NOT}|\bwithout|\blittle) {_WORD}?{_DOUBT}"
)
_DENIES_NEXT_WORDS = _words(
    rf"{_NOT}:? (?:(?:be|been|to|yet|always|ever|longer|able|going|\w+ly) ){{0,3}}$|{_FAIL} to $"
)
_DENIES_NEXT_CLAUSE = _words(
    rf"(?:(?:{_NOT}|{_FAIL})(?:,[^,]{{1,40}},)? {_WORD}{{0,4}}{_HOLD}|{_DOUBT})"
    rf"(?: {_WORD}{{0,3}}that {_WORD}{{0,3}}| )\"?$"
)
_DENIED_SUBJECT = _words(rf"(?:^|, |\bthat )(?:no|none of|neither|nobody|nothing|not all) {_WORD}{{0,3}}$")
_DENIED_AFTERWARDS = _words(
    rf"\"?,? (?:(?:which|but (?:this|that|it)) )?(?:is|was|has been|proved|turned out)(?: to be|\b) ?"
    rf"(?:an? |\w+ly )?(?:{_DOUBT}|not (?:true|correct|the case))"
)
_ANY_DENIAL = _words(f"{_NOT}|{_DOUBT}|{_FAIL}")

_CLAUSE_START = _words(r"(?:^|[,:] |\b(?:then|that) )\"?$")
_GOES_ON = _words(r"(?:and|or|but|plus|either|which|where|including|such as)\b")
_SEVERAL_SENTENCES = re.compile(r"[a-z]{3}[.!?][)\"]? [A-Z]")
_SUPPOSES_NEXT_WORDS = _words(rf"(?:{_IF}|\bwhether) $")
_OPENS_WITH_CONDITION = _words(
    rf"^\W*(?:\w+,? )?(?:{_IF}|should (?=the|we|you|it|they)).*(?:[,:]|\bthen) (?P<subject>{_WORD}{{0,3}})$"
)
_CONDITION_NEXT = _words(rf"[ ,(-]*(?:but )?(?:only )?{_IF}")
_CONDITION_LATER = _words(rf"(?:(?! and | or )[^,:(])*?[ ,(-]*(?:but )?(?:only )?{_IF}")
_ANY_CONDITION = _words(rf"{_IF}|\b(?:whether|when|once|until|condition\w*|depend\w*)\b")


def cuts_negation(sentence: SourceSentence, own_lead: str, trails_off: bool) -> bool:
    """`own_lead` is what the report says just before the quotation: it may keep the denial itself."""
    if trails_off and re.match(rf" ?{_NOT}", sentence.after, re.I):
        return True
    before = _NO_DENIAL.sub("…", _clause_before(sentence))
    is_denied = (
        _DENIES_NEXT_WORDS.search(before)
        or _DENIES_NEXT_CLAUSE.search(before)
        or (_DENIED_SUBJECT.search(before) and _opens_with_verb(sentence))
        or _DENIED_AFTERWARDS.match(sentence.after)
    )
    return bool(is_denied) and not _ANY_DENIAL.search(own_lead[-60:])


def drops_condition(sentence: SourceSentence, own_words: str) -> bool:
    """`own_words` are the rest of the report's sentence, which may state the condition itself."""
    before, after = _clause_before(sentence), _NEW_CLAUSE.split(sentence.after)[0]
    # What goes on from earlier words states nothing alone, and a later sentence's condition is its own.
    goes_on = _GOES_ON.match(sentence.quoted)
    starts_clause = not (goes_on or _SEVERAL_SENTENCES.search(sentence.quoted)) and (
        _CLAUSE_START.search(before) or _opens_with_verb(sentence)
    )
    leading = None if goes_on else _OPENS_WITH_CONDITION.search(before)
    is_conditional = (
        _SUPPOSES_NEXT_WORDS.search(before)
        or (leading and (not leading["subject"] or _opens_with_verb(sentence)))
        or (starts_clause and _CONDITION_LATER.match(after))
        or (re.search(_AUXILIARY, sentence.quoted, re.I) and _CONDITION_NEXT.match(after))
    )
    return bool(is_conditional) and not _ANY_CONDITION.search(own_words)


def _clause_before(sentence: SourceSentence) -> str:
    return _NEW_CLAUSE.split(sentence.before[-400:])[-1].lstrip()


def _opens_with_verb(sentence: SourceSentence) -> bool:
    return bool(re.match(_AUXILIARY, sentence.quoted, re.I))
