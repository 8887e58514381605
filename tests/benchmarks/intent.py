"""How often a direct message is understood, beside the rules alone.

    python -m tests.benchmarks.intent FOLDER

FOLDER holds `outside-intents.jsonl`: rows of CLINC150, each with `text` and `any_of`, the right intents.
Each row is judged by weights that were fitted without it, so this takes a few minutes.
"""

import asyncio
import sys
import time
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import numpy as np

from cells.hyperactive.language import (
    Away,
    Back,
    Drop,
    Finish,
    HoursChange,
    Intent,
    Move,
    NewItems,
    Query,
    pick_item,
    understand,
)
from cells.hyperactive.language.plain_words import propose
from cells.hyperactive.language.reading import interpret
from cells.hyperactive.when import WhenReader
from cells.kit.embedded import Embedded, EmbeddedSettings
from cells.kit.embedded.encoder import Encoder
from cells.kit.embedded.files import find_files
from cells.kit.embedded.intent import IntentRater, intent_features
from tests.benchmarks.figures import percentile, show
from training.intent import examples, fit_folds, outside_rows
from training.regression import FOLDS

ZONE = ZoneInfo("America/New_York")
READER = WhenReader(datetime(2027, 1, 13, 10, 30, tzinfo=ZONE), ZONE, frozenset(range(5)))
TITLES = {
    1: "Send Dana the Q3 budget",
    2: "Call the recruiter",
    3: "Review the auth RFC",
    4: "Submit expenses",
    5: "Dentist",
    6: "Book flights to Denver",
    7: "Finish the board deck",
    8: "Write perf reviews",
    9: "Renew the SSL certificate",
    10: "Send Marco the launch slides",
    11: "Plan the offsite agenda",
}


def clock(instant):
    return f"{instant.astimezone(ZONE):%a %d %H:%M}" if instant else "?"


async def meant(target, embedded):
    picks = [await pick_item(words, TITLES, embedded) for words in target.words]
    picked = [pick.keys[0] if len(pick.keys) == 1 else "?" for pick in picks]
    return [*target.ids, *picked, target.scope, None if target.position is None else f"[{target.position}]"]


async def summary(read, embedded):
    """The intent, and then the items, titles and times, in a line."""
    match wish := read.wish:
        case NewItems(items):
            parts = [
                "; ".join(item.text + (f" @{clock(item.when.at)}" if item.when else "") for item in items)
            ]
        case Query(subject, days, person, words):
            parts = [subject, days and f"{days.first.day}-{days.last.day}", person, words]
        case Finish(target) | Drop(target):
            parts = await meant(target, embedded)
        case Move(target, _, when, by):
            parts = [*await meant(target, embedded), when and f"@{clock(when.at)}", by and f"{by.days:+}d"]
        case Away(starts, ends):
            parts = [clock(starts), "-", clock(ends)]
        case Back():
            parts = ["back"]
        case HoursChange():
            parts = vars(wish).values()
        case _:
            parts = []
    return " ".join(map(str, [read.intent, *filter(None, parts)]))


def measure_outside(folder):
    encoder = Encoder(find_files(None))
    rows = list(examples(folder))
    heads, _ = fit_folds(np.stack([intent_features(encoder, row.text) for row in rows]), rows)
    cases = [
        (
            right,
            interpret(text, READER, IntentRater(encoder, heads[number % FOLDS]).rate(text)).intent,
            Intent.FILE if propose(text, READER.now, ZONE) else Intent.CHAT,
        )
        for number, (text, right) in enumerate(outside_rows(folder))
    ]
    for title, kinds, target in (
        ("reminders and lists, understood", {Intent.FILE, Intent.LIST}, 0.95),
        ("plain chat, left alone", {Intent.CHAT}, 0.97),
        ("asking what it can do", {Intent.HELP}, None),
    ):
        among = [case for case in cases if kinds & set(case[0])]
        share, by_rules = (np.mean([case[column] in case[0] for case in among]) for column in (1, 2))
        show(f"CLINC150: {title}", f"{share:.1%} of {len(among)}", target, target and share >= target)
        show("  the sentence rules alone", f"{by_rules:.1%}")


async def measure_sloppy():
    lines = Path(__file__).with_name("data").joinpath("direct_messages.txt").read_text(encoding="utf-8")
    cases = [line.split(" => ") for line in lines.splitlines() if not line.startswith("#")]
    loaded = Embedded(EmbeddedSettings())
    await loaded.load()
    for title, embedded in (("Our own sloppy messages, wholly right", loaded), ("  with no encoder", None)):
        wrong, seconds, offered = [], [], 0
        for text, right in cases:
            started = time.perf_counter()
            read = await understand(text, READER, embedded)
            seconds.append(time.perf_counter() - started)
            offered += not read.sure and read.intent is not Intent.CHAT
            if (got := await summary(read, embedded)) != right:
                wrong.append(
                    f"    {text!r}: expected {right!r}, got {got!r}{'' if read.sure else ', unsure'}"
                )
        show(title, f"{1 - len(wrong) / len(cases):.1%} of {len(cases)}")
        if embedded:
            show("  only offered as the likeliest reading", str(offered))
            show("  median time", f"{percentile(seconds, 0.5) * 1000:.0f} ms")
            print(*wrong, sep="\n")
    loaded.close()


if __name__ == "__main__":
    asyncio.run(measure_sloppy())
    measure_outside(Path(sys.argv[1]))
