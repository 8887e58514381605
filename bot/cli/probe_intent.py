"""`cellbot probe intent`: what the bot would take a message to want, with no chat model."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial

from bot.cli.probe_cases import Case, Probe, required_text
from bot.cli.probe_when import read_now, read_zone
from bot.settings import Settings
from cells.hyperactive.language import NewItems, understand
from cells.hyperactive.language.plain_words import StatedItem
from cells.hyperactive.noticing import notice
from cells.hyperactive.when import WhenReader
from cells.hyperactive.when.weekly_hours import read_days
from cells.kit.embedded import Embedded
from cells.kit.errors import Refusal
from cells.kit.judges.judge import MAX_TASK


@asynccontextmanager
async def intent_probe(settings: Settings) -> AsyncIterator[Probe]:
    """`"sure": false` marks a reading that the bot would only offer."""
    work_days = read_days(settings.hyperactive.work_days)
    with closing(Embedded(settings.embedded)) as embedded:
        await embedded.load()
        if not embedded.ready:
            print(f"{embedded.status} Only the rules are used.", file=sys.stderr)

        async def probe(case: Case) -> Case:
            text = required_text(case, MAX_TASK)
            reader = WhenReader(read_now(case.get("now")), read_zone(case.get("tz")), work_days)
            if case.get("where") == "channel":
                if not embedded.ready:
                    raise Refusal(f"Nothing is noticed in a channel without the model. {embedded.status}")
                found = await embedded.rate_statements(partial(notice, text, reader))
                offered = [_shown(found, reader)] if found else []
                return {"intent": "file" if found else "none", "items": offered}
            if case.get("where") not in (None, "dm"):
                raise Refusal("“where” must be “dm” or “channel”.")
            read = await understand(text, reader, embedded)
            items = read.wish.items if isinstance(read.wish, NewItems) else ()
            shown = [_shown(item, reader) for item in items if item.text]
            return {"intent": read.intent.value, "items": shown, "sure": read.sure}

        yield probe


def _shown(item: StatedItem, reader: WhenReader) -> dict[str, object]:
    at = item.when and item.when.at.astimezone(reader.zone).isoformat()
    problem = {"problem": item.when_problem} if item.when_problem else {}
    return {"kind": item.kind.value, "text": item.text, "at": at, **problem}
