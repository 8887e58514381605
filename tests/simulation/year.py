"""The whole year: `python -m tests.simulation.year [--days N] [--seed N]`."""

import argparse
import sys
from collections import Counter
from tempfile import TemporaryDirectory

from tests.simulation.channel_check_ins import CheckIns
from tests.simulation.checks import CHECKS, dms_by_quarter, waits
from tests.simulation.world import World


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        record = World(f"sqlite:///{folder}/year.db", arguments.days, arguments.seed, filings_a_day=1).run()
        check_ins = CheckIns(f"sqlite:///{folder}/check-ins.db", arguments.seed).run(arguments.days)

    rules = Counter(str(mention.rule) for dm in record.dms for mention in dm.mentions)
    print(
        f"{len(record.filed)} items, {len(record.dms)} DMs,",
        f"{record.taps} taps, {len(record.downtimes)} restarts",
    )
    print(f"{len(record.settled)} cards settled; mentions: {dict(rules.most_common())}")
    print(f"{len(record.logs.seen)} posts, edits and exports of shared decisions")
    print("longest wait, pauses and downtime included:", max(wait for _, _, wait in waits(record) if wait))
    for person in record.residents:
        print(
            f"  {person.name:10} taps {person.responds:4.0%}  DMs a quarter {dms_by_quarter(record, person)}"
        )
    breaches = {check.__name__: list(check(record)) for check in CHECKS}
    print(f"channel check-ins: {len(check_ins.asks)} questions, {len(check_ins.ticked)} ticked items")
    breaches["channel_check_ins"] = list(check_ins.breaches())
    for name, found in breaches.items():
        print(f"{name}: {len(found)} breaches", *found[:3], sep="\n    ")
    return any(breaches.values())


if __name__ == "__main__":
    sys.exit(main())
