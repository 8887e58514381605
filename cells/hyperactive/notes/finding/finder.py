"""The actions and decisions of a whole text, in its order."""

import re
import time
from collections.abc import Sequence
from dataclasses import replace

from cells.hyperactive.notes.finding.found import Found, found_as, speaker_of
from cells.hyperactive.notes.finding.names import People
from cells.hyperactive.notes.finding.outline import read_outline
from cells.hyperactive.notes.finding.rating import Rater, features_of, is_about_the_meeting, shipped_rater
from cells.hyperactive.notes.finding.statements import Mark, Statement, statements_in
from cells.hyperactive.notes.finding.tables import read_tables

LEAST_CHANCE = 0.4
"""Under a half, since a wrong row costs one tap, and a missed one a promise."""
ANSWER_WITHIN = 3
"""Statements."""
_TAKES_IT = re.compile(
    r"(?i)(?:(?:ok(?:ay)?|yes|yeah|yep|sure(?: thing)?|of course|no problem|absolutely|👍|:\+1:)\W*)*"
    r"(?:(?:will do|can do|on it|i'm on it|(?:i can|i will|happy to)(?! \w)|leave it with me"
    r"|(?:i'll|i will|i can|let me) (?:do|take|handle|own|pick|grab) (?:it|that|this)(?: one| on| up)?)"
    r"\b(?P<rest>.{0,30}))?\W*"
)
_DETAIL = re.compile(
    r"(?i)(?=.)(?:(?:owners?|assignee|assigned to|who|dri):? (?P<who>.{1,60}?))?[,; ]*"
    r"(?:(?:due(?: date)?|deadline|when):(?P<when>.{1,60}))?"
)
_REFUSES = re.compile(r"(?i)(?:no\b(?! problem)|nope|sorry|i can't|can't|i won't|i cannot)")
_PROPOSAL = re.compile(r"(?i)\W*(?:propos(?:al|ed)\b|motion\b|(?:should|shall) we\b|let'?s\b|i propose\b)")
_ASSENT = re.compile(
    r"(?i)\W*(?:no objections?|(?:all |everyone )?(?:agreed|approved)|(?:motion )?(?:carrie[ds]"
    r"|passe[ds]))\W*"
)


def read_statements(text: str) -> tuple[list[Statement], list[Found], People]:
    """The statements outside tables, what the tables hold, and the people."""
    lines, people = read_outline(text)
    in_tables, lines = read_tables(text, lines)
    statements: list[Statement] = []
    for line in lines:
        time.sleep(0)  # Hands the interpreter to any thread that waits for it.
        statements += statements_in(text, line, people)
    return statements, in_tables, people


def find_in(text: str, rater: Rater | None = None) -> list[Found]:
    rater = rater or shipped_rater()
    statements, in_tables, people = read_statements(text)
    found: dict[int, Found] = {}
    for at, statement in enumerate(statements):
        earlier = range(at - 1, max(at - ANSWER_WITHIN, 0) - 1, -1)
        if at and _adds_detail(at, statements, found, people):
            continue
        if not statement.mark and _answers(statement, {i: statements[i] for i in earlier}, found, people):
            continue
        mark = statement.mark or _likely(rater, statement, people)
        if mark is not Mark.NONE:
            found[at] = found_as(mark, statement, people)
    return _without_echoes(sorted([*in_tables, *found.values()], key=lambda each: each.start))


def _likely(rater: Rater, statement: Statement, people: People) -> Mark:
    chances = rater.rate(features_of(statement, people))
    return next((mark for mark in (Mark.ACTION, Mark.DECISION) if chances[mark] >= LEAST_CHANCE), Mark.NONE)


def _adds_detail(at: int, statements: Sequence[Statement], found: dict[int, Found], people: People) -> bool:
    """Whether it only gives the owner or the date of what came before, as "Owner: Ben" does."""
    detail, before = statements[at], statements[at - 1]
    name = detail.words.strip(" .)]")
    if detail.is_labelled and before.line is detail.line and people.are_names(name, allow_handles=True):
        found[at - 1] = replace(
            found_as(Mark.ACTION, before, people), owner=name, end=detail.end, is_marked=True
        )
        return True
    last, given = next(reversed(found), None), _DETAIL.fullmatch(name)
    if not given or last is None or at - last > ANSWER_WITHIN or found[last].kind is not Mark.ACTION:
        return False
    if given["who"] and not found[last].owner and people.are_names(given["who"], allow_handles=True):
        found[last] = replace(found[last], owner=given["who"])
    found[last] = replace(found[last], due_words=given["when"] or found[last].due_words)
    return True


def _answers(
    answer: Statement, earlier: dict[int, Statement], found: dict[int, Found], people: People
) -> bool:
    """Whether it takes on, refuses or assents to an earlier statement. If so, `found` is updated."""
    speaker, takes = answer.line.speaker, _TAKES_IT.fullmatch(answer.words)
    for at, asked in earlier.items():
        if _ASSENT.fullmatch(answer.words) and _PROPOSAL.match(asked.words) and not asked.mark:
            found[at] = found_as(Mark.DECISION, asked, people)
            return True
        wish = asked.commitment
        if not (wish and speaker) or asked.mark or speaker_of(asked, people) == speaker:
            continue
        is_asked = wish.shape.startswith(("asked", "anybody")) and not is_about_the_meeting(asked)
        is_wanted = wish.verb_class in ("task", "deed") and wish.cue in ("need to", "needs to", "should")
        is_wanted &= wish.shape != "I"
        if takes and (takes["rest"] is not None if is_wanted else is_asked and wish.verb_class != "state"):
            if takes["rest"] is None and at not in found:
                continue  # A bare "yes" also answers "can you hear me?".
            task = asked.words[wish.task_at :]
            found[at] = Found(Mark.ACTION, asked.start, answer.end, task, speaker, takes["rest"] or "")
            return True
        if is_asked and at in found and _REFUSES.match(answer.words) and found[at].owner == speaker:
            found[at] = replace(found[at], owner="", end=answer.end)
            return True
    return False


def _without_echoes(found: Sequence[Found]) -> list[Found]:
    """What was said in the talk is often written down again as a marked action."""
    marked = [(each, _stems(each.task)) for each in found if each.is_marked]

    def is_echo(each: Found) -> bool:
        own = _stems(each.task)
        alike = (other for other, stems in marked if len(own & stems) >= max(2, 0.6 * len(own)))
        return any(other.kind is each.kind and (other.owner or not each.owner) for other in alike)

    return [each for each in found if each.is_marked or not is_echo(each)]


def _stems(task: str) -> set[str]:
    return {word[:5] for word in re.findall(r"\w{4,}", task.lower())}
