import pytest

from bot.slack.commands import CommandTable, Subcommand
from bot.slack.message import Message
from bot.slack.requests import Command
from cells.kit.errors import Refusal


def row(name, arguments="", **more):
    async def run(_command, rest):
        return Message(f"{name or arguments or 'bare'}:{rest}")

    return Subcommand(name, arguments, f"does {name}", run, **more)


ROWS = [row("status"), row("stop", "ID", fits=r"#?\d+"), row("route", "TASK", aliases=("find",))]
OPEN = CommandTable("/open", "About.", row(""), ROWS, free_text=row("", "QUESTION"))
CLOSED = CommandTable("/closed", "About.", row(""), ROWS)


async def typed(table, text):
    return (await table(Command(None, {"command": table.name, "text": text}, None, None))).text


@pytest.mark.parametrize(
    ("text", "ran"),
    [
        ("", "bare:"),
        ("STATUS", "status:"),
        ("stop #12", "stop:#12"),
        ("find a &amp; b", "route:a & b"),
        ("stop using Jira?", "QUESTION:stop using Jira?"),
        ("status of the launch?", "QUESTION:status of the launch?"),
        ("help me choose", "QUESTION:help me choose"),
        ("shop or build?", "QUESTION:shop or build?"),
        ("Kubernetes?", "QUESTION:Kubernetes?"),
        ("help", "Help for /open"),
        ("stop --help", "Help for /open"),
    ],
)
async def test_a_subcommand_matches_only_if_all_of_the_text_fits_it(text, ran):
    assert await typed(OPEN, text) == ran


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        (OPEN, "stauts", "/open status"),
        (OPEN, "stpo 12", "/open stop"),
        (OPEN, "hlep", "/open help"),
        (CLOSED, "rotue the task", "/closed route"),
        (CLOSED, "xyzzy", "/closed help"),
        (CLOSED, "status now", "takes nothing"),
    ],
)
async def test_a_slip_runs_nothing_and_is_named(table, text, cause):
    with pytest.raises(Refusal, match=cause):
        await typed(table, text)
