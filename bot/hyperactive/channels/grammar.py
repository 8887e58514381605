"""What this feature's subcommands share: a channel at the start, and typed values made into an input."""

import re

from bot.slack.channels import mentioned_channel
from bot.slack.grammar import comma_list, first_word
from bot.slack.requests import Command, Request
from cells.actions.action import Out
from cells.actions.core import Core
from cells.actions.declaration import ActionCall, Declaration, In
from cells.kit.errors import Refusal

WHICH_CHANNEL = "Name a channel first, picked from Slack's list as you type #."
CHANNEL_FIRST = r"(?:<#|#[^\W\d]).*"


def named_channel(text: str) -> tuple[str | None, str]:
    """The channel that the text starts with, if any, and the rest."""
    word, rest = first_word(text)
    if channel := mentioned_channel(word.rstrip(",:")):
        if mentioned_channel(first_word(rest)[0].rstrip(",:")):
            raise Refusal("That goes to one channel at a time.")
        return channel, rest
    if re.match(r"#[^\W\d]", word):
        raise Refusal(f"I don't know the channel {word[:80]}. Pick it from Slack's list as you type.")
    return None, text


def required_channel(text: str) -> tuple[str, str]:
    channel, rest = named_channel(text)
    if channel is None:
        raise Refusal(WHICH_CHANNEL)
    return channel, rest


def named_or_here(command: Command, text: str) -> tuple[str | None, str]:
    channel, rest = named_channel(text)
    return channel or command.team_channel, rest


def people_in(values: list[str]) -> list[str]:
    """Mentions need no commas between them."""
    return [name for value in values for name in comma_list(re.sub(r"\s+and\s+|\s+(?=<?@)", ",", value))]


async def typed_call(
    core: Core, request: Request, action: Declaration[In, Out], **typed: object
) -> ActionCall:
    """Reads its times, and finds what it names. An empty value is left out."""
    values = {name: value for name, value in typed.items() if value is not None and value != []}
    given = await core.hyperactive.parse(
        request.actor, lambda reader: action.input.model_validate(values, context=reader)
    )
    return action.on(await action.located(core, request.actor, given))


async def run_typed(core: Core, request: Request, action: Declaration[In, Out], **typed: object) -> Out:
    return await action(core, request.actor, (await typed_call(core, request, action, **typed)).given)
