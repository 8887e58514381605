from functools import partial

import numpy as np
import pytest

from training.regression import fit_choice, fit_classes, held_out_scores

FEATURE = np.array([[0.0]] * 100 + [[1.0]] * 100, np.float32)
LABELS = np.array([1] * 20 + [0] * 80 + [1] * 70 + [0] * 30)


def test_fitted_probabilities_match_the_shares_seen():
    model = fit_classes(FEATURE, LABELS, penalty=1e-3)
    assert model.probabilities(FEATURE[[0, -1]])[:, 1] == pytest.approx([0.2, 0.7], abs=0.01)


def test_a_margin_turns_verdicts_away_from_the_costly_mistake():
    labels = FEATURE[:, 0].astype(np.int64)
    model = fit_classes(FEATURE, labels, penalty=0.1, margins=np.array([[0, 0], [4, 0]], np.float32))
    halfway = np.array([0.5], np.float32)
    assert model.probabilities(halfway)[1] > 0.8


def test_held_out_scores_gain_nothing_from_a_groups_own_rows():
    groups = np.tile(np.arange(20), 2)
    identity, labels = np.eye(20, dtype=np.float32)[groups], groups % 2
    scores = held_out_scores(identity, labels, groups, partial(fit_classes, penalty=0.1))
    assert np.abs(scores).max() < 0.01


def test_a_choice_is_fitted_to_the_odds_of_its_feature():
    options = np.array([[1.0], [0.0]], np.float32)
    weights = fit_choice([(options, 0)] * 30 + [(options, 1)] * 10, penalty=1e-3)
    assert weights == pytest.approx([np.log(3)], abs=0.01)
