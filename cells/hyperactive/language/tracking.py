"""The item to make of any message that somebody chose to track."""

import re
from contextlib import suppress
from dataclasses import replace

from cells.hyperactive.language.clauses import PROMISES, ReadClause
from cells.hyperactive.language.reading import read_as_task, read_clauses
from cells.hyperactive.language.stated import StatedItem, StatedKind, recipient_in, stated_by, stating_clause
from cells.hyperactive.when import UnreadableWhen, WhenReader

_WRITER = (
    "i",
    "i'll",
    "ill",
    "i'm",
    "im",
    "i've",
    "i'd",
    "we",
    "we'll",
    "we're",
    "will",
    "need",
    "gotta",
    "me",
)
# The tagger knows "can you…" only as something asked of the bot.
_REQUEST = re.compile(
    r"(?:(?:hey|hi|<@\w+>)[ ,:]+){0,3}\b(?:(?:can|could|would|will) you (?:please )?|please )"
    r"(?P<task>\w[^?\n]*)\??",
    re.I,
)


def item_in(text: str, reader: WhenReader) -> StatedItem:
    """What the message states or asks for or, for any other message, a promise to deal with it.

    `reader` stands at the time of writing, in the writer's zone. It blocks.
    """
    clause = stating_clause(text, reader)
    if clause and (clause.action not in PROMISES or _is_own_promise(clause)):
        return stated_by(clause)
    if request := _REQUEST.search(text):
        stated = stated_by(read_as_task(request["task"], reader))
        if not (request.start() == 0 and request.end() == len(text)):
            return replace(stated, text=text, to=None)
        verb, *rest = stated.text.split(" ")
        is_for_the_writer = rest[1:] and rest[0] in ("me", "us")
        return replace(stated, text=" ".join([verb, *rest[1:]])) if is_for_the_writer else stated
    plain = StatedItem(StatedKind.PROMISE, text, to=recipient_in(text))
    for each in read_clauses(text, reader).clauses:
        if each.has("time", "repeat") and each.action not in ("done", "list", "thanks", "chat"):
            when, problem = each.when_or_problem()
            return replace(plain, when=when, when_problem=problem or None)
    with suppress(UnreadableWhen):
        if found := reader.find_deadline(text):
            return replace(plain, when=found[0])
    return plain


def is_writers_promise(text: str, reader: WhenReader) -> bool:
    clause = stating_clause(text, reader)
    return clause is not None and _is_own_promise(clause)


def _is_own_promise(clause: ReadClause) -> bool:
    return (
        clause.action in PROMISES
        and (clause.action == "promise" or clause.says(*_WRITER))
        and not clause.says("you")
    )
