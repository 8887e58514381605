"""Proposes an item from an everyday sentence, with no chat model. The person's tap files it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from functools import partial
from zoneinfo import ZoneInfo

from cells.hyperactive.when import UnreadableWhen, When, find_when
from cells.hyperactive.when.repeat import MONDAY_TO_FRIDAY
from cells.hyperactive.when.words import FULL_WEEKDAY, TOMORROW


class StatedKind(StrEnum):
    PROMISE = "promise"
    GOAL = "goal"
    DECISION = "decision"


@dataclass(frozen=True)
class StatedItem:
    kind: StatedKind
    text: str
    when: When | None = None  # a promise's due time, a goal's follow-up, a decision's revisit
    to: str | None = None  # a name, or a mention written <@U123>
    horizon: str = "week"  # of a goal: day, week, month, quarter or year
    why: str | None = None
    when_problem: str | None = None  # why a time that was there could not be read


def _words(source: str) -> re.Pattern[str]:
    return re.compile(source.replace("'", "['’]?"), re.IGNORECASE | re.DOTALL)


_MENTION = r"<@\w+(?:\|[^>]*)?>"
_NOT_A_NAME = (
    r"(?:the|an?|my|our|your|his|their|its?|this|that|these|those|me|us|you|him|her|them|some|all|to|i|back"
    rf"|out|over|up|off|in|on|about|today|{TOMORROW}|{FULL_WEEKDAY}|january|february|march|september"
    r"|october|november|december|slack|jira|github|google|notion|english)\b"
)
_NAME = rf"(?!{_NOT_A_NAME})(?-i:[^\W\d_a-z][^\W\d_A-Z]+(?:-\w+)?)(?![\w’]|\x27)"
_PERSON = rf"(?P<to>{_MENTION}|@[\w.-]*\w|{_NAME}(?: {_NAME})?)"
_ANYONE = rf"(?P<to>{_MENTION}|(?:the|my|our) \w+|{_NAME} {_NAME}|(?!{_NOT_A_NAME})@?[\w.-]+)"
_OBJECT = r"(?:the|an?|my|our|some|that|this|those|these|his|her|their|about|back|know)\b"
_RECIPIENTS = (
    _words(rf"^(?:send|give|show|get|pay|bring|write|hand|lend|let) {_PERSON} (?:{_OBJECT}|[$€£\d])"),
    _words(rf"^(?:send|give|show|pay|bring|write) (?P<to>{_MENTION})"),
    _words(
        r"^(?:call|phone|email|e-mail|text|ping|message|dm|tell|ask|thank|remind"
        rf"|(?:get back|reply|respond|write|talk|speak) to|(?:follow up|check in) with) {_PERSON}"
    ),
    _words(rf"^(?:send|give|email|forward|get|have|deliver|return|hand|show) .{{1,200}}? to {_PERSON}"),
    _words(rf"^share .{{1,200}}? with {_PERSON}"),
)

_PREAMBLE = _words(
    r"(?:(?:hey|hi|hello|ok|okay|so|also|and|oh|btw|fyi|please|pls|right|well|yes|yeah|sure|cellbot|note"
    r"|note to self|thanks|great)[\s,:!.—–-]+){0,4}"
)
_SIGN_OFF = _words(r"(?:[,.!]? (?:please|thanks|thank you)[.!]*|, ok(?:ay)?\?)$")
_REMINDER = _words(
    r"(?:(?:can|could|would|will) you (?:please )?)?(?:remind me|don't let me forget|remember(?= to)"
    r"|don't forget(?= to)|(?:set|add) a reminder|(?:reminder|todo|to-do|promise)(?=:)):? (?P<rest>.+?)\?*$"
)
_OWING = _words(rf"(?:i|we) (?:still |also )?owe (?:you |{_ANYONE} )?(?P<rest>.+)")
_PROMISED = _words(
    rf"(?:i|we)(?:'ve| have)? (?:(?P<promised>promised?)|(?P<said>told|said)|committed|agreed) "
    rf"(?:{_ANYONE} )?(?:that )?"
    r"(?:(?:i|we)(?:'d|'ll| would| will) "
    r"|(?(said)(?!)|(?:to |(?=(?:the|an?|my|our|some) )"
    r"|(?(promised)(?(to)(?P<thing>)(?!(?:i|we|that)\b)|(?!))|(?!)))))(?P<rest>.+)"
)
_INTENDING = _words(
    r"(?:(?:i|we)(?:'ll| will| shall|(?:'m| am|'re| are) (?:going to|gonna|supposed to)"
    r"|(?: really| still| also)? (?:need to|have to|must|should|gotta)|(?:'ve| have) got to)"
    r"|need to|gotta)(?<!\bwell)(?<!\bwere going to) "
    r"(?:definitely |probably |also |just |try to )?(?P<rest>.+)"
)
_SMALL_TALK = _words(
    r"(?:not|never|be(?! (?:done|finished|sending|sharing))|talk\W*$|know|think|admit|understand"
    r"|wait|let you know|(?:talk to|ask|thank) you)\b"
    r"|(?:see|say|guess|bet|pass|go|leave|take (?:it|that))\b(?! (?:to|through|over|up|live|a|the) )"
)
_UNSURE_WITHOUT_A_TIME = _words(r"ill |(?:i|we) (?:should|must) have |\S+ (?:do|try|check) (?:it|that)\W*$")
_WONDERING = _words(r"(?:not|never|know|understand|ask you|say|hear|see (?:if|what|how|my)|you|help)\b")
_HORIZON = r"day|today|week|month|quarter|year"
_GOAL = _words(
    rf"(?:(?:my|our|the|new) )?(?:(?:main|top|big) )?(?:(?P<adjective>{_HORIZON}|dai|q[1-4])(?:ly|'s)? )?"
    rf"(?:goal|objective|aim|target)(?: (?:for |of )?(?:this |the |(?=q))?(?P<period>{_HORIZON}|q[1-4]))?"
    r"(?: is:?|\s?:) (?:to )?(?P<rest>.+)"
)
_AIMING = _words(
    r"(?:i|we)(?: aim| plan| intend|(?:'m| am|'re| are) (?:aiming|planning|trying|hoping)) to (?P<rest>.+)"
)
_WANTING = _words(
    r"(?:i|we)(?: really)?(?: want| wanna| hope| would like|'d like| need(?! to))(?P<to> to)? (?P<rest>.+)"
)
_DECIDED = _words(
    r"(?:(?:(?:i|we)(?:'ve| have)? )?decided(?: to| that| on|:|(?= not to | against ))"
    r"|(?:i|we)(?:'ve| have)? settled on|decision:"
    r"|the decision is(?: to)?|we agreed (?:on|that)) (?P<rest>.+)"
)
_CHOSEN = _words(
    r"(?:(?:(?:i|we)(?:'m| am|'re| are) )?(?:going|(?P<stick>sticking)) with"
    r"|(?:let's|(?:i|we)(?:'ll| will)) (?:go|(?P<stay>stick)) with"
    r"|(?:i|we)(?:'ve| have)? (?:chose|chosen|went with|opted for)|we picked(?! up)) (?P<rest>.+)"
)
_TRYING = _words(
    r"(?:let's|we(?:'ll| will|(?:'re| are) going to)) (?P<rest>(?:use|try|keep|switch|adopt)\b.+)"
)
_REVISIT = _words(
    r"[\s,;.(—–-]{1,4}(?:(?:and|but|then) )?(?:(?:let's|(?:we|i)(?:'ll| will| can| should)|will|to) )?"
    r"(?:revisit|reconsider|re-?evaluate|reassess"
    r"|(?:review|check|look at)(?= (?:it|this|that|again|back|in|on|next)\b))\b"
    r"(?P<when>[^;]*?)(?=,? because |;|$)"
)
_BECAUSE = _words(
    r",? (?:because(?! of)|so that|so (?=(?:i|we|they) can )) ?|, since | since (?=(?:it|they|we) )"
)
_THIS_PERIOD = _words(r"\b(?:this|end of(?: the| this)?) (week|month|quarter|year)\b")
_HORIZON_DAYS = {"day": 1, "week": 10, "month": 45, "quarter": 135}

_Finder = Callable[[str], tuple[When, str] | None]


def propose(
    text: str,
    now: datetime,
    zone: ZoneInfo,
    *,
    work_days: frozenset[int] = MONDAY_TO_FRIDAY,
    day_first: bool | None = None,
) -> StatedItem | None:
    """The promise, goal or decision that `text` states; None for a question or small talk."""
    find = partial(find_when, now=now, zone=zone, work_days=work_days, day_first=day_first)
    sentence = _PREAMBLE.sub("", " ".join(text.split()), count=1)
    sentence = _SIGN_OFF.sub("", sentence)
    if sentence.endswith("?") and not _REMINDER.match(sentence):
        return None
    proposal = _decision(sentence, find) or _undecided(sentence, find)
    if proposal is None or not re.search(r"\w", proposal.text):
        return None
    if proposal.kind is StatedKind.GOAL:
        proposal = replace(proposal, horizon=_horizon(sentence, proposal.when, now, zone))
    return replace(proposal, text=as_title(proposal.text))


def recipient_in(text: str) -> str | None:
    """Who "send Sam the deck" is owed to: a mention or a capitalised name, where a recipient would stand."""
    words = " ".join(text.split())
    return next((as_person(found["to"]) for rule in _RECIPIENTS if (found := rule.match(words))), None)


def _decision(sentence: str, find: _Finder) -> StatedItem | None:
    """Only a time after "revisit" is the decision's: in "we decided to ship on Friday" it is the choice."""
    found = _DECIDED.match(sentence) or _CHOSEN.match(sentence)
    if found is None and _REVISIT.search(sentence):
        found = _TRYING.match(sentence)
    if found is None:
        return None
    choice, timed = found["rest"], StatedItem(StatedKind.DECISION, "")
    if revisit := _REVISIT.search(choice):
        timed = _timed(StatedKind.DECISION, revisit["when"].strip(" )."), find)
        choice = choice[: revisit.start()] + choice[revisit.end() :]
    choice, why = _split_why(choice)
    if found.re is _CHOSEN:
        choice = f"{'stick' if found['stick'] or found['stay'] else 'go'} with {choice}"
    return replace(timed, text=re.sub(r"(?i)^not to ", "don’t ", choice), why=why)


