"""Who is to do what, by a sentence's grammar alone. Whether it is meant as a task is for `rating` to say."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from cells.hyperactive.notes.finding.names import GROUP, NAME, NAMES, People, split_names
from cells.hyperactive.notes.finding.verbs import base_of, class_of

_ADVERBS = (
    r"(?:(?:also|just|then|now|still|first|please|pls|maybe|not|never|\w{3,}(?<!app)(?<!rep)ly|go ahead and"
    r"|(?:try|aim|plan|make sure|be sure|be happy|take an? (?:action(?: item)?|ai)) (?:to|and)),? )*"
)
_TASK = rf"{_ADVERBS}(?P<task>(?:be (?=\w+ing\b))?(?P<verb>[^\W\d_][\w-]*))"
_CUE = (
    r"(?:'ll|(?: (?:also|then|still|said (?:s?he|they)))?(?:'ll| will| shall| would| can| could| should"
    r"| must)"
    r"|(?:'m|'s|'re| am| is| are| was| has| have)?(?: also)? (?:gonna|planning on|volunteered for|"
    r"(?:going|planning|plans?"
    r"|agree[ds]|volunteer(?:s|ed)|offer(?:s|ed)|promise[ds]|committed|intends?|needs?|wants?|happy|willing"
    r"|asked|assigned|tasked|(?:takes?|took|taken|taking|has) (?:an|the) (?:action(?: item)?|ai)) to)"
    r"|(?: is| has| have)? to)"
)
_BY_A_SUBJECT = re.compile(rf"(?P<cue>{_CUE}) (?={_TASK})", re.I)
_SUBJECT = re.compile(rf"(?<![\w@'/-])(?=(?P<who>{NAMES}|{GROUP.pattern[4:]}),?$)", re.I)
_OPENING = r"^(?:(?:ok(?:ay)?|so|and|but|yes|yeah|yep|sure|right|great|cool|thanks|then|also|hey)\b[,!]? )*"
_FIXED = {
    "asked": rf"(?:(?P<who>{NAMES})[,:]? |^)(?:(?:can|could|would|will) (?:you|u)|please|pls) {_TASK}",
    "anybody": rf"\b(?:can|could) (?:some|any)(?:one|body) {_TASK}",
    "asked by name": rf"\b(?:can|could) (?P<who>{NAME}) {_TASK}",
    "and will": rf"^(?P<who>{NAME}) .*\b(?:and|but) (?P<cue>will) {_TASK}",
    "let me": rf"\b(?:let me|lemme|ill) {_TASK}",
    "let us": rf"\blet'?s {_TASK}",
    "no subject": rf"{_OPENING}(?P<cue>will|going to|needs? to|happy to|plan(?:ning)? to|can|should"
    rf"|to) {_TASK}",
    "name first": rf"^(?P<who>{NAMES}),? (?:is |are )?{_TASK}",
    "one name first": rf"^(?P<who>\S+),? {_TASK}",
    "bare": rf"{_OPENING}{_TASK}",
}
_FIXED_RULES = {shape: re.compile(rule, re.I) for shape, rule in _FIXED.items()}
_PRONOUNS = {"i": "I", "we": "we", "you": "you", "he": "they", "she": "they", "they": "they"}
_NO_VERB = re.compile(
    r"an?|the|this|that|these|those|my|our|your|his|her|their|its|all|me|us|them|\w+(?:ing|s)"
)
_LOOK_BACK = 90


@dataclass(frozen=True, slots=True)
class Commitment:
    shape: str
    """The sort of its subject or, if it has none, the name of its pattern."""
    cue: str
    verb: str
    start: int
    task_at: int
    who: str = ""
    lead: str = ""
    """The word before its subject. Empty at the start of a clause."""

    @property
    def verb_class(self) -> str:
        return class_of(self.verb) or ("ongoing" if base_of(self.verb) else "")


def commitment_in(words: str, people: People) -> Commitment | None:
    """The likeliest one: a person as the subject, then a fixed wording, then any other subject."""
    by_subject = list(_with_subjects(words, people))
    personal = [each for each in by_subject if each.shape not in ("thing", "we", "you", "handle", "title")]
    personal.sort(key=lambda each: (each.verb_class in ("state", ""), each.cue == "to" and bool(each.lead)))
    fixed = list(_in_fixed_wordings(words, people))
    asked = [each for each in fixed if each.shape.startswith(("asked", "anybody"))]
    firm = [each for each in fixed if each.shape != "bare" and each.cue not in ("s", "ing")]
    others = [each for each in by_subject if each.cue != "to" or each.shape == "handle"]
    return next(iter([*asked, *personal, *firm, *others, *fixed]), None)


def _with_subjects(words: str, people: People) -> Iterator[Commitment]:
    for found in _BY_A_SUBJECT.finditer(words):
        cue = re.sub(r"^(?:'\w\w?|am|is|are|also|then) ", "", found["cue"].lower().strip()).replace(
            "'ll", "will"
        )
        shape, who, start = _subject_before(words, found.start(), people)
        # After a name that opens a sentence, even an unlisted word is most likely a verb.
        may_be_a_verb = (
            who and not start and found["verb"].islower() and not _NO_VERB.fullmatch(found["verb"])
        )
        if cue.endswith("to") and not (class_of(found["verb"]) or may_be_a_verb):
            continue
        lead = re.search(r"([\w']+) $", words[:start])
        verb = found["verb"].lower()
        verb = base_of(verb) or verb if verb.endswith("ing") else verb
        yield Commitment(shape, cue, verb, start, found.start("task"), who, lead[1].lower() if lead else "")


def _subject_before(words: str, end: int, people: People) -> tuple[str, str, int]:
    start, last = end, ""
    for found in _SUBJECT.finditer(words, max(0, end - _LOOK_BACK), end):
        start, last = found.start(), found["who"]
        if last.endswith(", I") and people.are_names(speaker := last.removesuffix(", I")):
            return "I", speaker, start  # A comma stands for the colon after a speaker.
        if last == "Will":
            return "name", last, start
        names = [re.sub("^(?:I|me)$", "@I", name) for name in split_names(last)]
        if GROUP.fullmatch(last):
            return "group", last, start
        if last.lower() not in _PRONOUNS and names and people.are_names(", ".join(names)):
            return people.sort_of(names[0]), last, start
    if last.lower() in _PRONOUNS:
        return _PRONOUNS[last.lower()], "", start
    sort = people.sort_of(last) if last else ""
    return sort or "thing", last if sort else "", start


def _in_fixed_wordings(words: str, people: People) -> Iterator[Commitment]:
    for shape, rule in _FIXED_RULES.items():
        if not (found := rule.search(words)):
            continue
        who, verb = found.groupdict().get("who") or "", found["verb"].lower()
        cue = (found.groupdict().get("cue") or "").lower()
        read = Commitment(shape.removeprefix("one "), cue, verb, found.start(), found.start("task"), who)
        if who and not people.are_names(who, allow_handles=shape.startswith("asked")):
            if shape == "asked":
                yield replace(read, who="")
        elif class_of(verb):
            yield read
        elif base := base_of(verb):
            yield replace(read, verb=base, cue=cue or ("ing" if verb.endswith("ing") else "s"))
