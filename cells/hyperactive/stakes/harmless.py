"""Whether a card is understood, and about something small. Only such a card may be settled.

The burden is on the card: one word that is not known, in whatever language or spelling, and it waits.
"""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from importlib.resources import files
from itertools import dropwhile, takewhile

MOST_WORDS = 30
SUBJECT, VERB, TIME = "⟨subject⟩", "⟨verb⟩", "⟨time⟩"

_LISTS = tomllib.loads(files(__package__).joinpath("everyday_words.toml").read_text(encoding="utf-8"))


def _with_endings(name: str, *endings: str) -> set[str]:
    """Some of the forms are no words, which does no harm."""
    words = _LISTS[name].split()
    stems = [stem for word in words for stem in (word, word.removesuffix("e"), word + word[-1])]
    spelt_with_y = [f"{word[:-1]}ies" for word in words if word.endswith("y")]
    plurals = [word + ("es" if word.endswith(("s", "x", "ch", "sh", "to")) else "s") for word in words]
    return {*words, *plurals, *spelt_with_y, *(stem + ending for stem in stems for ending in endings)}


_SUBJECTS = _with_endings("subjects") | _with_endings("activities", "ing") | {SUBJECT}
_VERBS = _with_endings("verbs", "ed", "ing") - _SUBJECTS | {VERB}
_LARGE_THINGS = _with_endings("large_things") - _SUBJECTS
_KNOWN = _SUBJECTS | _VERBS | _LARGE_THINGS | {*_LISTS["others"].split(), TIME}

_FEW = r"(?:1[0-2]|[1-9]|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)"
_WHICH = (
    r"(?:(?:the|an?|my|our|this|that|some|next|last|first|second|third|extra|quick|short|long|small|big|team"
    r"|daily|weekly|morning|afternoon|evening|another|\w+day(?:'s)?|tomorrow's|tonight's|week's) ){0,3}"
)
_GATHERING = r"(?:stand-?up|retro|sync|huddle|brainstorm|icebreaker|check-?in|catch-?up|1:1|one-on-one)s?"
_PASTIME = r"(?:lunch|coffee|tea|breakfast|dessert|snack|gym|workout|walk|run|jog|yoga|nap|break)s?"
_BIT_OF_TEXT = (
    r"(?:slide|paragraph|sentence|bullet|heading|subtitle|footnote|intro|emoji|comma|typo|border|shadow"
    r"|animation|gif|joke|caption|diagram|chart|icon|whitespace)s?"
)
_OWN_THING = r"(?:doc|folder|notes?|draft|deck|playlist|variable|function|helper|channel|branch|file|project)"
_NAME = r"(?-i:[A-Z][a-z]+)"
_END = (
    r"(?= ?(?:$|[?.,!]| (?:today|tomorrow|tonight|now|this|next|on|at|for|instead|first|or|after|before)\b))"
)


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'-])(?:{'|'.join(phrases)})(?![\w'-])", re.IGNORECASE)