def _undecided(sentence: str, find: _Finder) -> StatedItem | None:
    sentence, why = _split_why(sentence)
    if found := _GOAL.match(sentence):
        return replace(_timed(StatedKind.GOAL, found["rest"], find), why=why)
    timed = replace(_timed(StatedKind.PROMISE, sentence, find), why=why)
    if found := _GOAL.match(timed.text):
        return replace(timed, kind=StatedKind.GOAL, text=found["rest"])
    return _promise(timed) or _goal(timed)


def _promise(timed: StatedItem) -> StatedItem | None:
    """`timed` holds the whole sentence, less its time."""
    if found := _REMINDER.match(timed.text):
        task = re.sub(r"(?i)^(?:to|about|that(?: i (?:need|have) to)?)\b\s*", "", found["rest"])
        asks = re.match(r"(?i)(?:what|how|who|why|when|where|which)\b", task)
        return None if asks else replace(timed, text=task, to=recipient_in(task))
    if found := _OWING.match(timed.text) or _PROMISED.match(timed.text):
        task, to = found["rest"].rstrip(".!"), found["to"]
        if _WONDERING.match(task) or task.lower() == "one" or not (to or " " in task):
            return None
        if to and (found.re is _OWING or found["thing"] is not None or re.match(rf"(?i){_OBJECT}", task)):
            task = f"{task} for {as_person(to)}"
        return replace(timed, text=task, to=as_person(to) if to else recipient_in(task))
    found = _INTENDING.match(timed.text)
    if found is None or _SMALL_TALK.match(found["rest"]):
        return None
    if not timed.when and _UNSURE_WITHOUT_A_TIME.match(timed.text):
        return None
    return replace(timed, text=found["rest"], to=recipient_in(found["rest"]))


