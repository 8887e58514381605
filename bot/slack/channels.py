"""What Slack says about a channel and its members. It is asked each time, since people come and go."""

import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.slack.api import UNKNOWN_METHOD, PacedClient, SlackError, how_to_add_scopes
from bot.slack.content import SlackObject
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

PAGE = 999
NOT_FOUND = "I can't see that channel. If it is private, type `/invite @Cellbot` there and try again."
NOT_A_CHANNEL = "That needs a channel, not a direct message."
LACKS_SCOPES = "To see who is in a channel, this Slack app needs the scopes channels:read and groups:read."

_REFERENCE = re.compile(r"<#([CG][A-Z0-9]+)>")


class ChannelClosed(Refusal):
    """Slack answered, and its answer rules the channel out. A failed call is a `SlackError` instead."""


class LacksScopes(Refusal):
    """This says nothing about the channel."""


@dataclass(frozen=True, slots=True)
class Channel:
    id: str
    name: str
    is_private: bool
    is_archived: bool
    is_shared_outside: bool
    has_bot: bool
    members: frozenset[str]


def mentioned_channel(text: str) -> str | None:
    """The channel's id, if decoded `text` is one reference to a channel."""
    match = _REFERENCE.fullmatch(text.strip())
    return match[1] if match else None


def is_shared_outside(channel: SlackObject) -> bool:
    return bool(channel.get("is_ext_shared") or channel.get("is_pending_ext_shared"))


async def look_up(client: PacedClient, channel_id: str) -> Channel:
    if channel_id.startswith("D"):
        raise ChannelClosed(NOT_A_CHANNEL)
    with _explained():
        found = (await client.conversations_info(channel=channel_id))["channel"]
        if found.get("is_im") or found.get("is_mpim"):
            raise ChannelClosed(NOT_A_CHANNEL)
        members = await all_pages(partial(client.conversations_members, channel=channel_id), "members")
    return Channel(
        channel_id,
        found.get("name") or "",
        bool(found.get("is_private")),
        bool(found.get("is_archived")),
        is_shared_outside(found),
        bool(found.get("is_member")),
        frozenset(members),
    )


async def require_member(client: PacedClient, actor: Actor, channel_id: str) -> Channel:
    """Someone outside a private channel learns nothing about it, not even that it exists."""
    channel = await look_up(client, channel_id)
    if actor.user_id not in channel.members:
        outside = f"You aren't in <#{channel_id}>, and only its members can do that."
        raise ChannelClosed(NOT_FOUND if channel.is_private else outside)
    return channel


async def require_open_to(client: PacedClient, actor: Actor, channel_id: str) -> Channel:
    """The channel, if the bot may post there in the actor's name."""
    if actor.is_outsider:
        raise ChannelClosed("Only a full member of this workspace can have me post in a channel.")
    channel = await require_member(client, actor, channel_id)
    if channel.is_archived:
        raise ChannelClosed(f"<#{channel_id}> is archived, so I can't post there.")
    if channel.is_shared_outside:
        raise ChannelClosed(f"<#{channel_id}> is shared with another organisation, so I won't post there.")
    return channel


async def channels_of(client: PacedClient, user_id: str) -> frozenset[str]:
    """The ids of the person's channels, archived ones too. A private one counts if the bot is in it."""
    return frozenset(await channel_names_of(client, user_id))


async def channel_names_of(client: PacedClient, user_id: str, with_archived: bool = True) -> dict[str, str]:
    """By id."""
    listing = partial(client.users_conversations, user=user_id, types="public_channel,private_channel")
    with _explained():
        found = await all_pages(listing, "channels")
    return {
        each["id"]: each.get("name") or "" for each in found if with_archived or not each.get("is_archived")
    }


async def all_pages(call: Callable[..., Awaitable[AsyncSlackResponse]], key: str) -> list[Any]:
    found: list[Any] = []
    cursor = None
    while True:
        page = await call(cursor=cursor, limit=PAGE)
        found += page[key]
        if not (cursor := (page.get("response_metadata") or {}).get("next_cursor")):
            return found


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except SlackError as error:
        if error.code == "channel_not_found":
            raise ChannelClosed(NOT_FOUND) from error
        if error.needed in ("im:read", "mpim:read"):
            raise ChannelClosed(NOT_A_CHANNEL) from error
        if error.code in ("missing_scope", UNKNOWN_METHOD):
            raise LacksScopes(f"{LACKS_SCOPES} {how_to_add_scopes()}") from error
        raise
