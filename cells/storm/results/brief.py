"""A verdict in a few short lines of plain words, to be kept with a decision."""

from dataclasses import dataclass

from cells.storm.panels.record import PanelRecord
from cells.storm.quotations.marks import in_plain_words
from cells.storm.verdicts.agreement import gap_in
from cells.storm.verdicts.verdict import Stand, Verdict

LINE_LENGTH = 300
QUESTION_LENGTH = 120


@dataclass(frozen=True, slots=True)
class Brief:
    why: str
    dissent: str
    would_change: str
    panel: str
    """Its number and question, and what it lacked."""


def brief_of(record: PanelRecord, verdict: Verdict) -> Brief:
    why = verdict.reason or next((point.claim for point in verdict.consensus), "")
    question = _short(record.panel.question, QUESTION_LENGTH)
    gap = _short(gap_in(verdict, record.missing))
    panel = f"Panel #{record.panel.id}: “{question}” {gap}".strip()
    return Brief(_short(why), _dissent(verdict), _short(verdict.would_change), panel)


def _dissent(verdict: Verdict) -> str:
    """The weightiest contradiction or, with none, the seats that opposed the recommendation."""
    if not verdict.contradictions:
        against = sorted({each.seat for each in verdict.positions if each.stand == Stand.AGAINST})
        return f"Opposed by {', '.join(against)}." if against else ""
    first, *others = verdict.contradictions
    sides = {"held by": first.seats_for, "disputed by": first.seats_against}
    who = ", ".join(f"{verb} {' and '.join(seats)}" for verb, seats in sides.items() if seats)
    more = f" The panel has {len(others)} more." if others else ""
    return f"{_short(first.claim).rstrip('.')} ({who}).{more}"


def _short(text: str, limit: int = LINE_LENGTH) -> str:
    line = " ".join(in_plain_words(text).split())
    return line if len(line) <= limit else f"{line[: limit - 1].rstrip()}…"
