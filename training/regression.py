"""Logistic regression in the two forms that the judge needs, on numpy alone."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from cells.kit.embedded.encoder import Floats
from cells.kit.embedded.linear import Linear, softmax

Labels = NDArray[np.int64]

FOLDS = 5
STEPS = 600
LBFGS_STEPS, LBFGS_MEMORY = 50, 8
_STEP_SIZES = [0.5**halvings for halvings in range(20)]


def fit_classes(features: Floats, labels: Labels, penalty: float, margins: Floats | None = None) -> Linear:
    """`margins[right, wrong]` is the lead that the right class must win by: the cost of that mistake."""
    truth = np.eye(labels.max() + 1, dtype=np.float32)[labels]
    handicap = np.zeros_like(truth) if margins is None else margins[labels]
    centre = features.mean(axis=0)
    rows = np.column_stack([features - centre, np.ones(len(features), np.float32)])

    def gradient(weights: Floats) -> Floats:
        errors: Floats = softmax(rows @ weights.T + handicap) - truth
        return errors.T @ rows

    fitted = _descend(gradient, (truth.shape[1], rows.shape[1]), _curvature(rows), penalty)
    return Linear(fitted[:, :-1], fitted[:, -1] - fitted[:, :-1] @ centre)


def held_out_scores(
    features: Floats, labels: Labels, groups: Labels, fit: Callable[[Floats, Labels], Linear]
) -> Floats:
    """Each row's scores from a model that saw no row of its group."""
    scores = np.empty((len(labels), labels.max() + 1), np.float32)
    for fold in range(FOLDS):
        held = groups % FOLDS == fold
        scores[held] = fit(features[~held], labels[~held]).scores(features[held])
    return scores


def fit_choice(choices: Sequence[tuple[Floats, int]], penalty: float) -> Floats:
    """One weight a feature, such that the right row of each table of options scores highest."""

    def gradient(weights: Floats) -> Floats:
        errors = [softmax(rows @ weights) @ rows - rows[right] for rows, right in choices]
        return np.array(np.sum(errors, axis=0), np.float32)

    curvature = sum(float(np.square(rows - rows.mean(axis=0)).sum(axis=1).max()) for rows, _ in choices)
    return _descend(gradient, (choices[0][0].shape[1],), curvature, penalty)


def log_loss(scores: Floats, labels: Labels) -> float:
    return float(-np.log(softmax(scores)[np.arange(len(labels)), labels]).mean())


def _curvature(rows: Floats) -> float:
    """A bound on the loss's second derivative, whose inverse is a safe step."""
    smaller_square = rows @ rows.T if len(rows) < rows.shape[1] else rows.T @ rows
    return float(np.linalg.eigvalsh(smaller_square)[-1]) / 2


def _descend(
    gradient: Callable[[Floats], Floats], shape: tuple[int, ...], curvature: float, penalty: float
) -> Floats:
    """Nesterov's accelerated descent from zero, with an L2 penalty."""
    weights: Floats = np.zeros(shape, np.float32)
    ahead = weights
    for step in range(STEPS):
        moved = (ahead - (gradient(ahead) + penalty * ahead) / (curvature + penalty)).astype(np.float32)
        weights, ahead = moved, moved + step / (step + 3) * (moved - weights)
    return weights


def fit_many_classes(features: Floats, labels: Labels, penalty: float) -> Linear:
    """As `fit_classes`, by L-BFGS, which needs far fewer passes over thousands of rows."""
    truth = np.eye(labels.max() + 1, dtype=np.float32)[labels]
    centre = features.mean(axis=0)
    rows = np.column_stack([features - centre, np.ones(len(features), np.float32)])
    weights = np.zeros((rows.shape[1], truth.shape[1]), np.float32)
    scores = np.zeros_like(truth)
    slope = rows.T @ (softmax(scores) - truth)
    history: list[tuple[Floats, Floats]] = []

    def loss(scores: Floats, weights: Floats) -> float:
        fit = np.logaddexp.reduce(scores, axis=1).sum() - np.vdot(scores, truth)
        return float(fit + penalty / 2 * np.vdot(weights, weights))

    for _ in range(LBFGS_STEPS):
        step = -_over_curvature(slope, history[-LBFGS_MEMORY:])
        change, before = rows @ step, loss(scores, weights)
        size = next((s for s in _STEP_SIZES if loss(scores + s * change, weights + s * step) < before), None)
        if size is None:
            break
        weights, scores = weights + size * step, scores + size * change
        previous, slope = slope, ((softmax(scores) - truth).T @ rows).T + penalty * weights
        history.append((size * step, slope - previous))
    return Linear(weights[:-1].T, weights[-1] - centre @ weights[:-1])


def _over_curvature(slope: Floats, history: Sequence[tuple[Floats, Floats]]) -> Floats:
    """The slope divided by the curvature that the past steps, and their changes of slope, imply."""
    shares = []
    for step, turn in reversed(history):
        shares.append(np.vdot(step, slope) / np.vdot(step, turn))
        slope = slope - shares[-1] * turn
    for step, turn in history[-1:]:
        slope = slope * (np.vdot(step, turn) / np.vdot(turn, turn))
    for (step, turn), share in zip(history, reversed(shares), strict=True):
        slope = slope + (share - np.vdot(turn, slope) / np.vdot(step, turn)) * step
    return slope
