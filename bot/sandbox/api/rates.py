"""Slack's rate limits, as token buckets on the real clock."""

import math
import time

from bot.sandbox.wire import ApiError

_CHANNEL_BURST = 10


class RateLimited(ApiError):
    def __init__(self, seconds: float, detail: str = "") -> None:
        super().__init__("ratelimited", detail)
        self.retry_after = math.ceil(seconds)


class Rates:
    def __init__(self, enabled: bool) -> None:
        self.enabled = enabled
        self._full_at: dict[str, float] = {}

    def spend(self, method: str, per_minute: int | None, channel: str) -> None:
        """Counts a call, or raises RateLimited. A method may use a whole minute's calls at once."""
        if not self.enabled or per_minute is None:
            return
        buckets = [(method, 60 / per_minute, per_minute)]
        if method == "chat.postMessage":
            buckets.append((f"posts in {channel}", 1, _CHANNEL_BURST))
        now = time.monotonic()
        spent = {}
        for name, interval, burst in buckets:
            spent[name] = max(self._full_at.get(name, now), now) + interval
            wait = spent[name] - now - interval * burst
            if wait > 0:
                raise RateLimited(wait, f"{name}: over {60 / interval:.0f} a minute")
        self._full_at |= spent
