"""Listing and stopping what a channel has set up, and watching one."""

from cells.actions import noticing
from cells.actions.channels.access import InChannel
from cells.actions.channels.naming import Named
from cells.actions.channels.schedules import list_channel, schedules_to_stop, stop
from cells.actions.language.channel_targets import for_one_named
from cells.actions.language.filling import filled
from cells.actions.language.people import channel_of
from cells.actions.language.plans import Plan
from cells.actions.language.wishes import Wish, intent

MOST_CHANNELS_LISTED = 3


@intent("watch", "unwatch")
async def watching(wish: Wish) -> Plan:
    if wish.take("person"):
        wish.take("channel")
        return [noticing.set_own_offers.on(noticing.OwnOffers(wanted=wish.action == "watch"))]
    return await filled(wish, noticing.watch if wish.action == "watch" else noticing.unwatch)


@intent("channel")
async def listing(wish: Wish) -> Plan:
    """With no channel, those of the writer's that have something, if they are few."""
    wish.take("kind", "item", "time", "repeat")
    if not await channel_of(wish):
        channels = {each.channel for each in await schedules_to_stop(wish.core, wish.actor, Named())}
        if len(channels) <= MOST_CHANNELS_LISTED:
            return [list_channel.on(InChannel(channel=channel)) for channel in sorted(channels)]
    return await filled(wish, list_channel)


@intent("stop")
async def stopping(wish: Wish) -> Plan:
    return await for_one_named(wish, schedules_to_stop, stop, Named())
