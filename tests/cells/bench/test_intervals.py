from random import Random

import pytest

from cells.bench.intervals import paired_difference, share


def test_a_share_has_the_published_interval():
    """Newcombe (1998), table II."""
    found = share([True] * 81 + [False] * 182)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert share([False] * 20).high == pytest.approx(0.1611, abs=1e-4)


@pytest.mark.parametrize(("questions", "wins", "losses"), [(20, 0.1, 0.1), (40, 0.25, 0.05), (100, 0.02, 0)])
def test_a_paired_interval_covers_the_true_difference_19_times_in_20(questions, wins, losses):
    dice, covered = Random(1), 0
    for _ in range(1000):
        pairs = dice.choices(
            [(True, False), (False, True), (True, True)], [wins, losses, 1 - wins - losses], k=questions
        )
        found = paired_difference(*zip(*pairs, strict=True))
        covered += found.low <= wins - losses <= found.high
    assert covered >= 935


def test_pairing_finds_a_difference_that_the_two_shares_hide():
    first, second = [True] * 60 + [False] * 40, [True] * 50 + [False] * 50
    assert share(first).low < share(second).high
    assert paired_difference(first, second).low > 0
    assert paired_difference(first, second[::-1]).low < 0
