"""What the commands share: `help`, reporting a refusal, and waiting for the signal to stop."""

import asyncio
import gc
import signal
import sys
from contextlib import AbstractAsyncContextManager, closing
from typing import TYPE_CHECKING, Any

import typer
from typer.core import TyperGroup

from cells.kit.errors import Refusal

if TYPE_CHECKING:
    from bot.settings import Settings
    from storage.database import Database

YOUNG_OBJECTS = 5000
THREAD_TURN_SECONDS = 0.002


class CellbotGroup(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Reads `help storm` and `storm help` as `storm --help`, so that no panel is paid for.

        `ask help` is a question: the help exits with 0, which a script would take for a Yes.
        """
        names = [word for word in args if word.lower() != "help"]
        if len(names) < len(args) and args[0] != "ask" and self._is_command(names):
            args = [*names, "--help"]
        return super().parse_args(ctx, args)

    def _is_command(self, names: list[str]) -> bool:
        command: object = self
        for name in names:
            command = command.commands.get(name) if isinstance(command, TyperGroup) else None
        return command is not None

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            typer.secho(str(refusal), err=True, fg=typer.colors.RED)
            raise typer.Exit(1) from None


def settings_and_logging(**overrides: object) -> "Settings":
    from bot.load_settings import load_settings
    from bot.logs import start_logging

    settings = load_settings(**overrides)
    key_variables = [table.api_key_env for table in settings.providers.values() if table.api_key_env]
    start_logging(settings.log_level, settings.log_format, key_variables)
    return settings


def existing_database(settings: "Settings") -> "closing[Database]":
    from bot.open_database import open_database

    return closing(asyncio.run(open_database(settings.database_url, must_exist=True)))


def keep_collections_short() -> None:
    """Sets imported libraries aside, also those that load later. Walking them would stall every thread."""
    imported = len(sys.modules)

    def freeze_imports(phase: str, _details: object) -> None:
        nonlocal imported
        if phase == "stop" and len(sys.modules) > imported:
            imported = len(sys.modules)
            gc.freeze()

    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)
    gc.callbacks.append(freeze_imports)


def serve_until_stopped(service: AbstractAsyncContextManager[object]) -> None:
    """Stays inside `service` until SIGTERM or Ctrl-C. A second signal ends the process at once."""

    async def serve() -> None:
        loop, stopping = asyncio.get_running_loop(), asyncio.Event()

        def stop(number: int, _frame: object) -> None:
            signal.signal(number, signal.SIG_DFL)
            loop.call_soon_threadsafe(stopping.set)

        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, stop)
        async with service:
            keep_collections_short()
            # After each system call the loop waits for a database thread's turn to end: by default, 5 ms.
            sys.setswitchinterval(THREAD_TURN_SECONDS)
            await stopping.wait()

    asyncio.run(serve())
