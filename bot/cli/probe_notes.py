"""`cellbot probe notes`: the actions and decisions that the bot would find in notes."""

import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.cli.probe_cases import Case, Probe, required_text
from bot.cli.probe_judges import open_core
from bot.cli.probe_when import read_now, read_zone
from bot.settings import Settings
from cells.actions.notes.model_reading import read_with_model
from cells.hyperactive.notes.finding.finder import find_in
from cells.hyperactive.notes.finding.found import Found
from cells.hyperactive.notes.finding.statements import Mark
from cells.hyperactive.notes.proposing import deadline_of
from cells.hyperactive.notes.source import MAX_NOTES, Part, Source
from cells.hyperactive.when import WhenReader
from cells.hyperactive.when.weekly_hours import read_days
from cells.kit.errors import Refusal


@asynccontextmanager
async def notes_probe(settings: Settings) -> AsyncIterator[Probe]:
    """`owner` and `due` are the notes' own words. `at` is how `due` was read."""
    work_days = read_days(settings.hyperactive.work_days)
    async with open_core(settings) as core:

        async def find(text: str) -> list[Found]:
            try:
                return await read_with_model(core, text) if settings.model else find_in(text)
            except Refusal as refusal:
                print(f"Read without the chat model. {refusal}", file=sys.stderr)
                return find_in(text)

        async def probe(case: Case) -> Case:
            source = Source([Part(required_text(case, MAX_NOTES))])
            reader = WhenReader(read_now(case.get("now")), read_zone(case.get("tz")), work_days)
            found = await find(source.text)
            return {
                f"{kind}s": [_shown(each, source, reader) for each in found if each.kind is kind]
                for kind in (Mark.ACTION, Mark.DECISION)
            }

        yield probe


def _shown(found: Found, source: Source, reader: WhenReader) -> Case:
    deadline = deadline_of(found, source, reader)
    shown: dict[str, object] = {"quote": source.text[found.start : found.end], "text": deadline.title}
    at = deadline.when and deadline.when.at.astimezone(reader.zone).isoformat()
    action = {"owner": found.owner or None, "due": deadline.words or None, "at": at}
    return shown | action if found.kind is Mark.ACTION else shown
