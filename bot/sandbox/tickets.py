"""Trigger ids and response URLs: permissions that last a short real time and a few uses."""

import secrets
import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.sandbox.wire import ApiError

Grant = TypeVar("Grant")

_MOST_KEPT = 20_000


@dataclass(frozen=True, slots=True)
class Trigger:
    user: str
    in_modal: bool = False


@dataclass(frozen=True, slots=True)
class ReplyTarget:
    user: str
    channel: str
    source_ts: str | None = None
    """The message that was tapped. A slash command has none."""


@dataclass(frozen=True, slots=True)
class TicketErrors:
    unknown: str
    expired: str
    used_up: str


@dataclass(slots=True)
class _Ticket(Generic[Grant]):
    grant: Grant
    issued: float
    uses: int = 0


class Tickets(Generic[Grant]):
    def __init__(self, seconds: float, uses: int, errors: TicketErrors) -> None:
        self.seconds = seconds
        self._uses = uses
        self._errors = errors
        self._tickets: OrderedDict[str, _Ticket[Grant]] = OrderedDict()

    def issue(self, grant: Grant) -> str:
        key = secrets.token_hex(12)
        self._tickets[key] = _Ticket(grant, time.monotonic())
        if len(self._tickets) > _MOST_KEPT:
            self._tickets.popitem(last=False)
        return key

    def use(self, key: str) -> Grant:
        ticket = self._tickets.get(key)
        if ticket is None:
            raise ApiError(self._errors.unknown)
        if time.monotonic() - ticket.issued > self.seconds:
            raise ApiError(self._errors.expired, f"it lasts {self.seconds:g} seconds")
        if ticket.uses == self._uses:
            raise ApiError(self._errors.used_up, f"it allows {self._uses} use(s)")
        ticket.uses += 1
        return ticket.grant


def trigger_ids() -> Tickets[Trigger]:
    return Tickets(3, 1, TicketErrors("invalid_trigger_id", "expired_trigger_id", "exchanged_trigger_id"))


def response_urls() -> Tickets[ReplyTarget]:
    return Tickets(30 * 60, 5, TicketErrors("invalid_url", "expired_url", "used_url"))