def _goal(timed: StatedItem) -> StatedItem | None:
    found = _AIMING.match(timed.text) or _WANTING.match(timed.text)
    if found is None or _WONDERING.match(found["rest"]):
        return None
    title = found["rest"]
    if found.re is _WANTING:
        # With no time, "I want a coffee" is only a wish.
        if not (timed.when or timed.when_problem):
            return None
        title = title if found["to"] or " wanna " in timed.text else f"get {title}"
    return replace(timed, kind=StatedKind.GOAL, text=title)


def _timed(kind: StatedKind, text: str, find: _Finder) -> StatedItem:
    try:
        when, rest = find(text) or (None, text)
    except UnreadableWhen as error:
        return StatedItem(kind, text, when_problem=str(error))
    return StatedItem(kind, rest, when)


def _split_why(text: str) -> tuple[str, str | None]:
    what, *why = _BECAUSE.split(text, maxsplit=1)
    return what, (why[0].rstrip(" .!") or None) if why else None


def _horizon(sentence: str, when: When | None, now: datetime, zone: ZoneInfo) -> str:
    goal, period = _GOAL.match(sentence), _THIS_PERIOD.search(sentence)
    named = (goal and (goal["adjective"] or goal["period"])) or (period and period[1])
    if named:
        word = named.lower()
        return "quarter" if word.startswith("q") else {"today": "day", "dai": "day"}.get(word, word)
    if when is None or when.repeat:
        return "week"
    days = (when.at.astimezone(zone).date() - now.astimezone(zone).date()).days
    return next((horizon for horizon, most in _HORIZON_DAYS.items() if days <= most), "year")


def as_person(typed: str) -> str:
    if typed.startswith("<@"):
        return re.sub(r"\|[^>]*", "", typed)
    name = typed.removeprefix("@")
    return name.capitalize() if name.isalpha() and name.islower() else name


def as_title(text: str) -> str:
    title = text.strip(" .!,;:")
    # Only a plain word gets a capital: "iOS" and "main.py" keep their spelling.
    return re.sub(r"^[a-z](?=[a-z’']*(?:\s|$))", lambda letter: letter[0].upper(), title)
