"""Spaces calls out, so that Slack need not answer 429, and keeps turns for people's own requests."""

import asyncio
import math
import time
from collections import defaultdict
from dataclasses import dataclass, field

from bot.slack.settings import SlackSettings

POST = "chat.postMessage"
UPDATE = "chat.update"

CALLS_PER_MINUTE = {
    UPDATE: 50,
    "chat.delete": 50,
    "chat.postEphemeral": 100,
    "chat.startStream": 20,
    "chat.appendStream": 100,
    "chat.stopStream": 20,
    "conversations.history": 50,
    "conversations.info": 50,
    "conversations.join": 50,
    "conversations.members": 100,
    "conversations.open": 50,
    "conversations.replies": 50,
    "dnd.info": 50,
    "dnd.teamInfo": 20,
    "files.completeUploadExternal": 100,
    "files.getUploadURLExternal": 100,
    "reactions.add": 50,
    "reactions.get": 50,
    "usergroups.list": 20,
    "users.conversations": 50,
    "users.info": 100,
    "users.list": 20,
    "views.open": 100,
    "views.publish": 100,
    "views.push": 100,
    "views.update": 100,
}
BURST_SHARE = 0.15
CHANNEL_INTERVAL = 1.05
CHANNEL_BURST = 2
CHANNELS_KEPT = 1000


@dataclass(slots=True)
class Bucket:
    """Allows `burst` calls at once, then one each `interval`."""

    interval: float = 0
    burst: int = 1
    full_at: float = 0
    background_queue: asyncio.Lock = field(default_factory=asyncio.Lock)

    @property
    def kept(self) -> int:
        """The turns that are kept for whoever comes next."""
        return self.burst // 3

    def wait(self, now: float, leaving: int = 0) -> float:
        return max(0.0, self.full_at - now - self.interval * (self.burst - 1 - leaving))

    def take(self, at: float) -> None:
        self.full_at = max(self.full_at, at) + self.interval

    def pause(self, until: float) -> None:
        self.full_at = max(self.full_at, until + self.interval * (self.burst - 1))


class Pacer:
    def __init__(self, settings: SlackSettings) -> None:
        self._settings = settings
        self._methods: defaultdict[str, Bucket] = defaultdict(Bucket)
        self._channels: dict[str, Bucket] = {}
        if settings.pace:
            for method, limit in {**CALLS_PER_MINUTE, POST: settings.posts_per_minute}.items():
                share = max(2.0, limit / settings.replicas)
                burst = math.ceil(share * BURST_SHARE)
                # The burst comes out of the minute's allowance, so no window of a minute holds too many.
                self._methods[method] = Bucket(60 / (share - burst), burst)

    def wait(self, method: str, channel: str | None = None) -> float:
        """How long a call made now would wait. An edit that only shows progress can skip its turn."""
        now = time.monotonic()
        return max(bucket.wait(now) for bucket in self._buckets(method, channel))

    def reserve(self, method: str, channel: str | None) -> float:
        """Takes the next turn, and says how long it is until then."""
        wait, now = self.wait(method, channel), time.monotonic()
        whole_method, *of_channel = self._buckets(method, channel)
        whole_method.take(now)
        for bucket in of_channel:
            bucket.take(now + wait)
        return wait

    async def until_spare(self, method: str) -> None:
        """Background calls wait here and hold no turn meanwhile, so a person's call goes before them all."""
        bucket = self._buckets(method, None)[0]
        async with bucket.background_queue:
            while wait := bucket.wait(time.monotonic(), leaving=bucket.kept):  # noqa: ASYNC110
                await asyncio.sleep(wait)

    def free_turns(self, method: str, at_most: int) -> int:
        """How many calls could go at once."""
        bucket, now = self._buckets(method, None)[0], time.monotonic()
        if bucket.wait(now):
            return 0
        if not bucket.interval:
            return at_most
        return min(at_most, bucket.burst - math.ceil(max(0.0, bucket.full_at - now) / bucket.interval))

    def spare_turns(self, method: str, at_most: int = 1) -> int:
        """The free turns that progress or a backlog may take."""
        kept = self._buckets(method, None)[0].kept
        return max(0, self.free_turns(method, at_most + kept) - kept)

    def crowded_channels(self) -> set[str]:
        """Those that people share, and where a post now would leave no turn for the next person's."""
        now = time.monotonic()
        return {key for key, bucket in self._channels.items() if bucket.full_at > now and key[0] != "D"}

    def pause(self, method: str, seconds: float) -> None:
        """Obeys a `Retry-After`."""
        self._buckets(method, None)[0].pause(time.monotonic() + seconds)

    def _buckets(self, method: str, channel: str | None) -> list[Bucket]:
        buckets = [self._methods[method]]
        if method == POST and channel and self._settings.pace:
            if len(self._channels) > CHANNELS_KEPT:
                now = time.monotonic()
                self._channels = {key: old for key, old in self._channels.items() if old.full_at > now}
            buckets.append(self._channels.setdefault(channel, Bucket(CHANNEL_INTERVAL, CHANNEL_BURST)))
        return buckets
