"""Which cards would be settled if marked low, beside the check for weighty words alone.

    python -m tests.benchmarks.stakes [CARDS.txt]

Cards stand under `[weighty]` or `[harmless]`, one a line, with any options after bars.
"""

import sys
import time
from pathlib import Path

from cells.hyperactive.stakes.harmless import is_harmless
from cells.hyperactive.stakes.levels import Stakes, checked_stakes

HELD_OUT = Path(__file__).with_name("data") / "cards.txt"


def read_cards(path):
    """The weighty cards and the harmless ones, each a question followed by its options."""
    halves = path.read_text(encoding="utf-8").partition("[weighty]")[2].split("[harmless]")
    return [[line.split(" | ") for line in half.strip().splitlines()] for half in halves]


def has_no_weighty_word(card):
    return checked_stakes("\n".join(card), Stakes.LOW) is Stakes.LOW


def settles(card):
    return has_no_weighty_word(card) and is_harmless(card[0], card[1:] or ["Yes", "No"])


def main(path):
    weighty, harmless = read_cards(path)
    for name, check in (("weighty words alone", has_no_weighty_word), ("cellbot", settles)):
        started = time.perf_counter()
        wrong, right = sum(map(check, weighty)), sum(map(check, harmless))
        each = (time.perf_counter() - started) / len(weighty + harmless)
        print(
            f"{name:<20} settles {wrong} of {len(weighty)} weighty cards and "
            f"{right} of {len(harmless)} harmless ones; {each * 1000:.2f} ms a card"
        )
    for card in filter(settles, weighty):
        print("  settled, though weighty:", " | ".join(card))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else HELD_OUT)
