"""An action or a decision as it was found, and its owner, time and title as its words give them."""

import re
from dataclasses import dataclass

from cells.hyperactive.notes.finding.names import NAME, NAMES, WRITER, People
from cells.hyperactive.notes.finding.outline import Section
from cells.hyperactive.notes.finding.statements import Mark, Statement
from cells.hyperactive.notes.finding.verbs import base_of, class_of

_ASSIGNED = (
    r"^\[(?P<who>[^\[\]]{1,60})\]:? ?(?:[-–—] )?(?:to |will )?",
    r"^\((?P<who>[^()]{1,60})\):? ?(?:to |will )?",
    rf"^(?P<who>{NAMES})(?::| [-–—]+) (?:to |will )?",
    rf"[ ,.(\[–—-]*\b(?:owners?|assignee|assigned(?: to)?|dri|responsible|who)\b:? (?P<who>{NAMES})[)\]]?",
    rf" ?[(\[](?P<who>{NAMES})[)\]]",
    rf" ?[(\[](?P<who>{NAME})(?:[,;]| [-–—]) (?P<rest>[^()\[\]]*)[)\]]",
    rf"(?: [-–—=]+>?| →|:) (?P<who>{NAMES})(?:\W*$|(?P<rest>(?:,| [-–—(]| by | due ).*))",
    r"^(?P<who>(?:<?@[\w.-]+>?(?:,| and| &)? )+)",
    r"(?<!\bwith)(?<!\bto)(?<!\bfor)(?<!\bfrom)(?<!\bask)(?<!\bping) (?P<who><?@[\w.-]+>?)\W*$",
    rf", (?P<who>{NAMES})\W*$",
)
_ASSIGNED_RULES = [re.compile(rule, re.I) for rule in _ASSIGNED]
_DECIDED = re.compile(
    r"(?i)^(?:.{0,40}?\b(?:decided|agreed|resolved|(?:decision|consensus) (?:is|was))(?: to| that|:)"
    r"|propos(?:al|ed):) "
)
_OWN_SHAPES = ("I", "let me", "no subject")


@dataclass(frozen=True, slots=True)
class Found:
    kind: Mark
    start: int
    end: int
    """With `start`, where its words stand in the text."""
    task: str
    """Its plain words without their owner. A time is still among them."""
    owner: str = ""
    due_words: str = ""
    """A time that stands apart from the task, as in a table."""
    is_marked: bool = False


def found_as(kind: Mark, statement: Statement, people: People) -> Found:
    if kind is Mark.DECISION:
        owner, task = "", _DECIDED.sub("", statement.words)
    else:
        owner, task = _owner_and_task(statement, people)
    return Found(kind, statement.start, statement.end, task, owner, is_marked=statement.mark is kind)


def speaker_of(statement: Statement, people: People) -> str:
    """Of its line or, if that names none, the person under whose name it is listed."""
    for line in (statement.line, *statement.line.above()):
        if line.speaker:
            return line.speaker
        name = line.words.rstrip(":")
        if line is not statement.line and people.are_names(name):
            section = next((above.heads for above in line.above() if above.heads), None)
            is_person = people.sort_of(name) == "known" or line.is_heading or line.words.endswith(":")
            is_own = statement.commitment is not None and statement.commitment.shape in _OWN_SHAPES
            is_meant = section is Section.ACTIONS or (
                is_person and is_own and section is not Section.ATTENDEES
            )
            return name if is_meant else ""
        if line.heads:
            whose = re.search(rf"\bfor ({NAMES})", line.words)
            return whose[1] if whose and people.are_names(whose[1]) else ""
    return ""


def _owner_and_task(statement: Statement, people: People) -> tuple[str, str]:
    words, found, line = statement.words, statement.commitment, statement.line
    speaker = speaker_of(statement, people)
    is_task = found and found.shape != "thing" and not (found.shape == "bare" and found.cue)
    task = _in_base_form(words[found.task_at :]) if found and is_task else words
    if found and re.search(r"(?i)\b(?:not|never) $", words[: found.task_at]):
        task = f"do not {task}"
    if statement.named:
        return statement.named, task
    if found and found.who and (found.cue != "to" or found.lead in ("", "for", "and") or not statement.mark):
        return re.sub(r"\b(?:I|me)\b", lambda _: speaker or WRITER, found.who), task
    if found and found.shape in ("I", "let me"):
        return speaker or WRITER, task
    for rule in _ASSIGNED_RULES:
        given = rule.search(words)
        if given and _is_owner(given, people):
            rest = given.groupdict().get("rest") or ""
            who = re.sub(r"(?i)^me$", WRITER, given["who"].strip(" ,"))
            return who, f"{words[: given.start()]} {rest} {words[given.end() :]}".strip()
    if found and found.shape == "they":
        earlier = re.findall(r"[^\W\d][\w-]*", line.words.partition(words[found.start :])[0])
        return next((word for word in earlier if people.are_names(word)), speaker), task
    if found and found.start and found.shape not in _OWN_SHAPES and statement.mark:
        task = words  # The grammar found only a clause within it.
    # "Ben: … ACTION: book a room" is not Ben's task for his having said it, nor for standing under his topic.
    is_label = statement.is_labelled and (line.is_speech or not line.speaker)
    is_others = found and found.shape in ("we", "you", "asked", "anybody", "let us")
    return "" if is_label or (is_others and line.is_speech) else speaker, task


def _is_owner(given: re.Match[str], people: People) -> bool:
    who = given["who"].strip(" ,")
    is_set_apart = given.start() == 0 or (given[0].rstrip().endswith((")", "]")) and " " not in who)
    return who.lower() == "me" or people.are_names(who, allow_handles=is_set_apart)


def _in_base_form(task: str) -> str:
    verb, space, rest = re.sub(r"^be (?=\w+ing\b)", "", task).partition(" ")
    return f"{verb if class_of(verb) else base_of(verb) or verb}{space}{rest}"
