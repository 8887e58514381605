"""The tagger's time for a message, beside the bare encoder's: python -m tests.benchmarks.tagger FOLDER

FOLDER holds `outside-reminders.jsonl`.
"""

import sys
import time
from pathlib import Path
from statistics import median

import psutil

from cells.kit.embedded.encoder import Encoder
from cells.kit.embedded.files import find_files
from cells.kit.embedded.tagger import Tagger
from training.tagger.sources import rows


def measure(folder: Path) -> None:
    texts = [row["text"] for row in rows(folder, "reminders")][:500]
    encoder = Encoder(find_files(None))
    before = psutil.Process().memory_info().rss
    readers = {"bare encoder": encoder, "tagger": Tagger()}
    seconds = {name: [] for name in readers}
    for text in texts:
        for name, reader in readers.items():
            start = time.process_time()
            reader.read(text)
            seconds[name].append(time.process_time() - start)
    for name, each in seconds.items():
        print(f"{name}: {median(each) * 1000:.2f} ms of processor time at the median")
    print(f"The tagger adds {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB")


if __name__ == "__main__":
    measure(Path(sys.argv[1]))
