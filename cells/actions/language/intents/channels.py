"""Stopping what a channel has set up, and watching one. The rest of a channel's actions need no function."""

from cells.actions import noticing
from cells.actions.channels.schedules import list_channel
from cells.actions.language.filling import filled
from cells.actions.language.intents.cards import asking_a_channel
from cells.actions.language.plans import Plan
from cells.actions.language.wishes import Wish, intent


@intent("watch", "unwatch")
async def watching(wish: Wish) -> Plan:
    if wish.take("person"):
        wish.take("channel")
        return [noticing.set_own_offers.on(noticing.OwnOffers(wanted=wish.action == "watch"))]
    return await filled(wish, noticing.watch if wish.action == "watch" else noticing.unwatch)


@intent("poll")
async def polling(wish: Wish) -> Plan:
    return await asking_a_channel(wish)


@intent("channel", "stop")
async def listing_schedules(wish: Wish) -> Plan:
    """Each row of the list has its Stop button."""
    wish.take("kind", "item", "time", "repeat")
    return await filled(wish, list_channel)
