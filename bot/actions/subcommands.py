"""An action's subcommand. Unless it brings a grammar of its own, that is drawn from its input."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.actions.results import deliver_result
from bot.services import Services
from bot.slack.commands import ANY_TEXT, Subcommand
from bot.slack.declared import subcommand_for
from bot.slack.grammar import Takes, comma_list, first_word, parse_arguments, unquoted
from bot.slack.message import Message
from bot.slack.requests import Command
from cells.actions.catalogue import catalogue
from cells.actions.declaration import Declaration
from cells.actions.running import note_shown
from cells.actions.tools import Tool
from cells.kit.errors import Refusal

SHOWN_AS = {"item": "ID", "who": "@WHO", "channel": "#CHANNEL", "due": "WHEN"}
STARTS_LIKE = {"item": r"#?\d+(?:\s.*)?", "who": r"<?@.*", "channel": r"(?:<#|#[^\W\d]).*"}
"""Other text after the subcommand's name is first read as a sentence."""


def with_every_action(services: Services, own: Sequence[Subcommand]) -> list[Subcommand]:
    """`own` and a plain subcommand for each action that has none there, in the catalogue's order."""
    names, places = {row.name for row in own}, {name: at for at, name in enumerate(catalogue())}
    plain = [
        plain_subcommand(services, action)
        for action in catalogue().values()
        if action.has_subcommand and action.name not in names
    ]
    return sorted([*plain, *own], key=lambda row: places.get(row.action, len(places)))


def plain_subcommand(services: Services, action: Declaration[Any, Any], **changes: Any) -> Subcommand:
    """The required fields follow in order, the last taking the rest of the text. The others are flags."""
    tool = Tool(action)
    fields = tool.parameters["properties"]
    required = [name for name in fields if name in tool.parameters["required"]]
    flags = {name.replace("_", "-"): name for name in fields if name not in required}
    switches = {flag for flag, name in flags.items() if fields[name].get("type") == "boolean"}
    usage = " ".join(
        [
            *map(_shown, required),
            *(
                f"[--{flag}]" if flag in switches else f"[--{flag} {_shown(name)}]"
                for flag, name in flags.items()
            ),
        ]
    )
    takes = {flag: Takes.NOTHING if flag in switches else Takes.TEXT for flag in flags}

    async def run(command: Command, text: str) -> Message:
        arguments = parse_arguments(text, takes)
        values = _in_order(required, arguments.text if flags else text)
        if not all(values.values()) or (arguments.text and not required):
            raise Refusal(f"Write that as `/hyperactive {action.name} {usage}`.")
        values |= {flags[flag]: arguments.one(flag) or "true" for flag in arguments.flags}
        typed = {
            name: comma_list(value) if fields[name].get("type") == "array" else value
            for name, value in values.items()
        }
        given = await tool.read(services.core, command.actor, typed)
        result = await action(services.core, command.actor, given)
        if action.only_reads:
            await note_shown(services.core, command.actor, result)
        return await deliver_result(services, command.actor, action.on(given), result)

    fits = STARTS_LIKE.get(required[0], ANY_TEXT) if required else ANY_TEXT
    return replace(subcommand_for(action, usage, run, fits=fits), **changes)


def _shown(field: str) -> str:
    return SHOWN_AS.get(field, field.upper())


def _in_order(fields: Sequence[str], text: str) -> dict[str, str]:
    values = {}
    for name in fields[:-1]:
        values[name], text = first_word(text)
    return values | dict.fromkeys(fields[-1:], unquoted(text))
