"""The models' blind ranking of each other's reports, set beside the judge's."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import mean

from cells.storm.verdicts.verdict import Author, Stand, Verdict


@dataclass(frozen=True, slots=True)
class RankedReport:
    seat: str
    model: str
    models_place: int
    """From 1. Reports with the same score share a place."""
    judges_place: int | None
    stand: Stand

    @property
    def name(self) -> str:
        return str(Author(self.seat, self.model))


@dataclass(frozen=True, slots=True)
class Ranking:
    summary: str
    differs: bool
    reports: list[RankedReport]
    """In the models' order."""


def ranking_of(verdict: Verdict, rankings: Sequence[Sequence[Author]]) -> Ranking | None:
    """A report's score is the share of its rivals that it beat, averaged over the models that ranked it."""
    shares: dict[Author, list[Fraction]] = defaultdict(list)
    for order in (each for each in rankings if len(each) > 1):
        for beaten, author in enumerate(reversed(order)):
            shares[author].append(Fraction(beaten, len(order) - 1))
    scores = {author: mean(each) for author, each in shares.items()}
    if not scores:
        return None
    judges_places = {author: place for place, author in enumerate(verdict.ranking, 1)}
    stands = {Author(each.seat, each.model): each.stand for each in verdict.positions}
    reports = [
        RankedReport(
            *author,
            models_place=1 + sum(other > scores[author] for other in scores.values()),
            judges_place=judges_places.get(author),
            stand=stands.get(author, Stand.SILENT),
        )
        for author in sorted(scores, key=lambda author: (-scores[author], author))
    ]
    best = [each for each in reports if each.models_place == 1]
    differences = _differences(best, reports)
    if len(best) == len(reports):
        return Ranking("The models’ rankings cancel out: no report comes first.", False, reports)
    first = f"The models put {' and '.join(each.name for each in best)} first."
    same = ["The judge has the same first choice."] if any(each.judges_place == 1 for each in best) else []
    return Ranking(" ".join([first, *(differences or same)]), bool(differences), reports)


def _differences(best: Sequence[RankedReport], reports: Sequence[RankedReport]) -> list[str]:
    preferred = [
        f"The judge preferred {each.name}, which they placed {each.models_place} of {len(reports)}."
        for each in reports
        if each.judges_place == 1 and each not in best
    ]
    opposed = [each for each in best if each.stand == Stand.AGAINST]
    names = " and ".join(each.name for each in opposed) if len(best) > 1 else "Their first choice"
    verb = "oppose" if len(opposed) > 1 else "opposes"
    return [*preferred, *([f"{names} {verb} the recommendation."] if opposed else [])]
