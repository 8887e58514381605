"""How often WHEN is read rightly, beside dateparser.

    python -m tests.benchmarks.when CASES.jsonl

A line holds `text`, `now`, `tz`, the right `at` (null where the bot must ask) and, for a repeat, `then`.
A file whose lines hold `any_of`, the right dates or local times, is scored as right, asked or wrong.
"""

import json
import sys
import time
from datetime import datetime
from importlib.util import find_spec
from pathlib import Path
from zoneinfo import ZoneInfo

from bot.cli.probe_when import probe_when


def with_dateparser(case):
    from dateparser import parse
    from dateparser.search import search_dates

    zone = ZoneInfo(case["tz"])
    settings = {
        "RELATIVE_BASE": datetime.fromisoformat(case["now"]).astimezone(zone).replace(tzinfo=None),
        "TIMEZONE": case["tz"],
        "RETURN_AS_TIMEZONE_AWARE": True,
        "PREFER_DATES_FROM": "future",
    }
    at = parse(case["text"], languages=["en"], settings=settings)
    if at is None and (found := search_dates(case["text"], languages=["en"], settings=settings)):
        at = found[0][1]
    return {"at": at and at.astimezone(zone).isoformat()}


def instants(line):
    return [text and datetime.fromisoformat(text) for text in (line["at"], *line.get("then", ()))]


def measure(name, read, cases):
    """Prints the reader's figures, and returns the cases that it got wrong."""
    read(cases[0])
    started = time.perf_counter()
    answers = [read(case) for case in cases]
    each = (time.perf_counter() - started) / len(cases)
    wrong = [pair for pair in zip(cases, answers, strict=True) if instants(pair[0]) != instants(pair[1])]
    guessed = sum(case["at"] is None for case, _ in wrong)
    must_ask = sum(case["at"] is None for case in cases)
    print(
        f"{name:<11} {1 - len(wrong) / len(cases):6.1%} of {len(cases)} right; "
        f"a time given in {guessed} of the {must_ask} where it should ask; {each * 1000:.2f} ms a case"
    )
    return wrong


def measure_any_of(name, read, cases):
    answers = [(read(case)["at"], tuple(case["any_of"])) for case in cases]
    right = sum(at.startswith(wanted) for at, wanted in answers if at)
    unread = sum(at is None for at, _ in answers)
    print(f"{name:<11} {right} of {len(cases)} right; {len(cases) - right - unread} wrong in silence")


def main(path):
    cases = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines() if line.strip()]
    if "any_of" in cases[0]:
        measure_any_of("cellbot", probe_when, cases)
        if find_spec("dateparser"):
            measure_any_of("dateparser", with_dateparser, cases)
        return
    wrong = measure("cellbot", probe_when, cases)
    if find_spec("dateparser"):
        measure("dateparser", with_dateparser, cases)
    for case, answer in wrong:
        print(f"  {case['text']!r}: expected {case['at']}, got {answer}")


if __name__ == "__main__":
    main(sys.argv[1])