# A number is understood only as a time, a length or a small count: any other may be an amount.
_TIMES = _any_of(
    r"(?:[01]?\d|2[0-3]):[0-5]\d ?(?:[ap]m)?|(?:1[0-2]|[1-9])(?:\.[0-5]\d)? ?[ap]m",
    rf"(?:at|to|by|from|until|till|before|after|around) {_FEW}(?: (?:or|to|instead of) {_FEW})?{_END}",
    rf"(?:\d\d?|{_FEW}|fifteen|twenty|thirty)[ -]?(?:min|minute|hr|hour|day|week)s?",
    r"the \d\d?(?:st|nd|rd|th)",
    rf"(?:room|page|option|step|version) (?:\d\d?|[a-d])|in {_FEW}{_END}|^{_FEW}$",
)
# Words with a weighty sense too, in the company that rules it out.
_SMALL_MATTERS = _any_of(
    rf"(?:cancel|skip|drop|end|extend) {_WHICH}{_GATHERING}|skip {_WHICH}{_PASTIME}",
    rf"(?:remove|drop|cut|skip|replace) {_WHICH}{_BIT_OF_TEXT}",
    rf"(?:take|taking|get|grab|have|go for|go on) {_WHICH}(?:{_PASTIME}|notes|stairs|(?:fresh )?air)",
    rf"(?:send|share) {_WHICH}(?:meeting )?(?:notes|agenda|recap) (?:to|with) the team",
    rf"(?:book|reserve) {_WHICH}(?:meeting room|(?:small|big) room|room \d\d?)",
    rf"(?:{_GATHERING}|{_PASTIME}|chat|pair|meet|catch up) with {_NAME}",
    rf"(?:thank|ask) {_NAME}(?= (?:to (?:review|proofread|read)|for)\b)",
    rf"(?:re)?name {_WHICH}(?:\w+ )?{_OWN_THING}(?: to| as)? [\"']?[\w-]+[\"']?{_END}",
    rf"call {_WHICH}{_OWN_THING} (?!off){_NAME}|rename {_WHICH}{_OWN_THING}",
    rf"(?:block(?: off| out)?|plan) {_WHICH}(?:\w+day|morning|afternoon|hour|time|week|day|calendar)",
    rf"leave (?={_WHICH}(?:refactor|docs|dishes|laundry|review|emails?|slides) (?:for|until|till)\b)",
    rf"(?:{_FEW}|\d\d) (?:{_BIT_OF_TEXT}|columns?|spaces|pages?|examples?|laps?|px)|slide \d\d?|\d\d? ?p[xt]",
    r"(?:a|the|this|that|my|which|next) book|book club|board games?|ice cream|alphabetical order",
    r"(?:a|my|lunch|coffee|short|quick) (?:break|walk)|(?:a|morning|evening) run",
    r"walk(?= (?:to|after|before))",
    r"(?:dark|light) mode|(?:code|design|peer|weekly) reviews?|(?:unit|flaky) tests?|(?:the )?tests first",
    r"work(?:ing)? from (?:home|the (?:office|library|caf[eé]))|(?:small|big|meeting|which) room",
    r"wrap up|call it a day|tabs|spaces|snake.case|(?:reading|to-?do|grocery|shopping|packing) list",
    r"(?:do|check|sort|read) (?:my )?e-?mails?",
    r"(?:pause|keep|resume) (?:my|this|the) (?:\w+ )?goal|(?:postpone|snooze|close) this promise",
    r"(?:the|my|our|a) 1[:-]1|1:1s?|(?:my|the morning) alarm|(?:easy|small|bug) tickets?",
    r"meet(?= (?:at|in|on|outside|online|earlier|later|\w+day|tomorrow|next|weekly|after|before)\b)",
    r"(?:open|close) the (?:window|blinds)|go to bed|walk the dog|call (?:my )?(?:mom|mum|dad)|team photo",
    rf"(?:hide|merge|duplicate) {_WHICH}(?:two )?(?:{_BIT_OF_TEXT}|sections?|sidebar|legend|toolbar)",
    r"standing desk|(?:numbered|bulleted) list|table of contents|slack status|(?:stretch|screen) break",
    r"(?:thai|italian|mexican|indian|chinese|greek)(?= (?:food|for|or|tonight|today)\b|$)",
    rf"(?:take|hang|carry) {_WHICH}(?:umbrella|coat|jacket|scarf|hat|flask|stroll|shower|bath)",
    rf"(?:old|older|stale) (?:{_BIT_OF_TEXT}|notes|drafts?|fonts?|themes?|templates?)",
    r"make (?:the|my) bed|walk (?:a?round|along|through)|staff room|which (?:book|story|background)",
    r"e-?mails$|the walk|(?:to|in) the park|my goals",
    r"cameras? (?:on|off)|(?:team|the) (?:call|social)|(?:the|a|my) (?:review|report) (?:first|later)",
)
# The same, for verbs that still need a subject.
_MILD_VERBS = _any_of(
    rf"(?:push|bump|save|leave)(?=[\w ⟨⟩'-]* (?:back|(?:to|for|until|by) +(?:{TIME}|\w+day|tomorrow"
    r"|later|next|now|the (?:weekend|morning|afternoon))))",
    r"(?:set|clean|tidy|warm|write|brush|catch|split|break|mix|freshen|spruce) up|try out|kick off",
    r"put it off|call it(?= (?:done|finished)\b)|(?:swap|change|switch|flip|reverse) the order of",
    r"(?:open|end|close)(?= with| the (?:meeting|retro|day|week|deck) with)|(?:at|to|near) the end",
    r"order(?= (?:the|my) \w+ (?:by|alphabetically)\b)|(?:ask for|get)(?= feedback\b)",
    r"(?:turn|switch) off(?= (?:my )?(?:notifications|captions|music|animations?))",
)
# A large thing may follow one of these: it then says where the card's subject is, or who it is for.
_PREPOSITIONS = {
    *("at", "in", "on", "by", "for", "from", "to", "into", "near", "beside", "behind", "under", "around"),
    *("round", "outside", "inside", "through", "before", "after", "during", "with"),
}
_CLAUSES = re.compile(r"[?!;,()\n–—]|[.:](?!\w)| - |\b(?:and|then|but|so|also|or)\b")
_OCCASION = re.compile(r"\b(?:after|before|during|until|till|at(?! the (?:top|bottom|start))|over)\b.*")
# "Go with Apple?" is not about fruit: a word with a capital is a name there, and no subject.
_PROPER_NAME = re.compile(rf"\b(?:with|to|from) ({_NAME})\b")
_TOKENS = re.compile(r"⟨\w+⟩|\w+(?:['-]\w+)*|[^\s\"'*/]")


