"""Confidence intervals for a share, and for the difference of two shares on the same questions."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True, slots=True)
class Estimate:
    value: float
    low: float
    high: float


def share(rights: Sequence[bool]) -> Estimate:
    """With Wilson's score interval."""
    count, value = len(rights), sum(rights) / len(rights)
    centre = (sum(rights) + Z**2 / 2) / (count + Z**2)
    margin = Z * sqrt(count * value * (1 - value) + Z**2 / 4) / (count + Z**2)
    return _within(value, centre, margin, lowest=0)


def paired_difference(first: Sequence[bool], second: Sequence[bool]) -> Estimate:
    """The first's share less the second's, with Bonett and Price's interval (2012)."""
    pairs = list(zip(first, second, strict=True))
    wins, losses, count = pairs.count((True, False)), pairs.count((False, True)), len(pairs) + 2
    centre = (wins - losses) / count
    margin = Z * sqrt(((wins + losses + 2) / count - centre**2) / count)
    return _within((wins - losses) / len(pairs), centre, margin, lowest=-1)


def _within(value: float, centre: float, margin: float, lowest: float) -> Estimate:
    return Estimate(value, min(value, max(lowest, centre - margin)), max(value, min(1, centre + margin)))
