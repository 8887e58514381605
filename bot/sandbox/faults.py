"""Failures of Slack's own that a test can switch on."""

import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto


class Fault(Enum):
    RATE_LIMITED = auto()
    """429, with `seconds` as its Retry-After."""
    SERVER_ERROR = auto()
    """503, and nothing was done."""
    ERROR = auto()
    """`ok: false` with `error`, and nothing was done."""
    ERROR_AFTER_TAKING = auto()
    """`ok: false` with `error`, although the call took effect."""
    LOST_REPLY = auto()
    """The call takes effect, and the connection drops before the reply."""
    TAKEN_LATE = auto()
    """The connection drops, and the call takes effect `seconds` later."""
    DELAY = auto()
    """The call waits `seconds`, then goes on as usual."""


@dataclass(slots=True)
class PlannedFault:
    fault: Fault
    times: int | None
    probability: float
    seconds: float
    error: str
    channel: str | None


class Faults:
    def __init__(self) -> None:
        self.random = random.Random(0)
        self.fired: Counter[Fault] = Counter()
        self._planned: dict[str, list[PlannedFault]] = {}

    def add(
        self,
        method: str,
        fault: Fault,
        *,
        times: int | None = 1,
        probability: float = 1.0,
        seconds: float = 1.0,
        error: str = "internal_error",
        channel: str | None = None,
    ) -> None:
        """Makes calls of `method` (or "response_url") fail `times` times, or until `clear` if that is None.

        Each call is hit with the given `probability`, and only if it names `channel`, where that is set.
        """
        plan = PlannedFault(fault, times, probability, seconds, error, channel)
        self._planned.setdefault(method, []).append(plan)

    def clear(self) -> None:
        self._planned.clear()

    def draw(self, method: str, channel: object) -> PlannedFault | None:
        for plan in self._planned.get(method, ()):
            if plan.times == 0 or plan.channel not in (None, channel):
                continue
            if self.random.random() < plan.probability:
                plan.times = plan.times and plan.times - 1
                self.fired[plan.fault] += 1
                return plan
        return None
