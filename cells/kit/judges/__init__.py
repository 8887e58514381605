"""The judges that effortless, adaptive and switchyard share."""

from cells.kit.judges.bench import Judges
from cells.kit.judges.connections import Address, Backend, Connection
from cells.kit.judges.judge import Check, Judge, JudgeFailure, Rating, Routing, Scoring

__all__ = [
    "Address",
    "Backend",
    "Check",
    "Connection",
    "Judge",
    "JudgeFailure",
    "Judges",
    "Rating",
    "Routing",
    "Scoring",
]
