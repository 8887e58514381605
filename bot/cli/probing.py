"""What `cellbot probe effort` and `cellbot probe route` share."""

from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, asynccontextmanager, closing
from os import environ

from bot.settings import Settings
from cells.kit.embedded import Embedded
from cells.kit.errors import Refusal, refuse_if_longer
from cells.kit.judges import Judges
from cells.kit.judges.judge import MAX_TASK


@asynccontextmanager
async def open_judges(settings: Settings) -> AsyncIterator[Judges]:
    with closing(Embedded(settings.embedded)) as embedded:
        async with aclosing(Judges(environ, embedded)) as judges:
            yield judges


def text_of(case: Mapping[str, object]) -> str:
    text = case.get("text")
    if not isinstance(text, str) or not text.strip():
        raise Refusal("“text” must be a string with something in it.")
    refuse_if_longer(text, MAX_TASK, "“text”")
    return text
