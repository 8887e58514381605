"""How often a direct message is understood, and what reading one costs beside the bare encoder.

    python -m tests.benchmarks.intent FOLDER

FOLDER holds `outside-intents.jsonl`: rows of CLINC150, each with `text` and `any_of`, the right intents.
Only those that the tagger was not fitted to are read.
"""

import asyncio
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.probe_intent import read_intent
from cells.hyperactive.language.reading import read_clauses
from cells.hyperactive.when import WhenReader
from cells.kit.embedded.encoder import Encoder
from cells.kit.embedded.files import find_files
from storage.database import Database
from storage.migrate import migrate
from tests.benchmarks.figures import percentile, show
from tests.support.reader import WEDNESDAY, ZONE, writing
from tests.support.readings import file_titles, summary
from training.tagger import sources

READER = WhenReader(WEDNESDAY, ZONE, frozenset(range(5)))


def measure_outside(rows):
    cases = [(row["any_of"], read_intent(row["text"], READER)["intent"]) for row in rows]
    for title, kinds, target in (
        ("reminders and lists, understood", {"file", "list"}, 0.95),
        ("plain chat, left alone", {"chat"}, 0.97),
        ("asking what it can do", {"help"}, None),
    ):
        marks = [got in right for right, got in cases if kinds & set(right)]
        share = sum(marks) / len(marks)
        show(f"CLINC150: {title}", f"{share:.1%} of {len(marks)}", target, target and share >= target)


def measure_time(texts):
    encoder, seconds = Encoder(find_files(None)), {"bare": [], "whole": []}
    for text in texts:
        for name, work in (("bare", encoder.read), ("whole", lambda text: read_clauses(text, READER))):
            started = time.process_time()
            work(text)
            seconds[name].append(time.process_time() - started)
    bare, whole = (percentile(each, 0.5) for each in seconds.values())
    show("The bare encoder, median", f"{bare * 1000:.1f} ms")
    show("Reading a message, median", f"{whole * 1000:.1f} ms", "twice the encoder", whole <= 2 * bare)


async def measure_sloppy():
    lines = Path(__file__).with_name("data").joinpath("direct_messages.txt").read_text(encoding="utf-8")
    cases = [line.split(" => ") for line in lines.splitlines() if not line.startswith("#")]
    with TemporaryDirectory() as folder, closing(Database(f"sqlite:///{folder}/bot.db")) as database:
        migrate(database.engine)
        async with writing(database) as ada:
            file_titles(ada)
            read = [(text, right, await summary(ada, text)) for text, right in cases]
    wrong = [f"    {text!r}: expected {right!r}, got {got!r}" for text, right, got in read if got != right]
    show("Our own sloppy messages, wholly right", f"{1 - len(wrong) / len(cases):.1%} of {len(cases)}")
    print(*wrong, sep="\n")


if __name__ == "__main__":
    outside = [row for row in sources.rows(Path(sys.argv[1]), "intents") if sources.is_measured(row)]
    asyncio.run(measure_sloppy())
    measure_outside(outside)
    measure_time([row["text"] for row in outside])
