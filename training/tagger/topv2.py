"""Maps the trees of TOPv2 (Xilun Chen and others, CC BY-SA 4.0) to our actions and spans."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from training.tagger.example import Example, Piece, wish

_SELF = {"me", "i", "my", "myself", "us", "we", "our", "mine"}
_WARNING = re.compile(r"\b(?:before|prior|ahead|early|earlier|advance|beforehand)(?: of time| hand)?$", re.I)
# TOPv2 calls these a repeat in some rows and a time in others.
_REPEATS = re.compile(r"\b(?:every|each|daily|weekly|monthly|weekends|\w{3,}(?<!holi)(?<!birth)days)\b")
_EVERYTHING = {"all", "every", "both", "everything"}
_TIMES = ("DATE_TIME", "RECURRING_DATE_TIME")


@dataclass
class Node:
    name: str
    start: int
    end: int = 0
    children: list["Node"] = field(default_factory=list)

    def find(self, *names: str) -> Iterator["Node"]:
        """The outermost nodes with one of these names."""
        for child in self.children:
            yield from [child] if child.name in names else child.find(*names)


def example_of(row: dict[str, Any]) -> Example | None:
    """None for a row that our actions and clauses don't fit."""
    text = row["text"]
    if "parse" not in row:
        return Example.plain(text, "chat")
    root = _tree(row["parse"], text)
    if not (action := _action(root, text)):
        return None
    pieces, at = [], 0
    for start, end, label in _spans(root, text, action):
        words = text[start:end].strip(" ,")
        if re.search(r"\w", words):
            start = text.index(words, start)
            pieces += [Piece(text[at:start]), Piece(words, label)]
            at = start + len(words)
    labels = [piece.label for piece in pieces]
    if labels.count("title") > 1 and labels.count("time") > 1:
        return None  # perhaps two wishes, which TOPv2 has no way to mark
    return Example((wish(action, [*pieces, Piece(text[at:])]),))


def _tree(parse: str, text: str) -> Node:
    """The parse has the text's characters in the same order, but spaces them differently."""
    places = [place for place, character in enumerate(text) if not character.isspace()] + [len(text)]
    stack, seen = [Node("", 0)], 0
    for token in parse.split():
        if token.startswith(("[IN:", "[SL:")):
            node = Node(token[4:], places[seen])
            stack[-1].children.append(node)
            stack.append(node)
        elif token == "]":
            stack.pop().end = places[seen - 1] + 1
        else:
            seen += len(token)
    return stack[0].children[0]


def _action(root: Node, text: str) -> str | None:
    names = {child.name for child in root.children}
    match root.name:
        case "CREATE_REMINDER":
            reminded = {text[each.start : each.end].lower() for each in root.find("PERSON_REMINDED")}
            return "promise" if reminded & _SELF or not reminded else "request"
        case "DELETE_REMINDER":
            return "drop"
        case "GET_REMINDER" | "GET_REMINDER_AMOUNT":
            return "search" if "TODO" in names else "list"
        case "GET_REMINDER_DATE_TIME" | "GET_REMINDER_LOCATION":
            return "show" if "TODO" in names else "list"
        case "UPDATE_REMINDER_DATE_TIME":
            return "reschedule"
        case "UPDATE_REMINDER" if names & {"DATE_TIME_NEW", "RECURRING_DATE_TIME_NEW"}:
            return "reschedule"
        case "UPDATE_REMINDER_TODO":
            return "note" if "add" in text.lower().split() else "edit"
        case "HELP_REMINDER":
            return "help"
    return None


def _spans(root: Node, text: str, action: str) -> Iterator[tuple[int, int, str]]:
    labels = [_label(child, text[child.start : child.end].lower(), action) for child in root.children]
    for child, label in zip(root.children, labels, strict=True):
        if not label:
            continue
        at = child.start
        # "At 5, remind me that the train leaves at 6": only with no other time is the task's own one ours.
        if child.name == "TODO" and "time" not in labels:
            for time in child.find(*_TIMES):
                inner = _label(time, text[time.start : time.end].lower(), action)
                yield from ((at, time.start, label), (time.start, time.end, inner or label))
                at = time.end + 2 * text.startswith(("'s", "’s"), time.end)
        yield at, child.end, label


def _label(node: Node, words: str, action: str) -> str | None:
    is_new = action in ("promise", "request")
    if node.name in _TIMES and action == "reschedule":
        return "old_time"
    match node.name:
        case "TODO":
            return "title" if is_new else "item"
        case "TODO_NEW":
            return "value"
        case "DATE_TIME" | "DATE_TIME_NEW" if not _REPEATS.search(words):
            return "warning" if is_new and _WARNING.search(words) else "time"
        case "DATE_TIME" | "DATE_TIME_NEW" | "RECURRING_DATE_TIME" | "RECURRING_DATE_TIME_NEW":
            return "repeat"
        case "PERSON_REMINDED" if words not in _SELF:
            return "person"
        case "AMOUNT" if words in _EVERYTHING and action in ("drop", "reschedule"):
            return "all"
        case "ORDINAL" if action in ("drop", "reschedule"):
            return "item"
        case "ATTENDEE":
            return "person"
    return None
