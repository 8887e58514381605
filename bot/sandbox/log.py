"""A record of what the bot asked, what it was refused, and how fast it acknowledged."""

from collections import Counter, deque
from dataclasses import dataclass

from bot.sandbox.changes import Changes
from bot.sandbox.wire import ApiError, Json

_CALLS_KEPT = 2_000
# A correct bot meets these too: they depend on the workspace, not on how it called.
_CIRCUMSTANCES = frozenset(
    {
        "already_reacted",
        "channel_not_found",
        "hash_conflict",
        "is_archived",
        "message_not_found",
        "not_found",
        "not_in_channel",
        "thread_not_found",
        "user_disabled",
        "user_not_found",
    }
)


@dataclass(frozen=True, slots=True)
class ApiCall:
    method: str
    arguments: Json
    at: float


@dataclass(frozen=True, slots=True)
class RefusedCall:
    method: str
    error: str
    detail: str

    def __str__(self) -> str:
        return f"{self.method}: {self.error}" + (f" ({self.detail})" if self.detail else "")


@dataclass(frozen=True, slots=True)
class Acknowledgement:
    kind: str
    """`slash_commands`, `interactive` or `events_api`."""
    seconds: float | None
    """None if it did not come in time."""


class Log:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self.counts: Counter[str] = Counter()
        self.calls: deque[ApiCall] = deque(maxlen=_CALLS_KEPT)
        self.refusals: list[RefusedCall] = []
        """All but the injected faults."""
        self.acks: list[Acknowledgement] = []

    def called(self, call: ApiCall) -> None:
        self.counts[call.method] += 1
        self.calls.append(call)

    def refused(self, method: str, error: ApiError) -> None:
        self.refusals.append(RefusedCall(method, error.code, error.detail))
        self._changes.bump()

    def missed_ack(self, kind: str) -> None:
        self.acks.append(Acknowledgement(kind, None))
        self._changes.bump()

    def calls_to(self, method: str) -> list[ApiCall]:
        return [call for call in self.calls if call.method == method]

    @property
    def violations(self) -> list[RefusedCall]:
        """The refusals that are the bot's own fault: a broken limit, a missing scope, a bad argument."""
        return [each for each in self.refusals if each.error not in _CIRCUMSTANCES]

    @property
    def missed_acks(self) -> list[Acknowledgement]:
        return [each for each in self.acks if each.seconds is None]
