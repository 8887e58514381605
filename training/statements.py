"""Fits the head that tells a promise or a decision from other talk: python -m training.statements FOLDER

FOLDER holds `outside-promises.jsonl`, whose sources docs/using/watching.md credits.
"""

import json
import random
import sys
from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from cells.hyperactive.noticing.candidates import candidates_in
from cells.kit.embedded.encoder import Encoder
from cells.kit.embedded.files import find_files
from cells.kit.embedded.linear import Linear
from cells.kit.embedded.statements import Statement, statement_features
from training.corpus import messages
from training.regression import fit_classes

Row = dict[str, str]

PENALTY = 0.3
# Each `{}` of an example gets one of these, whatever its label, so that no time speaks for a promise.
TIMES = (
    *("today", "later today", "tomorrow", "tonight", "this afternoon", "this evening", "this morning"),
    *("tomorrow morning", "this week", "next week", "early next week", "this weekend", "over the weekend"),
    *("on Monday", "on Tuesday", "Thursday", "by Friday", "by end of day", "in the morning", "today"),
    *("later this week", "in a couple of days", "in an hour", "after lunch", "on March 3", "tomorrow"),
)
TIMES_AN_EXAMPLE = 2
FRONTED_SHARE = 0.15


def outside_rows(folder: Path) -> list[Row]:
    lines = (folder / "outside-promises.jsonl").read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines]


class Fitter:
    """Reads each clause once, however many fits it takes part in."""

    def __init__(self, encoder: Encoder) -> None:
        self.features = cache(partial(statement_features, encoder))

    def fit(self, outside: Sequence[Row]) -> Linear:
        examples = [*_own_examples(), *_outside_examples(outside)]
        features = np.stack([self.features(text) for text, _ in examples])
        return fit_classes(
            features, np.array([list(Statement).index(label) for _, label in examples]), PENALTY
        )


def _own_examples() -> Iterator[tuple[str, Statement]]:
    chance = random.Random(0)
    for label in Statement:
        for line in messages(f"channel-{label}"):
            for time in chance.sample(TIMES, TIMES_AN_EXAMPLE):
                is_fronted = line.endswith((" {}", " {}.")) and chance.random() < FRONTED_SHARE
                wording = "{} " + line.replace(" {}", "") if is_fronted else line
                yield wording.replace("{}", time).replace("’", "'"), label


def _outside_examples(rows: Sequence[Row]) -> Iterator[tuple[str, Statement]]:
    for row in rows:
        candidates = candidates_in(row["text"])
        if row["label"] in ("none", "request"):
            yield from ((each.text, Statement.NONE) for each in candidates)
        elif row["label"] == "timed" and len(candidates) == 1:  # of several, it is not known which promises
            yield candidates[0].text, Statement.PROMISE


if __name__ == "__main__":
    Fitter(Encoder(find_files(None))).fit(outside_rows(Path(sys.argv[1]))).save("statement")
