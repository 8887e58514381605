"""What a check found."""

from dataclasses import dataclass
from enum import Enum, auto


class Health(Enum):
    GOOD = auto()
    NOTE = auto()
    """Not checked, or not set up and not needed."""
    FAULT = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    health: Health
    subject: str
    detail: str
    """For a fault, the cause and how to mend it."""
