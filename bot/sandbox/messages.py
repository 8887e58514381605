"""Every message of every channel, ephemeral ones included."""

import json
import time
from collections import defaultdict
from dataclasses import dataclass, field, replace

from bot.sandbox.archive import Archive
from bot.sandbox.changes import Changes
from bot.sandbox.wire import APP_ID, BOT_ID, BOT_USER_ID, TEAM_ID, ApiError, Json
from cells.kit.clock import Clock


@dataclass(frozen=True, slots=True)
class SandboxMessage:
    channel: str
    user: str
    text: str
    blocks_json: str = "[]"
    """Kept as text, which takes a fifth of the memory that the parsed blocks would."""
    thread_ts: str | None = None
    only_for: str | None = None
    """The one person who sees an ephemeral message."""
    metadata: Json | None = None
    file_ids: list[str] | None = None
    attachments: list[Json] | None = None
    through_app: bool = False
    """Another app posted it for the person, with their user token."""
    reactions: dict[str, list[str]] = field(default_factory=dict)
    """Who has reacted, by the emoji's name."""
    streaming_until: float = 0
    streamed_to: str | None = None
    edited_ts: str | None = None
    ts: str = ""
    shown_at: float = 0
    """When it was posted, by the moved clock. `ts` follows the real one."""
    revision: int = 0

    @property
    def blocks(self) -> list[Json]:
        blocks: list[Json] = json.loads(self.blocks_json)
        return blocks

    @property
    def is_streaming(self) -> bool:
        return self.streaming_until > time.time()

    def to_wire(self) -> Json:
        optional = {
            "blocks": self.blocks,
            "attachments": self.attachments,
            "thread_ts": self.thread_ts,
            "metadata": self.metadata,
            "reactions": [
                {"name": name, "users": users, "count": len(users)} for name, users in self.reactions.items()
            ],
            "edited": self.edited_ts and {"user": self.user, "ts": self.edited_ts},
        }
        wire: Json = {"type": "message", "user": self.user, "text": self.text, "ts": self.ts, "team": TEAM_ID}
        if self.user == BOT_USER_ID:
            wire |= {"bot_id": BOT_ID, "app_id": APP_ID}
        return wire | {name: value for name, value in optional.items() if value}


class Messages:
    def __init__(self, clock: Clock, archive: Archive, changes: Changes) -> None:
        self._clock = clock
        self._archive = archive
        self._changes = changes
        self._last_microsecond = 0
        self._channels: defaultdict[str, dict[str, SandboxMessage]] = defaultdict(dict)
        for row in archive.load("message"):
            self._channels[row["channel"]][row["ts"]] = SandboxMessage(**row | {"revision": 0})

    def next_ts(self) -> str:
        self._last_microsecond = max(self._last_microsecond + 1, time.time_ns() // 1000)
        return "{}.{:06}".format(*divmod(self._last_microsecond, 1_000_000))

    def add(self, draft: SandboxMessage) -> SandboxMessage:
        """Posts it now. As in Slack, a reply to a reply joins its thread, and one to nothing stands alone."""
        parent = self.find(draft.channel, draft.thread_ts) if draft.thread_ts else None
        thread_ts = (parent.thread_ts or parent.ts) if parent and not parent.only_for else None
        return self.put(
            replace(draft, ts=self.next_ts(), shown_at=self._clock().timestamp(), thread_ts=thread_ts)
        )

    def put(self, message: SandboxMessage) -> SandboxMessage:
        message = replace(message, revision=self._changes.bump())
        self._channels[message.channel][message.ts] = message
        self._archive.save("message", message.ts, message)
        return message

    def remove(self, message: SandboxMessage) -> None:
        del self._channels[message.channel][message.ts]
        self._archive.delete("message", message.ts)
        self._changes.bump()

    def find(self, channel_id: str, ts: str) -> SandboxMessage | None:
        return self._channels[channel_id].get(ts)

    def get(self, channel_id: str, ts: str) -> SandboxMessage:
        """A message as the Web API can address it, which an ephemeral one never is."""
        message = self.find(channel_id, ts)
        if message is None or message.only_for:
            raise ApiError("message_not_found", f"{channel_id} has no lasting message {ts}")
        return message

    def in_channel(self, channel_id: str, seen_by: str | None = None) -> list[SandboxMessage]:
        """Oldest first, with thread replies, and with the ephemeral messages of `seen_by`."""
        return [each for each in self._channels[channel_id].values() if each.only_for in (None, seen_by)]
