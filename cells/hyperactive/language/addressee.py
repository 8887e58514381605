"""Whether words in a thread are about the writer's own list, where they might be meant for somebody else."""

from cells.hyperactive.language.clauses import SURE_OF_ACTION, ReadClause
from cells.hyperactive.language.reading import read_clauses
from cells.hyperactive.language.references import numbers_in
from cells.hyperactive.language.stated import stated_by
from cells.hyperactive.language.words import opens_with_verb, yes_or_no
from cells.hyperactive.when import WhenReader

_BY_NUMBER = ("done", "drop", "snooze", "reschedule", "edit", "move", "show")
_ON_A_REQUEST = ("accept", "decline", "done", "drop", "reschedule", "nudge", "hand_over", "mute", "star")


def is_for_own_list(text: str, reader: WhenReader) -> bool:
    """In a panel's thread, "we should…" and "I need to see…" are said to the judge. It blocks."""
    read = read_clauses(text, reader)
    is_whole = bool(read.clauses) and not read.is_too_long and "?" not in text.rstrip("? ")
    return is_whole and all(
        clause.chance >= SURE_OF_ACTION and _is_for_own_list(clause) for clause in read.clauses
    )


def _is_for_own_list(clause: ReadClause) -> bool:
    match clause.action:
        case "promise":
            return clause.has("time", "repeat") or clause.says(
                "remind", "reminder", "todo", "promise", "list"
            )
        case "promise_stated":
            stated = stated_by(clause)
            is_own_work = opens_with_verb(stated.text)
            undertakes = is_own_work and (stated.to or clause.says("i'll", "ill", "will"))
            return clause.says("owe", "promised") or bool(stated.when and undertakes)
        case "goal":
            return clause.says("goal") and not clause.says("our")
        case "decide":
            return clause.says("decided", "decision")
        case "list":
            return clause.has("time", "state") or clause.says("my")
        case "undo":
            return clause.says("undo")
    items = clause.spans("item")
    return clause.action in _BY_NUMBER and bool(items) and all(numbers_in(item.text) for item in items)


def acts_on_a_request(text: str, reader: WhenReader) -> bool:
    """Whether words in a request's thread answer or change it, and are no comment for the teammate."""
    clauses = read_clauses(text, reader).clauses
    if yes_or_no(text) is not None or not clauses:
        return bool(clauses)
    first = clauses[0]
    is_a_date = first.action == "answer" and first.has("time")
    is_a_note = first.action == "note" and first.says("note")
    is_asked = text.endswith("?") and not first.has("time")
    return (
        first.chance >= SURE_OF_ACTION
        and not is_asked
        and (first.action in _ON_A_REQUEST or is_a_date or is_a_note)
    )
