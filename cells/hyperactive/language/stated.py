"""The promise, goal or decision that a clause states."""

import re
from dataclasses import dataclass
from enum import StrEnum

from cells.hyperactive.language.clauses import LIKELY, PROMISES, ReadClause
from cells.hyperactive.language.reading import read_clauses
from cells.hyperactive.language.words import as_person, as_title, opens_with_verb, words_of
from cells.hyperactive.when import When, WhenReader
from cells.hyperactive.when.words import FULL_WEEKDAY, MONTH, TOMORROW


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


KINDS = dict.fromkeys(PROMISES, StatedKind.PROMISE) | {"goal": StatedKind.GOAL, "decide": StatedKind.DECISION}
_HORIZONS = {"today": "day", "dai": "day", "day": "day", "week": "week", "month": "month", "q": "quarter"}
_HORIZONS |= {"year": "year", "annual": "year", "h1": "year", "h2": "year", "20": "year", "sprint": "week"}
_HORIZON_DAYS = {"day": 1, "week": 10, "month": 45, "quarter": 135}
_BEFORE_A_VERB = frozenset({"to", "i'd", "id", "we'd", "would", "will", "i'll", "ill", "we'll"})
_CHOOSING = frozenset({"go", "going", "went", "chose", "chosen", "picked", "opted"})

# The tagger leaves a name inside a title unmarked.
_NAME = (
    rf"(?!(?:{TOMORROW}|{FULL_WEEKDAY}|(?!may|april|june){MONTH}|the|slack|jira|github|google|notion)\b)"
    r"(?-i:[^\W\d_a-z][^\W\d_A-Z]+(?:-\w+)?)(?![\w’'])"
)
_PERSON = rf"(<@\w+(?:\|[^>]*)?>|@[\w.-]*\w|{_NAME}(?: {_NAME})?)"
_RECIPIENT = re.compile(
    rf"(?:send|give|show|get|pay|bring|write|hand|lend|let) (?:(?=<@){_PERSON}|{_PERSON} "
    r"(?:(?:the|an?|my|our|some|that|this|those|these|his|her|their|about|back|know)\b|[$€£\d]))"
    r"|(?:call|phone|e-?mail|text|ping|message|dm|tell|ask|thank|remind|(?:follow up|check in) with"
    r"|(?:get back|reply|respond|write|talk|speak) to|share .{1,200}? with"
    rf"|(?:send|give|email|forward|get|have|deliver|return|hand|show) .{{1,200}}? to) {_PERSON}",
    re.I,
)


def stated_in(text: str, reader: WhenReader) -> StatedItem | None:
    """The first that `text` states. None for a question or small talk. It blocks."""
    clause = stating_clause(text, reader)
    return stated_by(clause) if clause else None


def stating_clause(text: str, reader: WhenReader) -> ReadClause | None:
    read = read_clauses(text, reader)
    stating = (each for each in read.clauses if each.action in KINDS and each.chance >= LIKELY)
    return None if read.is_too_long else next((each for each in stating if each.has("title")), None)


def stated_by(clause: ReadClause) -> StatedItem:
    """Its text is empty if the clause has no title, as in "set a reminder"."""
    kind, title = KINDS[clause.action], clause.title
    when, problem = clause.when_or_problem()
    why = clause.words("reason") or None
    if kind is StatedKind.GOAL:
        horizon = horizon_in(clause.words("horizon")) or _horizon_of(when, clause.reader)
        return StatedItem(kind, title, when, horizon=horizon, why=why, when_problem=problem or None)
    if kind is StatedKind.DECISION:
        return StatedItem(kind, as_choice(clause, "title"), when, why=why, when_problem=problem or None)
    if clause.warnings and not (when or problem):
        problem = f"“{clause.warnings[0][:60]}” needs a time to count back from."
    people = [*map(as_person, clause.take("person"))]
    if people[1:] and "<@" not in (whole := clause.words("person")):
        people = [whole]  # "Sam from support" is one person.
    is_a_thing = not (
        opens_with_verb(title) or _BEFORE_A_VERB.intersection(clause.words_before("title")[-1:])
    )
    if people and title.endswith((" to", " for", " with")):
        title = f"{title} {' and '.join(people)}"
    elif title and people and is_a_thing:
        title = f"{title} for {' and '.join(people)}"
    to = " and ".join(people) or recipient_in(title)
    return StatedItem(kind, title, when, to, why=why, when_problem=problem or None)


def item_of(clause: ReadClause) -> StatedItem:
    """As `stated_by`, for a clause of any action: a request, say, gives its title and its time."""
    if clause.action in KINDS:
        return stated_by(clause)
    when, problem = clause.when_or_problem()
    return StatedItem(StatedKind.PROMISE, clause.title, when, when_problem=problem or None)


def as_choice(clause: ReadClause, label: str) -> str:
    """The words before a choice may be part of it: "Stick with npm", "Don’t renew"."""
    choice, before = clause.words(label), clause.words_before(label)[-2:]
    if before == ["not", "to"] or choice.startswith("not to "):
        return f"Don’t {choice.removeprefix('not to ')}"
    if before[-1:] in (["use"], ["using"]):
        return f"Use {choice}"
    if before in (["stick", "with"], ["sticking", "with"]):
        return f"Stick with {choice}"
    is_a_name = _CHOOSING.intersection(before) and before[-1] != "to"
    return f"Go with {choice}" if choice and is_a_name else as_title(choice)


def recipient_in(title: str) -> str | None:
    """Who "send Sam the deck" is owed to: a mention or a capitalised name, where a recipient would stand."""
    found = _RECIPIENT.match(" ".join(title.split()))
    return as_person(next(filter(None, found.groups()))) if found else None


def horizon_in(text: str) -> str | None:
    named = (
        horizon for word in words_of(text) for start, horizon in _HORIZONS.items() if word.startswith(start)
    )
    return next(named, "month" if re.fullmatch(MONTH, text.lower().removeprefix("for ")) else None)


def _horizon_of(when: When | None, reader: WhenReader) -> str:
    if when is None or when.repeat:
        return "week"
    days = (when.at.astimezone(reader.zone).date() - reader.today).days
    return next((horizon for horizon, most in _HORIZON_DAYS.items() if days <= most), "year")
