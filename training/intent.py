"""Fits the head that says what a direct message wants: python -m training.intent FOLDER

FOLDER holds `outside-intents.jsonl`, rows of CLINC150 (Stefan Larson and others, CC BY 3.0).
"""

import json
import random
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from cells.kit.embedded.encoder import Encoder, Floats
from cells.kit.embedded.files import find_files
from cells.kit.embedded.intent import Intent, intent_features
from cells.kit.embedded.linear import Linear, softmax
from training.corpus import messages
from training.regression import FOLDS, Labels, fit_many_classes, log_loss

INTENTS = list(Intent)
PENALTY = 0.15
FILLINGS = 4
# A pattern that is nearly all slots stands for far more messages than one that is nearly all words.
FILLINGS_OF_A_BARE_PATTERN = 14
TYPO_SHARE = 0.15
_SLOT = re.compile(r"\{(\w+)\}")
# CLINC150 has one label for every change to a list. The verb says which of ours a row is fitted as.
_CHANGES = {
    Intent.DONE: re.compile(r"\b(?:cross|check|tick)\b.*\boff\b"),
    Intent.DROP: re.compile(r"\b(?:(?<!drop )off|delete|remove|clear|wipe|erase|anymore)\b"),
    Intent.FILE: re.compile(""),
}


@dataclass(frozen=True)
class Example:
    text: str
    intent: Intent
    fold: int
    outside: bool = False


def outside_rows(folder: Path) -> list[tuple[str, list[Intent]]]:
    """Each text with its right intents. Row N is held out in fold N % FOLDS."""
    rows = map(json.loads, (folder / "outside-intents.jsonl").read_text(encoding="utf-8").splitlines())
    return [(row["text"], [Intent(name) for name in row["any_of"]]) for row in rows]


def examples(folder: Path) -> Iterator[Example]:
    for intent in Intent:
        for number, pattern in enumerate(messages(f"intents/{intent}")):
            yield from (Example(text, intent, number % FOLDS) for text in _filled(pattern))
    for name in ("effort-medium", "effort-high"):
        yield from (Example(text, Intent.CHAT, row % FOLDS) for row, text in enumerate(messages(name)[::2]))
    for number, (text, right) in enumerate(outside_rows(folder)):
        intent = right[0] if len(right) == 1 else next(i for i, verb in _CHANGES.items() if verb.search(text))
        yield Example(text, intent, number % FOLDS, outside=True)


def fit_folds(features: Floats, rows: Sequence[Example]) -> tuple[list[Linear], Linear]:
    """A head for each fold, which saw none of its rows, and one fitted to all. All are calibrated."""
    labels: Labels = np.array([INTENTS.index(row.intent) for row in rows])
    folds = np.array([row.fold for row in rows])
    heads = [fit_many_classes(features[folds != n], labels[folds != n], PENALTY) for n in range(FOLDS)]
    scores = _held_out(heads, features, rows)
    sharpness = min(np.arange(0.5, 2, 0.05).tolist(), key=lambda scale: log_loss(scores * scale, labels))
    heads.append(fit_many_classes(features, labels, PENALTY))
    *heads, whole = (Linear(head.weights * sharpness, head.bias * sharpness) for head in heads)
    return heads, whole


def fit_intent(encoder: Encoder, folder: Path) -> None:
    rows = list(examples(folder))
    features = np.stack([intent_features(encoder, row.text) for row in rows])
    heads, whole = fit_folds(features, rows)
    whole.save("intent")
    chances = softmax(_held_out(heads, features, rows))
    right = chances.argmax(axis=1) == [INTENTS.index(row.intent) for row in rows]
    outside = np.array([row.outside for row in rows])
    for title, among in (("CLINC150", outside), ("our own", ~outside)):
        print(f"Intent, held out, {title}: {right[among].mean():.1%} of {among.sum()} right")
        for bar in (0.5, 0.7, 0.8, 0.9):
            given = among & (chances.max(axis=1) >= bar)
            print(
                f"  {given.sum() / among.sum():.0%} given at {bar} or more, {right[given].mean():.1%} right"
            )


def _held_out(heads: Sequence[Linear], features: Floats, rows: Sequence[Example]) -> Floats:
    return np.stack([heads[row.fold].scores(each) for each, row in zip(features, rows, strict=True)])


def _filled(pattern: str) -> list[str]:
    """The pattern with its slots filled in several ways, some with a slip of the finger."""
    if not _SLOT.search(pattern):
        return [pattern]
    chance = random.Random(pattern)
    is_bare = not re.search(r"\w", _SLOT.sub("", pattern))
    texts = [
        _SLOT.sub(lambda slot: chance.choice(messages(f"intents/slot-{slot[1]}")), pattern)
        for _ in range(FILLINGS_OF_A_BARE_PATTERN * (1 + (pattern.count("{") < 3)) if is_bare else FILLINGS)
    ]
    return [_mistyped(text, chance) if chance.random() < TYPO_SHARE else text for text in texts]


def _mistyped(text: str, chance: random.Random) -> str:
    at = chance.randrange(1, len(text) - 1)
    swapped, dropped = text[:at] + text[at + 1] + text[at] + text[at + 2 :], text[:at] + text[at + 1 :]
    return chance.choice([swapped, dropped])


if __name__ == "__main__":
    fit_intent(Encoder(find_files(None)), Path(sys.argv[1]))
