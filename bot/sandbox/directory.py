"""The workspace's people and channels."""

from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from bot.sandbox.archive import Archive
from bot.sandbox.changes import Changes
from bot.sandbox.wire import BOT_USER_ID, TEAM_ID, ApiError, Json


@dataclass(frozen=True, slots=True)
class SandboxPerson:
    id: str
    name: str
    tz: str = "UTC"
    team_id: str = TEAM_ID
    guest: bool = False
    admin: bool = False
    bot: bool = False
    deactivated: bool = False
    dm_closed: bool = False
    dnd_start: int | None = None
    """With `dnd_end`, the present or next Do Not Disturb window, in Unix seconds of the moved clock."""
    dnd_end: int | None = None
    locale: str | None = None
    """With none, the bot asks what 4/7 means."""
    status_text: str = ""
    status_emoji: str = ""
    status_expiration: int = 0

    @property
    def handle(self) -> str:
        return self.name.lower().replace(" ", ".")

    @property
    def dm_id(self) -> str:
        """The id of this person's DM with the bot."""
        return "D" + self.id[1:]

    def to_wire(self, now: datetime) -> Json:
        local = now.astimezone(ZoneInfo(self.tz))
        offset = local.utcoffset()
        return {
            "id": self.id,
            "team_id": self.team_id,
            "name": self.handle,
            "real_name": self.name,
            "deleted": self.deactivated,
            "tz": self.tz,
            "tz_label": local.tzname(),
            "tz_offset": int(offset.total_seconds()) if offset else 0,
            "profile": {
                "real_name": self.name,
                "display_name": self.name,
                "team": self.team_id,
                "status_text": self.status_text,
                "status_emoji": self.status_emoji,
                "status_expiration": self.status_expiration,
            },
            "is_bot": self.bot or self.id == BOT_USER_ID,
            "is_admin": self.admin,
            "is_restricted": self.guest,
            "is_ultra_restricted": False,
            **({"is_stranger": True} if self.team_id != TEAM_ID else {}),
        }

    def dnd_status(self) -> Json:
        # Slack gives 1, not null, for a window that does not exist.
        return {
            "dnd_enabled": self.dnd_end is not None,
            "next_dnd_start_ts": self.dnd_start or 1,
            "next_dnd_end_ts": self.dnd_end or 1,
        }


class ChannelKind(StrEnum):
    """The values are Slack's `channel_type`."""

    PUBLIC = "channel"
    PRIVATE = "group"
    DIRECT = "im"
    GROUP_DIRECT = "mpim"
    """Its id starts with C, like a channel's."""


@dataclass(frozen=True, slots=True)
class SandboxChannel:
    id: str
    name: str
    kind: ChannelKind
    has_bot: bool
    people: tuple[str, ...] = ()
    """Who is in a DM. Everybody is in the channels, but for those who have `left`."""
    left: frozenset[str] = frozenset()
    is_archived: bool = False
    is_shared: bool = False
    """With another organisation."""

    @property
    def is_direct(self) -> bool:
        return self.kind in (ChannelKind.DIRECT, ChannelKind.GROUP_DIRECT)

    def admits(self, user_id: str) -> bool:
        return user_id in self.people if self.is_direct else user_id not in self.left

    @property
    def plural(self) -> str:
        """How scopes and event subscriptions spell this kind of channel."""
        return self.kind.value if self.is_direct else f"{self.kind}s"


ADA = SandboxPerson("U0ADA", "Ada", "America/New_York")
BEN = SandboxPerson("U0BEN", "Ben", "Europe/London", locale="en-GB")
CHITRA = SandboxPerson("U0CHITRA", "Chitra", "Asia/Kolkata", locale="en-GB")
SLACK = SandboxPerson("USLACK", "Slack")
"""Who Slack's own notices come from. It is not among the workspace's people."""
_CHANNELS = (
    SandboxChannel("C0GENERAL", "general", ChannelKind.PUBLIC, has_bot=True),
    SandboxChannel("C0RANDOM", "random", ChannelKind.PUBLIC, has_bot=False),
    SandboxChannel("C0PRIVATE", "private", ChannelKind.PRIVATE, has_bot=False),
    SandboxChannel("D1ADABEN", "directmessage", ChannelKind.DIRECT, has_bot=False, people=(ADA.id, BEN.id)),
)


class SandboxDirectory:
    def __init__(self, bot_name: str, archive: Archive, changes: Changes) -> None:
        self._archive = archive
        self._changes = changes
        people = [
            ADA,
            BEN,
            CHITRA,
            SandboxPerson(BOT_USER_ID, bot_name),
            *(SandboxPerson(**row) for row in archive.load("person")),
        ]
        self.people = {person.id: person for person in people}
        self.user_groups: dict[str, tuple[str, ...]] = {"team": (ADA.id, BEN.id, CHITRA.id)}
        self.channels = {channel.id: channel for channel in _CHANNELS}
        for channel_id in archive.load("joined"):
            self.join(self.channels[channel_id])

    def person(self, user_id: str) -> SandboxPerson:
        if user_id == SLACK.id:
            return SLACK
        if user_id not in self.people:
            raise ApiError("user_not_found", f"nobody has the id {user_id}")
        return self.people[user_id]

    def put(self, person: SandboxPerson) -> None:
        """Adds or replaces a person, and tells the bot nothing."""
        self.people[person.id] = person
        self._archive.save("person", person.id, person)
        self._changes.bump()

    def channel(self, channel_id: str) -> SandboxChannel:
        if channel_id in self.channels:
            return self.channels[channel_id]
        owner = "U" + channel_id[1:]
        if channel_id.startswith("D") and owner in self.people:
            return SandboxChannel(
                channel_id, "directmessage", ChannelKind.DIRECT, has_bot=True, people=(owner,)
            )
        raise ApiError("channel_not_found", f"no channel has the id {channel_id}")

    def channel_for_bot(self, channel_id: str) -> SandboxChannel:
        """The channel, if the bot may know that it exists."""
        channel = self.channel(channel_id)
        if not channel.has_bot and channel.kind is not ChannelKind.PUBLIC:
            raise ApiError("channel_not_found", f"the bot is not in {channel_id}")
        if any(self.people[user_id].dm_closed for user_id in channel.people):
            raise ApiError("channel_not_found", f"the DM {channel_id} is closed")
        return channel

    def joined_channel(self, channel_id: str) -> SandboxChannel:
        channel = self.channel_for_bot(channel_id)
        if not channel.has_bot:
            raise ApiError("not_in_channel", f"the bot has not joined #{channel.name}")
        return channel

    def members(self, channel: SandboxChannel) -> list[str]:
        """People of another organisation are only in a channel that is shared with it."""
        return [
            person.id
            for person in self.people.values()
            if (channel.has_bot if person.id == BOT_USER_ID else channel.admits(person.id))
            and (person.team_id == TEAM_ID or channel.is_shared)
        ]

    def join(self, channel: SandboxChannel) -> None:
        self.channels[channel.id] = replace(channel, has_bot=True)
        self._archive.save("joined", channel.id, channel.id)
        self._changes.bump()
