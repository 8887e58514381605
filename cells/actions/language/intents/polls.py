"""Starting a poll, closing one, and logging its result."""

import re

from cells.actions.channels import polls
from cells.actions.channels.naming import Named
from cells.actions.declaration import ActionCall
from cells.actions.language.channel_targets import for_one_named
from cells.actions.language.intents.cards import asking_a_channel
from cells.actions.language.plans import Plan
from cells.actions.language.wishes import Wish, intent
from cells.kit.errors import Refusal

_SETTINGS = {
    "several_votes": re.compile(r"multi|several|many|more than", re.I),
    "hidden_count": re.compile(r"hid|blind|secret", re.I),
}
_ALWAYS_SO = re.compile(r"anonym", re.I)


@intent("poll")
async def polling(wish: Wish) -> Plan:
    said = [span.text for span in wish.spans("setting")]
    if all(any(pattern.search(each) for pattern in (*_SETTINGS.values(), _ALWAYS_SO)) for each in said):
        wish.take("setting")
    rules = {name: any(map(pattern.search, said)) for name, pattern in _SETTINGS.items()}

    async def with_rules(call: ActionCall) -> ActionCall:
        given = call.changed(closes=wish.when(), **rules).given
        return polls.ask.on(await polls.ask.located(wish.core, wish.actor, given))

    return [
        await with_rules(part) if isinstance(part, ActionCall) else part
        for part in await asking_a_channel(wish)
    ]


@intent("close_poll")
async def closing(wish: Wish) -> Plan:
    if any("decision" in each.lower() for each in wish.take("kind")):
        return await for_one_named(wish, polls.closed_polls, polls.log_result, polls.PollResult())
    if any(each.lower() != "now" for each in wish.take("time")):
        raise Refusal(
            "A poll gets its closing time when it is posted. I can close this one now, or not at all."
        )
    return await for_one_named(wish, polls.open_polls, polls.close, Named())
