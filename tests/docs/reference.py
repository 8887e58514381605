"""Writes the tables of settings and of commands from the code: python -m tests.docs.reference"""

import asyncio
import json
from contextlib import aclosing, closing
from itertools import groupby
from pathlib import Path

from typer.main import get_command

from bot.app import build_router, build_services
from bot.cli.main import app
from bot.load_settings import setting_fields
from bot.settings import Settings
from bot.slack.api import Credentials, Slack
from cells.actions.catalogue import catalogue
from cells.actions.declaration import Group
from cells.actions.tools import tools
from cells.kit.clock import system_clock
from storage.database import Database

DOCS = Path(__file__).parents[2] / "docs"
MARK = "<!-- The rest is written by `python -m tests.docs.reference`. -->\n"


def table(heading, columns, rows):
    lines = [columns, ["---"] * len(columns), *rows]
    return f"\n{heading}\n\n" + "".join(
        "| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |\n" for line in lines
    )


def default_of(field):
    is_unset = field.default_factory or field.default in (None, "", ())
    return "" if is_unset else f"`{json.dumps(field.default, default=str)}`"


def settings_reference():
    def section_of(entry):
        return entry[0].rpartition(".")[0]

    entries = sorted(setting_fields(), key=lambda entry: bool(section_of(entry)))
    return "".join(
        table(
            f"## `[{section}]`" if section else "## Top level",
            ["Key", "Default", "Meaning"],
            [
                [f"`{name.rpartition('.')[2]}`", default_of(field), field.description]
                for name, field in fields
            ],
        )
        for section, fields in groupby(entries, section_of)
    )


async def command_tables():
    settings = Settings()
    with closing(Database("sqlite:///unopened.db")) as database:
        async with aclosing(Slack(Credentials("xoxb-none"), settings.slack)) as slack:
            return build_router(build_services(settings, database, slack, system_clock)).commands


def terminal_rows(command, path="cellbot"):
    for name, child in getattr(command, "commands", {}).items():
        yield from terminal_rows(child, f"{path} {name}")
    if not hasattr(command, "commands"):
        arguments = [each for each in command.params if each.param_type_name == "argument"]
        usage = " ".join([path, *((each.metavar or each.name).upper() for each in arguments)])
        yield [f"`{usage}`", " ".join(command.help.split())]
        for flag in command.params:
            if flag not in arguments:
                yield [f"&emsp;`{flag.opts[-1] if len(flag.opts[0]) == 2 else flag.opts[0]}`", flag.help]


def commands_reference():
    in_slack = "".join(
        table(
            f"## `{name}`",
            ["Command", "Does"],
            [[f"`{each.usage(row)}`", row.summary] for row in each.rows()],
        )
        for name, each in sorted(asyncio.run(command_tables()).items())
    )
    return in_slack + table("## In the terminal", ["Command", "Does"], terminal_rows(get_command(app)))


def tools_reference():
    def row(tool):
        action = tool.action
        notes = {
            "Only reads": action.only_reads,
            "Takes your tap": action.is_only_proposed or action.only_asks,
            "Main": action.is_main,
            "For agents only": action.agent_only,
        }
        return [
            f"`{tool.name}`",
            action.summary,
            action.heard_by.capitalize(),
            ", ".join(filter(notes.get, notes)),
        ]

    every = [
        *tools().values(),
        *(tool for name, tool in tools(for_agents=True).items() if name not in tools()),
    ]
    groups = "".join(
        table(
            f"## {group}",
            ["Tool", "Does", "Who else hears", "Notes"],
            [row(tool) for tool in every if tool.action.group is group],
        )
        for group in Group
    )
    without = [[each.summary, each.person_only] for each in catalogue().values() if each.person_only]
    return groups + table("## Actions with no tool", ["Does", "Why"], without)


PAGES = {
    "operating/settings.md": settings_reference,
    "using/commands.md": commands_reference,
    "using/tools.md": tools_reference,
}


def up_to_date(name):
    return (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0] + MARK + PAGES[name]()


if __name__ == "__main__":
    for page in PAGES:
        (DOCS / page).write_text(up_to_date(page), encoding="utf-8")
