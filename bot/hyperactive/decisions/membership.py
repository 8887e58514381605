"""Slack's answers to who is in a channel, for the actions. A call that fails is a refusal."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from bot.services import Services
from bot.slack import channels
from bot.slack.api import Slack, SlackError
from cells.kit.actor import Actor
from cells.kit.errors import Refusal

LEARNING_SECONDS = 1.5
"""A form is stored before it is acknowledged, and Slack waits three seconds for that."""


@dataclass(frozen=True, slots=True)
class SlackMembership:
    slack: Slack

    async def channels_of(self, actor: Actor) -> frozenset[str]:
        with _failing_closed():
            return await channels.channels_of(self.slack.hurried, actor.user_id)

    async def channel_names(self, actor: Actor) -> dict[str, str]:
        with _failing_closed():
            return await channels.channel_names_of(self.slack.hurried, actor.user_id)

    async def require_member(self, actor: Actor, channel: str) -> None:
        with _failing_closed():
            await channels.require_member(self.slack.hurried, actor, channel)

    async def require_open(self, actor: Actor, channel: str) -> None:
        with _failing_closed():
            await channels.require_open_to(self.slack.hurried, actor, channel)


async def members_of(services: Services, channel: str) -> frozenset[str]:
    with _failing_closed():
        listing = partial(services.slack.hurried.conversations_members, channel=channel)
        members = frozenset(await channels.all_pages(listing, "members"))
    learning = services.background.spawn(services.directory.learn_all(members), interruptible=True)
    await asyncio.wait([learning], timeout=LEARNING_SECONDS)
    return members


@contextmanager
def _failing_closed() -> Iterator[None]:
    try:
        yield
    except SlackError as error:
        raise Refusal(
            f"Slack didn't say who is in which channel ({error.code}). Please try again."
        ) from error
