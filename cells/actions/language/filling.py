"""The plan for an intent with no function of its own: its action's input, filled from spans by field name."""

from typing import Any, get_args

from pydantic import ValidationError

from cells.actions.declaration import ActionCall, Declaration
from cells.actions.language.people import WHICH_CHANNEL, channel_of, for_teammate, required_channel
from cells.actions.language.plans import Plan, one_of
from cells.actions.language.targets import MOST_OFFERED, for_items, goal_of
from cells.actions.language.wishes import Wish
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.language.words import as_title
from cells.hyperactive.when import When
from cells.kit.errors import Refusal

_OWN_WORDS = ("text", "title", "question", "words")


async def filled(wish: Wish, action: Declaration[Any, Any], **given: object) -> Plan:
    """`given` fields are not read from the clause."""
    fields = action.input.model_fields
    required = {name for name, field in fields.items() if field.is_required()} | set(action.requires)
    values = dict(given)
    wish.take("reason")
    if "channel" in required - {*given} and await channel_of(wish) is None:
        return await _in_each_channel(wish, action, given)
    for name in (name for name in fields if name not in {*given, "item", "who"}):
        is_a_time = When in (fields[name].annotation, *get_args(fields[name].annotation))
        if (value := await _value(wish, name, is_a_time, name in required)) not in (None, "", ()):
            values[name] = value
        elif name in required:
            raise Refusal(_lacking(action, "a time" if is_a_time else "more words"))

    def call(**more: object) -> ActionCall:
        try:
            return action.on(action.input(**values, **more))
        except ValidationError as error:
            raise Refusal(_lacking(action, "other words")) from error

    has_item = "item" in fields and "item" not in given and ("item" in required or wish.has("item"))
    has_who = "who" in fields and "who" not in given and ("who" in required or wish.has("person"))
    if has_item and has_who:
        return await _for_items_and_teammate(wish, action, values)
    if has_item:
        return await for_items(wish, lambda item: call(item=Pin.of(item)))
    return await for_teammate(wish, lambda who: call(who=who)) if has_who else [call()]


async def _in_each_channel(wish: Wish, action: Declaration[Any, Any], given: dict[str, object]) -> Plan:
    """A choice, for a person who is in only a few."""
    channels = await wish.core.hyperactive.membership.channel_names(wish.actor)
    if not 0 < len(channels) <= MOST_OFFERED:
        raise Refusal(WHICH_CHANNEL)
    calls = [part for channel in channels for part in await filled(wish, action, **given, channel=channel)]
    return one_of([call for call in calls if isinstance(call, ActionCall)], "In which channel?")


async def _for_items_and_teammate(wish: Wish, action: Declaration[Any, Any], values: dict[str, Any]) -> Plan:
    def call(item: Pin, who: str) -> ActionCall:
        return action.on(action.input(**values, item=item, who=who))

    match await for_teammate(wish, lambda who: call(Pin(0), who)):
        case [ActionCall(given=named)]:
            return await for_items(wish, lambda item: call(Pin.of(item), named.who), by_person=False)
    raise Refusal("Mention the one person whom you mean with @, picked from Slack's list.")


async def _value(wish: Wish, name: str, is_a_time: bool, is_required: bool) -> object:
    match name:
        case "days":
            return wish.days()
        case _ if is_a_time:
            return wish.when()
        case _ if name in _OWN_WORDS:
            return wish.title or wish.words("value")
        case "channel":
            return await (required_channel if is_required else channel_of)(wish)
        case "options":
            return tuple(map(as_title, wish.take("option")))
        case "questions":
            return tuple(f"{as_title(each).rstrip('?')}?" for each in wish.take("question"))
        case "why" | "reason":
            return wish.words("reason")
        case "goal":
            return await goal_of(wish)
        case "warning":
            return wish.warning()
    return None


def _lacking(action: Declaration[Any, Any], what: str) -> str:
    return f"I took that as “{action.summary}”, which needs {what}. Please say it again with that."
