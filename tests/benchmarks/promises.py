"""How many dated promises in other people's messages are noticed, beside the tagger that reads a DM.

    python -m tests.benchmarks.promises FOLDER

FOLDER holds `outside-promises.jsonl`. Each fifth of its rows is judged by a head fitted without them.
"""

import sys
import time
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from zoneinfo import ZoneInfo

from cells.hyperactive.language.stated import stated_in
from cells.hyperactive.noticing import notice
from cells.hyperactive.when import WhenReader
from cells.kit.embedded.encoder import Encoder
from cells.kit.embedded.files import find_files
from cells.kit.embedded.statements import Statement, StatementRater
from tests.benchmarks.figures import show
from training.regression import FOLDS
from training.statements import Fitter, outside_rows

READER = WhenReader(datetime(2026, 3, 4, 15, tzinfo=UTC), ZoneInfo("America/New_York"), frozenset(range(5)))


def held_out(encoder, rows):
    fitter = Fitter(encoder)

    def rate(head, clause):
        return dict(zip(Statement, head.probabilities(fitter.features(clause)), strict=True))

    for fold in range(FOLDS):
        head = fitter.fit([row for number, row in enumerate(rows) if number % FOLDS != fold])
        for row in rows[fold::FOLDS]:
            yield row["label"], notice(row["text"], READER, partial(rate, head))


def report(name, verdicts):
    timed = [bool(found and found.when) for label, found in verdicts if label == "timed"]
    none = [bool(found) for label, found in verdicts if label == "none"]
    noticed, offered = sum(timed) / len(timed), sum(none) / len(none)
    print(name)
    show("dated promises noticed", f"{sum(timed)} of {len(timed)}, {noticed:.0%}", "80%", noticed >= 0.8)
    show("offers on `none` rows", f"{sum(none)} of {len(none)}, {offered:.1%}", "at most 1%", offered <= 0.01)


def main(folder):
    rows, encoder = outside_rows(Path(folder)), Encoder(find_files(None))
    report("tagger", [(row["label"], stated_in(row["text"], READER)) for row in rows])
    report("encoder", list(held_out(encoder, rows)))
    rate, started = StatementRater(encoder).rate, time.process_time()
    for row in rows:
        notice(row["text"], READER, rate)
    show("processor time a message", f"{(time.process_time() - started) / len(rows) * 1000:.1f} ms")


if __name__ == "__main__":
    main(sys.argv[1])
