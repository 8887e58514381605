"""`cellbot probe intent`: what the bot would take a message to want, with no chat model."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial

from bot.cli.probe_cases import Case, Probe, required_text
from bot.cli.probe_when import read_now, read_zone
from bot.settings import Settings
from cells.hyperactive.language.clauses import LIKELY
from cells.hyperactive.language.reading import read_clauses
from cells.hyperactive.language.stated import StatedItem, item_of
from cells.hyperactive.noticing import notice
from cells.hyperactive.when import WhenReader
from cells.hyperactive.when.weekly_hours import read_days
from cells.kit.embedded import Embedded
from cells.kit.errors import Refusal
from cells.kit.judges.judge import MAX_TASK

_ACTIONS = {
    "file": "promise promise_stated goal followup decide request wait ask remind talking_point poll checkin",
    "list": "list search show between decisions due review why meeting channel blockers unanswered",
    "done": "done",
    "move": "reschedule snooze skip edit move decision note star unstar hand_over checkin_change",
    "drop": "drop stop",
    "undo": "undo",
    "away": "away pause resume cancel_away",
    "settings": "settings mute unmute",
    "help": "help greeting",
}
INTENTS = {action: intent for intent, actions in _ACTIONS.items() for action in actions.split()}
"""Any other action is "chat"."""


@asynccontextmanager
async def intent_probe(settings: Settings) -> AsyncIterator[Probe]:
    """`"sure": false` marks a reading that the bot would only offer."""
    work_days = read_days(settings.hyperactive.work_days)
    with closing(Embedded(settings.embedded)) as embedded:

        async def probe(case: Case) -> Case:
            text = required_text(case, MAX_TASK)
            reader = WhenReader(read_now(case.get("now")), read_zone(case.get("tz")), work_days)
            if case.get("where") == "channel":
                await embedded.load()
                if not embedded.ready:
                    raise Refusal(f"Nothing is noticed in a channel without the model. {embedded.status}")
                found = await embedded.rate_statements(partial(notice, text, reader))
                offered = [_shown(found, reader)] if found else []
                return {"intent": "file" if found else "none", "items": offered}
            if case.get("where") not in (None, "dm"):
                raise Refusal("“where” must be “dm” or “channel”.")
            return await asyncio.to_thread(read_intent, text, reader)

        yield probe


def read_intent(text: str, reader: WhenReader) -> Case:
    read = read_clauses(text, reader)
    if not read.clauses:
        raise Refusal("The model that reads sentences could not load. Install Cellbot again.")
    clauses = [each for each in read.clauses if each.action not in ("greeting", "thanks")] or [*read.clauses]
    action = clauses[0].action if clauses[0].chance >= LIKELY and not read.is_too_long else "chat"
    intent = INTENTS.get(action, "chat")
    filing = [each for each in clauses if intent == INTENTS.get(each.action) == "file" and each.has("title")]
    return {
        "intent": intent,
        "action": action,
        "items": [_shown(item_of(clause), reader) for clause in filing],
        "sure": all(clause.is_sure for clause in clauses) and not read.is_too_long,
    }


def _shown(item: StatedItem, reader: WhenReader) -> dict[str, object]:
    at = item.when and item.when.at.astimezone(reader.zone).isoformat()
    repeat = item.when and item.when.repeat and item.when.repeat.describe()
    problem = {"problem": item.when_problem} if item.when_problem else {}
    return {"kind": item.kind.value, "text": item.text, "at": at, "repeat": repeat, **problem}
