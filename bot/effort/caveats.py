"""What to tell a person when the chat model won't be sent the effort that was picked."""

from bot.effort.wording import effort_name
from bot.slack.blocks import Block, section
from bot.slack.text import escape
from cells.actions.core import Core
from cells.kit.effort import Effort
from cells.kit.errors import Refusal
from cells.kit.remedies import remedy


async def model_caveat(core: Core, effort: Effort | None = None) -> str:
    """In `mrkdwn`. Empty if the model is sent `effort` or, with none given, any effort at all."""
    settings = core.effortless.settings
    if settings.has_models_by_effort and effort is None:
        return ""
    try:
        chat = await core.models.open(settings.model_for(effort))
    except Refusal:  # Whoever writes to it is told why there is no model.
        return ""
    name, table = escape(chat.name), f"`[providers.{escape(chat.endpoint.provider)}]`"
    if chat.efforts:
        sent = effort.clamped_onto(chat.efforts) if effort else None
        if sent is effort or not (sent and effort):
            return ""
        return f"{name} is sent *{effort_name(sent)}*, its nearest to {effort_name(effort)}."
    if settings.has_models_by_effort:
        return f"That picks the model {name}, which is sent no effort."
    if chat.endpoint.table.effort_carrier:
        advice = f"An admin can fill in `effort_levels` in {table}."
    elif chat.endpoint.vendor in (None, "ollama"):
        advice = f"If it takes one, an admin can set `effort_carrier` in {table}."
    else:
        advice = "An admin can set `model` to one that takes an effort."
    return f"{name} is sent no effort, so a pick changes nothing in its answers. {remedy(advice)}"


def caveat_blocks(caveat: str) -> list[Block]:
    return [section(f":warning: {caveat}")] if caveat else []


def picked(effort: Effort | None, caveat: str) -> str:
    """It promises the effort only if the model will be sent it."""
    name = effort and effort_name(effort)
    return f"Your pick is *{name}* effort" if caveat else f"I'll think at *{name}* effort"
