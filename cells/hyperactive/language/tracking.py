"""The item to make of any message that somebody chose to track."""

import re
from dataclasses import replace

from cells.hyperactive.language.plain_words import StatedItem, StatedKind, propose, recipient_in
from cells.hyperactive.when import UnreadableWhen, WhenReader

_REQUEST = re.compile(
    r"(?:(?:hey|hi|<@\w+>)[ ,:]+){0,3}(?:(?:can|could|would|will) you (?:please )?|please )"
    r"(?P<verb>\w+)(?P<rest>[^?\n]*)\??",
    re.IGNORECASE,
)
_HANDING_OVER = re.compile(r"(?i)^(send|give|get|show|email) (?:me|us) ")
_CLAUSE_BREAK = re.compile(
    r"(?i)(?<=[!?;\n])\s+|(?<=\w{4}\.)\s+|, (?=but |(?:can|could|would) you |please |let's )"
)
_LOOKS_AHEAD = re.compile(
    r"(?i)\b(?:tomorrow|tmrw?|tonight|next|every|due|deadline|until|eo[dwmq]|will|shall|please|pls|let's"
    r"|(?:can|could|would) (?:you|we|someone)|needs?|must|(?:moved|pushed|postponed) to|scheduled"
    r"|in (?:an?|\d+) \w+)\b|'ll\b"
)
_LOOKS_BACK = re.compile(
    r"(?i)\b(?:was|were|had|did|went|sent|met|saw|said|got|made|took|came|broke|\w{2,}[^\We]ed|thanks?|thx"
    r"|congrats|kudos|sorry|(?:great|nice|good|awesome|amazing|excellent|fantastic|lovely|well) \w+)\b"
)


def item_in(text: str, reader: WhenReader) -> StatedItem:
    """What the message states or, for any other message, a promise to deal with it.

    `reader` stands at the time of writing, in the writer's zone.
    """
    if stated := propose(
        text, reader.now, reader.zone, work_days=reader.work_days, day_first=reader.day_first
    ):
        return stated
    plain = StatedItem(StatedKind.PROMISE, text, to=recipient_in(text))
    for clause in _CLAUSE_BREAK.split(text):
        # "Great work on Monday" means the Monday that has been.
        is_past = _LOOKS_BACK.search(clause) and not _LOOKS_AHEAD.search(clause)
        try:
            found = reader.find_deadline(clause) if is_past else reader.find(clause)
        except UnreadableWhen as problem:
            return replace(plain, when_problem=str(problem))
        if found:
            return replace(plain, when=found[0], text=_asked_for(found[1]) or text)
    return replace(plain, text=_asked_for(text) or text)


def is_writers_promise(text: str, reader: WhenReader) -> bool:
    stated = propose(text, reader.now, reader.zone, work_days=reader.work_days, day_first=reader.day_first)
    return stated is not None and stated.kind is StatedKind.PROMISE


def _asked_for(text: str) -> str | None:
    """“Send the numbers” for “Could you send me the numbers?”."""
    request = _REQUEST.fullmatch(text)
    return request and _HANDING_OVER.sub(r"\1 ", request["verb"].capitalize() + request["rest"]).rstrip(". ")
