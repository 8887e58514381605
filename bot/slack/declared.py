"""A subcommand that takes its name and summary from an action's declaration."""

from typing import Any

from bot.slack.commands import ANY_TEXT, Run, Subcommand
from cells.actions.declaration import Declaration

OPERATORS_SETTINGS = "It reports or tries the operator's settings, as `cellbot doctor` does."


def subcommand_for(
    action: Declaration[Any, Any],
    arguments: str,
    run: Run,
    *aliases: str,
    fits: str = ANY_TEXT,
    name: str = "",
) -> Subcommand:
    return Subcommand(name or action.name, arguments, action.summary, run, aliases, fits, action.name)
