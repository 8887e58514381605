"""Draws what a fit learns from, and what it is measured on."""

import json
from collections.abc import Collection, Iterator
from itertools import cycle, islice
from pathlib import Path
from random import Random
from typing import Any

from training.corpus import messages
from training.tagger import topv2
from training.tagger.example import Example, is_held_out
from training.tagger.noise import noisy
from training.tagger.wordings import ACTIONS, expanded, parsed, wordings

JOINED_SHARE, REMINDERS_SHARE, OTHERS_SHARE = 0.07, 0.22, 0.04
HELD_OUT_FILLINGS = 4
CATCH_UP = 4
"""Wordings that were held out come this much oftener than others in the last part of a fit."""
CHAT_CHARACTERS = 220
# What people put several of in one message, the commoner ones more than once.
_JOINED = (
    *("done", "reschedule", "drop", "promise", "promise_stated") * 4,
    *("request", "snooze", "note", "wait") * 2,
    *(
        "list",
        "away",
        "decide",
        "nudge",
        "star",
        "skip",
        "goal",
        "share",
        "hand_over",
        "edit",
        "ask",
        "resume",
    ),
)
_CHAT_FILES = ("effort-medium", "effort-high", "no-skill")
_CLINC = {"chat": "chat", "help": "help", "list": "list", "file": "promise"}


def rows(folder: Path, name: str) -> list[dict[str, Any]]:
    with (folder / f"outside-{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def is_measured(row: dict[str, Any]) -> bool:
    """Whether a row of CLINC150, or of the promises in channels, is kept out of the fit."""
    if "label" in row:
        return row["label"] != "none" or is_held_out(row["text"], 2)
    return len(row["any_of"]) > 1 or is_held_out(row["text"], 2)


def draw(
    folder: Path,
    count: int,
    chance: Random,
    *,
    with_held_out: bool = False,
    but: Collection[tuple[str, str]] = (),
) -> list[Example]:
    """`but` holds wordings to leave out, each with its action."""
    reminders = [each for each in _reminders(folder) if not is_held_out(each.text, 40)]
    examples = [
        *_some(reminders, round(count * REMINDERS_SHARE), chance),
        *(noisy(each, chance) for each in _some(list(_others(folder)), round(count * OTHERS_SHARE), chance)),
        *(noisy(_joined(chance), chance) for _ in range(round(count * JOINED_SHARE))),
    ]
    own = [(line, action) for action in ACTIONS for line in wordings(action, held_out=False)]
    if with_held_out:
        own += [(line, action) for action in ACTIONS for line in wordings(action, held_out=True)] * CATCH_UP
    own = [each for each in own if each not in but for _ in range(_weight(each[0]))]
    for line, action in _some(own, count - len(examples), chance):
        examples.append(noisy(parsed(expanded(line, chance), action), chance))
    return examples


def own_held_out() -> list[Example]:
    chance = Random(0)
    return [
        noisy(parsed(expanded(line, chance, held_out=True), action), chance)
        for action in ACTIONS
        for line in wordings(action, held_out=True)
        for _ in range(HELD_OUT_FILLINGS)
    ]


def reminders_held_out(folder: Path) -> list[Example]:
    return [each for each in _reminders(folder) if is_held_out(each.text, 40)]


def _weight(wording: str) -> int:
    """A wording with slots, choices or clauses stands for more messages than a fixed one."""
    return 1 + ("{" in wording) + min(wording.count("|") // 3, 4) + 6 * ("> " in wording)


def _reminders(folder: Path) -> list[Example]:
    return [each for row in rows(folder, "reminders-train") if (each := topv2.example_of(row))]


def _others(folder: Path) -> Iterator[Example]:
    """Messages that have an action, but no marked spans."""
    for row in rows(folder, "intents"):
        if not is_measured(row):
            yield Example.plain(row["text"], _CLINC[row["any_of"][0]])
    chat = [row["text"] for row in rows(folder, "promises") if not is_measured(row)]
    chat += [text for name in _CHAT_FILES for text in messages(name) if len(text.split()) > 4]
    yield from (Example.plain(text[:CHAT_CHARACTERS], "chat") for text in chat)
    yield from (Example.plain(text, "foreign") for text in messages("foreign"))


def _joined(chance: Random) -> Example:
    actions = chance.choices(_JOINED, k=chance.choice([2, 2, 2, 2, 3]))
    first, *others = (expanded(chance.choice(wordings(each, held_out=False)), chance) for each in actions)
    for action, marked in zip(actions[1:], others, strict=True):
        first += " " + expanded("{joint}", chance).replace("<>", f"<{action}>") + " " + marked
    return parsed(first, actions[0])


def _some(population: list[Any], count: int, chance: Random) -> list[Any]:
    """Each is drawn once before any is drawn again."""
    return list(islice(cycle(chance.sample(population, len(population))), count))
