"""The judges that effortless, adaptive and switchyard share."""

from cells.kit.judges.connections import Address, Backend, JudgeConnection
from cells.kit.judges.judge import Check, Judge, JudgeFailure, Rating, Routing, Scoring
from cells.kit.judges.registry import Judges

__all__ = [
    "Address",
    "Backend",
    "Check",
    "Judge",
    "JudgeConnection",
    "JudgeFailure",
    "Judges",
    "Rating",
    "Routing",
    "Scoring",
]
