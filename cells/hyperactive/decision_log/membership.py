"""Who is in the workspace and its channels. Only the host knows that, so it attaches its answers here."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NoReturn

from sqlmodel import Session

from cells.hyperactive.language.names import Roster
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

CHECKED = "checked_channels"
"""In a session's `info`: for each channel that was checked, None if it is open, or else why not."""
MEMBERS = "channel_members"
"""In a session's `info`: the members of each channel that was listed."""


async def _unknown(*_: object) -> NoReturn:
    raise Refusal("I can't check who is in a channel from here.")


async def _nothing(*_: object) -> None:
    pass


async def _nobody() -> Roster:
    return Roster(())


@dataclass(frozen=True, slots=True)
class SlackStatus:
    user_id: str
    text: str
    emoji: str
    ends_at: datetime | None


async def _no_statuses() -> Sequence[SlackStatus]:
    raise Refusal("I can't read people's statuses from here.")


@dataclass(slots=True)
class Membership:
    """Each raises a `Refusal` if it can't tell. Until something is attached, nobody is in any channel."""

    channels_of: Callable[[Actor], Awaitable[frozenset[str]]] = _unknown
    channel_names: Callable[[Actor], Awaitable[Mapping[str, str]]] = _unknown
    """Of the actor's channels, by id."""
    require_member: Callable[[Actor, str], Awaitable[object]] = _unknown
    require_open: Callable[[Actor, str], Awaitable[object]] = _unknown
    """Refuses unless the bot may post in that channel in the actor's name."""
    members_of: Callable[[str], Awaitable[frozenset[str]]] = _unknown
    """Of a channel. It also stores the profiles of as many as it can in a moment."""
    join_to_watch: Callable[[str], Awaitable[object]] = _unknown
    """Refuses unless the bot can read that channel's messages from now on."""
    audience_changed: Callable[[], Awaitable[object]] = _nothing
    """Called when a channel is watched or unwatched, or a person opts in or out."""
    store_profile: Callable[[str], Awaitable[object]] = _nothing
    roster: Callable[[], Awaitable[Roster]] = _nobody
    statuses: Callable[[], Awaitable[Sequence[SlackStatus]]] = _no_statuses
    members_of_group: Callable[[str], Awaitable[tuple[str, ...] | None]] = _nothing
    """None if there is no such user group."""

    async def look_up(self, user_ids: Iterable[str]) -> None:
        for user_id in user_ids:
            await self.store_profile(user_id)

    async def why_closed(self, actor: Actor, channel: str) -> str | None:
        try:
            await self.require_open(actor, channel)
        except Refusal as refusal:
            return str(refusal)
        return None


@dataclass
class ChannelUnchecked(Exception):
    """A transaction can't ask the host. It is rolled back, and run again once the channel is checked."""

    channel: str


@dataclass
class MembersUnlisted(Exception):
    """As `ChannelUnchecked`, for its members."""

    channel: str


def members_of(session: Session, channel: str) -> frozenset[str]:
    listed: dict[str, frozenset[str]] = session.info.get(MEMBERS, {})
    if channel not in listed:
        raise MembersUnlisted(channel)
    return listed[channel]


def why_closed(session: Session, channel: str) -> str | None:
    checked: dict[str, str | None] = session.info.get(CHECKED, {})
    if channel not in checked:
        raise ChannelUnchecked(channel)
    return checked[channel]
