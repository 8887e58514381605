"""The few forms that can mean only one thing. They need no model."""

import re

from cells.hyperactive.language.references import NUMBERS
from cells.kit.embedded.tagger import Clause, Span

LONGEST_FORM = 400
_ALONE = {word: word for word in ("list", "help", "undo", "done", "snooze", "pause", "resume", "settings")}
_ALONE |= {"?": "help", "commands": "help"}
_VERBS = {word: word for word in ("done", "drop", "undo", "show")} | {"finished": "done", "delete": "drop"}
_BY_NUMBER = re.compile(rf"\s*({'|'.join(_VERBS)}) ({NUMBERS})[\s.!]*", re.I)


def exact_clause(text: str) -> Clause | None:
    if action := _ALONE.get(text.strip(" .!\n").lower()):
        return Clause(0, len(text), {action: 1.0}, (), 1.0)
    if len(text) <= LONGEST_FORM and (found := _BY_NUMBER.fullmatch(text)):
        items = Span("item", *found.span(2), found[2], 1.0)
        return Clause(0, len(text), {_VERBS[found[1].lower()]: 1.0}, (items,), 1.0)
    return None
