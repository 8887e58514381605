"""Skips a judge that keeps failing, so that it does not cost every message its timeout."""

import time
from collections.abc import Callable

FAILURES_BEFORE_REST = 3
REST_SECONDS = 60


class Breaker:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._failures = 0
        self._rests_until = 0.0

    @property
    def resting(self) -> bool:
        return self._failures >= FAILURES_BEFORE_REST and self._now() < self._rests_until

    def trying(self) -> None:
        """After a rest one call finds out whether the judge is back, and the others go on skipping it."""
        self._rests_until = self._now() + REST_SECONDS

    def failed(self) -> None:
        self._failures += 1
        self._rests_until = self._now() + REST_SECONDS

    def answered(self) -> None:
        self._failures = 0
