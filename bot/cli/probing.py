"""What `cellbot probe effort` and `cellbot probe route` share."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing, asynccontextmanager, closing
from typing import TypeAlias

from bot.settings import Settings
from cells.actions.core import Core
from cells.kit.errors import Refusal, refuse_if_longer
from cells.kit.judges.judge import MAX_TASK
from storage.database import Database

Probe: TypeAlias = Callable[[Mapping[str, object]], Awaitable[Mapping[str, object]]]


@asynccontextmanager
async def open_core(settings: Settings) -> AsyncIterator[Core]:
    """A probe stores nothing, so its database is never opened."""
    with closing(Database("sqlite:///unopened.db")) as unused:
        async with aclosing(Core(settings, unused, is_metered=False)) as core:
            yield core


def required_case_text(case: Mapping[str, object]) -> str:
    text = case.get("text")
    if not isinstance(text, str) or not text.strip():
        raise Refusal("“text” must be a string with something in it.")
    refuse_if_longer(text, MAX_TASK, "“text”")
    return text
