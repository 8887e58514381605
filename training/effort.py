"""Fits the heads that rate a message's effort: `python -m training.effort DATA_FOLDER`.

The folder holds `outside-effort.jsonl`: real prompts, each with its `text` and a `size` of hard or easy.
"""

import json
import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cells.effortless.chain import MESSAGE_CHARACTERS, SURE
from cells.kit.embedded.effort import (
    HEADS,
    LEVELS,
    MESSAGE_TOKENS,
    features_of,
    is_other_script,
    level_chances,
    was_cut,
)
from cells.kit.embedded.encoder import DIMENSIONS, Encoder, Floats
from cells.kit.embedded.files import find_files
from cells.kit.embedded.linear import Linear, softmax
from training.corpus import messages
from training.regression import FOLDS, Labels, fit_many_classes, log_loss

PENALTY = 0.2
LEANS = (0.6, 0, 1.2)
"""Log odds added to the yes of each head, since a hard task judged low is the worst mistake."""
PASTES_AN_ASK = 5
SHORT, LONG = 100, 200
UNKNOWN = -1

fit = partial(fit_many_classes, penalty=PENALTY)


@dataclass(frozen=True)
class Example:
    text: str
    source: str
    group: int
    """Examples that share a request are held out together."""
    above_low: int = UNKNOWN
    high: int = UNKNOWN
    foreign: int = UNKNOWN


def fit_effort(encoder: Encoder, folder: Path) -> None:
    examples = [*_own_examples(), *_real_examples(folder)]
    readings = [encoder.read(each.text, MESSAGE_TOKENS) for each in examples]
    features = np.stack([features_of(r, each.text) for r, each in zip(readings, examples, strict=True)])
    labels = np.array([(each.above_low, each.high, each.foreign) for each in examples]).T
    folds = np.array([each.group % FOLDS for each in examples])

    answers = []
    for name, answer, lean in zip(HEADS, labels, LEANS, strict=True):
        known = answer != UNKNOWN
        scores = _held_out(features, answer, folds)
        scales = np.arange(0.5, 2, 0.05).tolist()
        scale = scales[np.argmin([log_loss(scores[known] * each, answer[known]) for each in scales])]
        head, shift = fit(features[known], answer[known]), np.array([0, lean], np.float32)
        Linear(head.weights * scale, head.bias * scale + shift).save(name)
        answers.append(softmax(scores * scale + shift)[:, 1])

    chances = [
        level_chances(above_low, high, max(foreign, is_other_script(each.text)), is_cut=was_cut(reading))
        for each, reading, above_low, high, foreign in zip(examples, readings, *answers, strict=True)
    ]
    lengths = np.log1p(np.array([[len(each.text)] for each in examples], np.float32))
    _report(
        examples,
        np.stack(chances),
        {
            "length alone": _held_out(lengths, labels[0], folds),
            "length, real only": _held_out(lengths, np.where(_from(examples, "real"), labels[0], -1), folds),
            "encoder alone": _held_out(features[:, :DIMENSIONS], labels[0], folds),
        },
    )


def _own_examples() -> list[Example]:
    chance = random.Random(0)
    framings = messages("framings")
    pastes = [paste.replace(r"\n", "\n").replace(r"\t", "\t") for paste in messages("pastes")]
    examples: list[Example] = []
    for rung, level in enumerate(LEVELS):
        labelled = partial(Example, above_low=int(rung > 0), high=rung - 1, foreign=0)
        for group, text in enumerate(messages(f"effort-{level}")):
            # Each example again amid small talk, so that neither length nor manners decide.
            framed = chance.choice(framings).replace("{}", text)
            examples += [labelled(text, "own", group), labelled(framed, "own amid small talk", group)]
        for group, ask in enumerate(messages(f"paste-{level}")):
            for paste in chance.sample(pastes, PASTES_AN_ASK):
                text = "\n".join(chance.sample([ask, paste], 2))
                examples.append(labelled(text, "own with code or logs", group))
    examples += [Example(text, "own with code or logs", n, 1, 0, 0) for n, text in enumerate(pastes)]
    return examples + [Example(text, "foreign", n, foreign=1) for n, text in enumerate(messages("foreign"))]


def _real_examples(folder: Path) -> list[Example]:
    """Hard means only "not low". Hard prompts come in many languages, and easy ones in English."""
    lines = (folder / "outside-effort.jsonl").read_text(encoding="utf-8").strip().split("\n")
    examples = []
    for group, row in enumerate(map(json.loads, lines)):
        example = Example(row["text"][:MESSAGE_CHARACTERS], "real", group, above_low=1)
        examples.append(example if row["size"] == "hard" else replace(example, above_low=0, foreign=0))
    return examples


def _held_out(features: Floats, labels: Labels, folds: Labels) -> Floats:
    """Every row's scores, labelled or not, from a fit to the labelled rows of the other folds."""
    scores = np.empty((len(labels), 2), np.float32)
    for fold in range(FOLDS):
        seen = (folds != fold) & (labels != UNKNOWN)
        scores[folds == fold] = fit(features[seen], labels[seen]).scores(features[folds == fold])
    return scores


def _from(examples: Sequence[Example], source: str) -> NDArray[np.bool_]:
    return np.array([each.source.startswith(source) for each in examples])


def _report(examples: Sequence[Example], chances: Floats, baselines: dict[str, Floats]) -> None:
    real, own = _from(examples, "real"), _from(examples, "own")
    above_low = np.array([each.above_low for each in examples])
    hard, easy = above_low == 1, above_low == 0
    size = np.array([len(each.text) for each in examples])
    kinds = {
        "real hard": real & hard,
        f"real hard, under {SHORT} characters": real & hard & (size < SHORT),
        "real easy": real & easy,
        "real easy, the longest tenth": real & easy & (size >= np.percentile(size[real & easy], 90)),
        f"own hard, under {SHORT} characters": own & hard & (size < SHORT),
        f"own easy, over {LONG} characters": own & easy & (size > LONG),
        "own hard, with code or logs": _from(examples, "own with code") & hard,
        "own easy, with code or logs": _from(examples, "own with code") & easy,
        "own, not in English": _from(examples, "foreign"),
    }
    is_low = {"embedded judge": chances[:, 0] >= SURE}
    is_low |= {name: scores.argmax(axis=1) == 0 for name, scores in baselines.items()}
    print(f"{'Sent at low effort, held out':36}{'rows':>6}" + "".join(f"{name:>19}" for name in is_low))
    for kind, rows in kinds.items():
        print(f"{kind:36}{rows.sum():6}" + "".join(f"{low[rows].mean():19.1%}" for low in is_low.values()))
    right = (chances.argmax(axis=1) == np.array([each.high + 1 for each in examples]))[own]
    sure = chances.max(axis=1)[own] >= 0.8
    print(f"Own examples, three levels: {right.mean():.1%} right, {right[sure].mean():.1%} when 0.8 sure")


if __name__ == "__main__":
    fit_effort(Encoder(find_files(None)), Path(sys.argv[1]))
