"""Fits the head that rates a message's effort."""

import random
from functools import partial

import numpy as np

from cells.kit.embedded.effort import LEVELS, effort_features
from cells.kit.embedded.encoder import Encoder, Floats
from cells.kit.embedded.linear import Linear, softmax
from training.corpus import messages
from training.regression import Labels, fit_classes, held_out_scores, log_loss

PENALTY = 0.2
# Rows are the right level, columns the verdict. A hard task judged low is by far the worst mistake.
MARGINS = np.array([[0, 0, 0], [0.5, 0, 0], [4, 0.5, 0]], np.float32)


def fit_effort(encoder: Encoder) -> None:
    examples = [(text, label) for label, level in enumerate(LEVELS) for text in messages(f"effort-{level}")]
    chance = random.Random(0)
    framings = messages("framings")
    # Each example again amid small talk, so that neither length nor manners decide.
    framed = [(chance.choice(framings).replace("{}", text), label) for text, label in examples]
    features = np.stack([effort_features(encoder, text) for text, _ in examples + framed])
    labels = np.array([label for _, label in examples + framed])
    fit = partial(fit_classes, penalty=PENALTY, margins=MARGINS)

    held_out = held_out_scores(features, labels, np.tile(np.arange(len(examples)), 2), fit)
    sharpness = min(np.arange(0.5, 2, 0.05).tolist(), key=lambda scale: log_loss(held_out * scale, labels))
    head = fit(features, labels)
    Linear(head.weights * sharpness, head.bias * sharpness).save("effort")

    for title, rows in (
        ("as written", slice(len(examples))),
        ("amid small talk", slice(len(examples), None)),
    ):
        print(f"Effort, held out, {title}: {_summary(softmax(held_out[rows] * sharpness), labels[rows])}")


def _summary(chances: Floats, labels: Labels) -> str:
    verdicts = chances.argmax(axis=1)
    right = verdicts == labels
    sure = chances.max(axis=1) >= 0.8
    hard_judged_low = ((verdicts == 0) & (labels == 2)).sum()
    return (
        f"{right.mean():.1%} of {len(labels)} right; {hard_judged_low} hard judged low; "
        f"{sure.mean():.0%} given at 0.8 or more, {right[sure].mean():.1%} of them right"
    )
