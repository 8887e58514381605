"""The time that the rules see. Leases and deadlines use the real time instead."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import TypeAlias

Clock: TypeAlias = Callable[[], datetime]
"""Gives the present instant in UTC. The sandbox and the simulations pass in one that they can move."""


def system_clock() -> datetime:
    return datetime.now(UTC)
