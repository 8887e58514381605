"""Measures a tagger on rows that its fit did not see: python -m training.tagger.figures FOLDER [MODEL]

These are the model's own figures. What the bot then makes of the spans is measured through `cellbot probe`.
"""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from cells.kit.embedded.tagger import SHIPPED, Tagged, Tagger
from training.tagger import sources
from training.tagger.example import Example

SURE = 0.9
# The outside data knows fewer intents than we have actions. Any action that is not listed is its own.
_INTENTS = {
    "file": ("promise", "promise_stated", "request", "remind", "goal", "decide", "wait"),
    "list": ("list", "search", "show", "between", "decisions", "due", "review"),
    "move": ("reschedule", "snooze"),
    "drop": ("drop", "skip"),
    "chat": ("chat", "thanks", "foreign", "accept", "decline", "answer"),
    "help": ("help", "greeting"),
}


def report_outside(tagger: Tagger, folder: Path) -> None:
    _reminders(tagger, folder)
    _clinc(tagger, folder)
    _promises(tagger, folder)


def is_read_right(example: Example, tagged: Tagged) -> bool:
    """Every clause's action, and every span with its label."""
    return [
        (each.action, [(piece.label, piece.text.split()) for piece in each.pieces if piece.label])
        for each in example.wishes
    ] == [(each.action, [(span.label, span.text.split()) for span in each.spans]) for each in tagged.clauses]


def _intent(tagged: Tagged) -> str:
    action = tagged.clauses[0].action
    return next((intent for intent, actions in _INTENTS.items() if action in actions), action)


def _texts(tagged: Tagged, *labels: str) -> list[str]:
    return [span.text for clause in tagged.clauses for span in clause.spans if span.label in labels]


def _bare(title: str) -> str:
    return "".join(re.findall(r"[^\W_]", re.sub(r"^(my|the|a|an|our) ", "", title.lower())))


def _print(name: str, marks: Iterable[object]) -> None:
    hits = [bool(mark) for mark in marks]
    print(f"  {name:58}{sum(hits) / max(len(hits), 1):7.1%} of {len(hits)}")


def _reminders(tagger: Tagger, folder: Path) -> None:
    print("TOPv2, its evaluation part")
    read = [(row, tagger.read(row["text"])) for row in sources.rows(folder, "reminders") if row["intent"]]
    for intent in ("file", "list", "drop", "move", "chat"):
        _print(
            f"Intent right: {intent}",
            (_intent(got) == intent for row, got in read if row["intent"] == intent),
        )
    plain = [(row, got) for row, got in read if "title" in row]
    _print(
        "Title exact",
        (
            len(got.clauses) == 1 and _bare(" ".join(_texts(got, "title"))) == _bare(row["title"])
            for row, got in plain
        ),
    )
    _print(
        "A time lost", (not _texts(got, "time", "repeat", "warning") for row, got in plain if row["timed"])
    )
    _print("A repeat lost", (not _texts(got, "repeat") for row, got in plain if row["repeats"]))
    _print(
        f"Filed at {SURE} or more, when that was not asked",
        (
            _intent(got) == "file" and got.clauses[0].confidence >= SURE
            for row, got in read
            if row["intent"] != "file"
        ),
    )


def _clinc(tagger: Tagger, folder: Path) -> None:
    print("CLINC150, the rows that are kept out")
    rows = [row for row in sources.rows(folder, "intents") if sources.is_measured(row)]
    marks = [(row["any_of"][0], _intent(tagger.read(row["text"])) in row["any_of"]) for row in rows]
    _print("Reminders and lists, understood", (right for kind, right in marks if kind in ("file", "list")))
    _print("Chat, left alone", (right for kind, right in marks if kind == "chat"))
    _print("Asking what the bot can do", (right for kind, right in marks if kind == "help"))


def _promises(tagger: Tagger, folder: Path) -> None:
    def is_noticed(text: str) -> bool:
        sentences = re.split(r"(?<=[.!?])\s+|\n", text)
        clauses = (clause for each in sentences for clause in tagger.read(each).clauses)
        return any(each.action == "promise_stated" and each.texts("time") for each in clauses)

    print("Channels, a sentence at a time, the rows that are kept out")
    rows = [row for row in sources.rows(folder, "promises") if sources.is_measured(row)]
    _print(
        "Dated promises, noticed with a time",
        (is_noticed(row["text"]) for row in rows if row["label"] == "timed"),
    )
    _print(
        "Other messages, taken for one", (is_noticed(row["text"]) for row in rows if row["label"] == "none")
    )


def report_own(tagger: Tagger) -> None:
    print("Our own wordings that are held out, which also calibrate the model")
    read = [(each, tagger.read(each.text)) for each in sources.own_held_out()]
    firsts = [(got.clauses[0], each.wishes[0].action) for each, got in read]
    _print("Action right", (got.action == right for got, right in firsts))
    _print("Among the two likeliest", (right in list(got.actions)[:2] for got, right in firsts))
    _print(
        f"Right when {SURE} sure", (got.action == right for got, right in firsts if got.confidence >= SURE)
    )
    _print("Every action and span right", (is_read_right(each, got) for each, got in read))


if __name__ == "__main__":
    report_outside(Tagger(Path(sys.argv[2]) if sys.argv[2:] else SHIPPED), Path(sys.argv[1]))