def is_harmless(question: str, options: Sequence[str] = (), *, has_subject: bool = False) -> bool:
    """Every word is an everyday one, and all that the card would do is done to a small thing.

    `has_subject` says that the card acts on an item, which "it" then stands for.
    """
    if len(question.split()) > MOST_WORDS:
        return False
    asked = _clauses(question)
    offered = [clause for option in options for clause in _clauses(option)]
    if not all(_KNOWN.issuperset(_TOKENS.findall(clause)) for clause in asked + offered):
        return False
    if any(map(_acts_on_a_large_thing, asked + offered)):
        return False
    acts, choices = [_said(clause) for clause in asked], [_said(clause) for clause in offered]
    if any(words & _VERBS and not words & _SUBJECTS and len(words) > 2 for words in choices):
        return False
    if has_subject or (choices and all(words & _SUBJECTS for words in choices)):
        acts = [{SUBJECT}, *acts[1:]]
    return any(words & _SUBJECTS for words in acts) and all(
        words & _SUBJECTS for words in acts if words & _VERBS
    )


def _acts_on_a_large_thing(clause: str) -> bool:
    """The last noun of a verb's object counts: "the office plant" is small, and "the pizza place" is not."""
    from_verb = dropwhile(lambda word: word not in _VERBS, _TOKENS.findall(clause))
    verb_and_object = list(takewhile(lambda word: word not in _PREPOSITIONS, from_verb))
    nouns = [word for word in verb_and_object[1:] if word in _SUBJECTS or word in _LARGE_THINGS]
    return bool(nouns) and nouns[-1] in _LARGE_THINGS


def _said(clause: str) -> set[str]:
    """Without the occasion: "go ahead after lunch" does not say what would go ahead."""
    return set(_TOKENS.findall(_OCCASION.sub("", clause)))


def _clauses(text: str) -> list[str]:
    """In lower case, with each known phrase replaced by its mark."""
    plain = unicodedata.normalize("NFKC", text).translate(str.maketrans("’‘“”", "''\"\""))
    marked = _TIMES.sub(f" {TIME} ", _SMALL_MATTERS.sub(f" {SUBJECT} ", plain))
    marked = _MILD_VERBS.sub(f" {VERB} ", marked)
    marked = _PROPER_NAME.sub(lambda found: "to" if found[1].lower() in _SUBJECTS else found[0], marked)
    return [clause for clause in _CLAUSES.split(marked.casefold()) if clause.strip()]
