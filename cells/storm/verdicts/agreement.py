"""How far a panel agreed. The judge says where each report stands; the counting is done here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from cells.storm.verdicts.verdict import Author, Position, Stand, Verdict


@dataclass(frozen=True, slots=True)
class Tally:
    backing: int
    opposing: int
    split: int
    """Seats whose models disagree, or models whose seats do."""
    total: int


@dataclass(frozen=True, slots=True)
class Agreement:
    summary: str
    reports: Tally | None = None
    """None where the judge placed no report, as in every verdict stored by an earlier version."""
    seats: Tally | None = None
    models: Tally | None = None


def agreement_of(verdict: Verdict, missing: Sequence[Author] = ()) -> Agreement:
    """The `missing` reports count in every total: a panel that lost one is not unanimous."""
    lost = [Position(seat=seat, model=model, stand=Stand.MISSING) for seat, model in missing]
    positions = [*verdict.positions, *lost]
    gap = gap_in(verdict, missing)
    if all(each.stand == Stand.SILENT for each in verdict.positions):
        return Agreement(f"{_from_contradictions(verdict)} {gap}".strip())
    reports = _tally(each.stand for each in positions)
    by_seat = {each.seat: _stand(p for p in positions if p.seat == each.seat) for each in positions}
    by_model = {each.model: _stand(p for p in positions if p.model == each.model) for each in positions}
    seats, models = _tally(by_seat.values()), _tally(by_model.values())
    level = "Incomplete" if missing else _level(reports)
    parts = [f"{level}: the recommendation has the backing of {_share(seats, 'seat')}"]
    if models.total > 1:
        parts[0] += f", in {_share(reports, 'report')} from {models.total} models"
    for label, stands, stand in (
        ("Against", by_seat, Stand.AGAINST),
        ("Split between models", by_seat, Stand.SPLIT),
        ("No clear stand", by_seat, Stand.SILENT),
        ("Against in every seat where it took a side", by_model if models.total > 1 else {}, Stand.AGAINST),
    ):
        if names := [name for name in sorted(stands) if stands[name] == stand]:
            parts.append(f"{label}: {', '.join(names)}")
    return Agreement(f"{'. '.join(parts)}. {gap}".strip(), reports, seats, models)


def gap_in(verdict: Verdict, missing: Sequence[Author]) -> str:
    """A sentence on the missing reports. A seat or a model that gave no report at all is named once."""
    seats, models = {each.seat for each in verdict.positions}, {each.model for each in verdict.positions}
    names = (
        each.model if models and each.model not in models else str(each) if each.seat in seats else each.seat
        for each in missing
    )
    return f"No report from {', '.join(dict.fromkeys(names))}." if missing else ""


def _stand(positions: Iterable[Position]) -> Stand:
    stands = {each.stand for each in positions}
    if stands == {Stand.MISSING}:
        return Stand.MISSING
    taken = stands - {Stand.SILENT, Stand.MISSING}
    return Stand.SPLIT if len(taken) > 1 else next(iter(taken), Stand.SILENT)


def _tally(stands: Iterable[Stand]) -> Tally:
    counts = Counter(stands)
    return Tally(counts[Stand.FOR], counts[Stand.AGAINST], counts[Stand.SPLIT], counts.total())


def _level(reports: Tally) -> str:
    if reports.total == 1:
        return "One report only"
    if reports.backing == reports.total:
        return "Unanimous"
    return "A majority" if reports.backing * 2 > reports.total else "No majority"


def _share(tally: Tally, noun: str) -> str:
    return f"{tally.backing} of {tally.total} {noun}{'s' * (tally.total != 1)}"


def _from_contradictions(verdict: Verdict) -> str:
    disputes = verdict.contradictions
    if not disputes:
        return "The judge found no contradiction between the seats."
    first, count = disputes[0], len(disputes)
    sides = Counter(map(first.stand_of, {*first.seats_for, *first.seats_against}))
    split = f", and {sides[Stand.SPLIT]} split between models" if sides[Stand.SPLIT] else ""
    points = "1 point, where" if count == 1 else f"{count} points. On the weightiest,"
    return f"The seats differ on {points} they stand {sides[Stand.FOR]} to {sides[Stand.AGAINST]}{split}."
