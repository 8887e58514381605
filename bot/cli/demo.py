"""`cellbot demo`"""

import errno
import os
import shutil
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from platformdirs import user_data_path

from bot.cli.terminal import serve_until_stopped, settings_and_logging
from cells.kit.errors import Refusal
from storage.private_files import make_folder, restrict

if TYPE_CHECKING:
    from bot.services import Services
    from bot.settings import Settings

TOKEN_NAMES = ("demo-script", "demo-agent")


def demo(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The page's port; 0 takes any free one.")
    ] = 8765,
    reset: Annotated[
        bool, typer.Option("--reset", help="Start with an empty sandbox at today's date.")
    ] = False,
    sample: Annotated[
        bool,
        typer.Option("--sample", help="Open on a team in mid-week, made afresh beside your own sandbox."),
    ] = False,
) -> None:
    """Try Cellbot in a local stand-in for Slack. Needs no account or key."""
    folder = user_data_path("cellbot") / ("sample" if sample else "demo")
    # The sandbox's clock must never touch a team's data, workspace or health port.
    settings = settings_and_logging(
        database_url=f"sqlite:///{folder / 'cellbot.db'}", port=None, log_format="text"
    )
    for name in [name for name in os.environ if name.startswith("SLACK_")]:
        del os.environ[name]
    if (reset or sample) and folder.exists():
        shutil.rmtree(folder)
    make_folder(folder)
    restrict(folder)
    serve_until_stopped(_running_demo(settings, folder, port, sample))


@asynccontextmanager
async def _running_demo(settings: "Settings", folder: Path, port: int, sample: bool) -> AsyncIterator[None]:
    from bot.agents.settings import AgentSettings
    from bot.app import running_bot
    from bot.cli.sample_team import SampleTeam
    from bot.manifest import load_manifest
    from bot.sandbox import Sandbox
    from bot.sandbox.directory import ADA
    from bot.slack.api import Credentials
    from cells.actions.channels.access import InChannel
    from cells.actions.noticing import set_watched

    is_new = not (folder / "sandbox.db").exists()
    sandbox = Sandbox(load_manifest(), state_file=folder / "sandbox.db")
    try:
        await sandbox.start(port)
    except OSError as error:
        advice = " Pick another with --port." if error.errno == errno.EADDRINUSE else ""
        raise Refusal(f"Can't listen on port {port}: {os.strerror(error.errno or 0)}.{advice}") from error
    credentials = Credentials(sandbox.bot_token, sandbox.app_token, api_url=sandbox.api_url)
    agents = AgentSettings(port=_port_after(port), messages_per_hour=settings.agents.messages_per_hour)
    settings = settings.model_copy(update={"agents": agents})
    try:
        async with running_bot(settings, credentials, sandbox.clock) as bot:
            if is_new:
                ada = await bot.services.directory.actor(ADA.id)
                await set_watched(bot.services.core, ada, InChannel(channel="C0GENERAL"), watched=True)
            if sample:
                typer.echo("Ada, Ben and Chitra are working through their Tuesday…")
                await SampleTeam(bot.services, sandbox.clock).work_until_midweek()
            secret = await _new_token(bot.services, ADA.id)
            afterwards = "the next sample starts afresh" if sample else "--reset empties it"
            typer.echo(f"Cellbot's sandbox is at {sandbox.url}  (Ctrl-C stops it; {afterwards})")
            typer.echo(
                "To ask Ada from a script, paste this into a terminal (at night, move the clock first):\n"
                f"  CELLBOT_AGENT_URL={bot.agents_url} CELLBOT_AGENT_TOKEN={secret} "
                'cellbot ask "Deploy 1.4?" --stakes public'
            )
            yield
    finally:
        await sandbox.stop()


def _port_after(port: int) -> int:
    """The next port if it is free, so that the agents' address outlasts a restart. Else any."""
    with suppress(OSError, OverflowError), socket.create_server(("127.0.0.1", port and port + 1)):
        return port and port + 1
    return 0


async def _new_token(services: "Services", user_id: str) -> str:
    """The last run's token stays, for a script that is still waiting. Older ones go."""
    from cells.actions.agents import tokens
    from cells.actions.inputs import Nothing

    core, actor = services.core, await services.directory.actor(user_id)
    held = (await tokens.list_tokens(core, actor, Nothing())).tokens
    earlier = [token for token in held if token.name in TOKEN_NAMES]
    for token in earlier[:-1]:
        await tokens.revoke_token(core, actor, tokens.OneToken(id=token.id))
    name = next(name for name in TOKEN_NAMES if not earlier or name != earlier[-1].name)
    return (await tokens.issue_token(core, actor, tokens.NewToken(name=name))).secret
