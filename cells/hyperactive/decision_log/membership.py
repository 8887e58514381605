"""Who is in which channel. Only the host knows that, so it attaches its answers here."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import NoReturn

from sqlmodel import Session

from cells.kit.actor import Actor
from cells.kit.errors import Refusal

CHECKED = "checked_channels"
"""In a session's `info`: for each channel that was checked, None if it is open, or else why not."""


async def _unknown(*_: object) -> NoReturn:
    raise Refusal("I can't check who is in a channel from here.")


@dataclass(slots=True)
class Membership:
    """Each raises a `Refusal` if it can't tell. Until something is attached, nobody is in any channel."""

    channels_of: Callable[[Actor], Awaitable[frozenset[str]]] = _unknown
    require_open: Callable[[Actor, str], Awaitable[object]] = _unknown
    """Refuses unless the bot may post in that channel in the actor's name."""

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


def why_closed(session: Session, channel: str) -> str | None:
    checked: dict[str, str | None] = session.info.get(CHECKED, {})
    if channel not in checked:
        raise ChannelUnchecked(channel)
    return checked[channel]
