"""The long form of the random walk: python -m tests.walk [--seed N] [--walks N] [--steps N]"""

import argparse
import asyncio
import os
import re

from tests.support.databases import POSTGRES
from tests.walk.walk import start_walk


async def walk_once(seed, given):
    """Whether it found nothing."""
    async with start_walk(seed, postgres=POSTGRES, has_encoder=not given.no_encoder) as walk:
        while len(walk.trace) < given.steps and (given.keep_going or not walk.faults):
            await walk.step()
    if given.trace:
        print(*walk.trace, sep="\n")
    if given.keep_going:
        for step, fault in walk.faults:
            print(f"{walk.trace[step - 1]}\n      {fault}")
    elif walk.faults:
        print(walk.report())
    if walk.faults:
        flags = (
            f"--seed {seed} --walks 1 --steps {walk.faults[0][0] + 1} --trace"
            + " --no-encoder" * given.no_encoder
        )
        print(f"To walk it again: python -m tests.walk {flags}")
    print(
        f"Seed {seed}: {len(walk.trace)} steps, {len(walk.acts.tapped)} kinds of control tapped, "
        f"{walk.stated_times.kept} stated times kept, {len(walk.faults)} faults",
        flush=True,
    )
    return not walk.faults


def main():
    parser = argparse.ArgumentParser(description="It uses PostgreSQL if TEST_POSTGRES_URL names a server.")
    parser.add_argument("--seed", type=int, default=1, help="of the first walk; an even one has a chat model")
    parser.add_argument("--walks", type=int, default=4)
    parser.add_argument("--steps", type=int, default=600, help="in each walk")
    parser.add_argument(
        "--no-encoder", action="store_true", help="walk without the embedded model, as CI does"
    )
    parser.add_argument("--trace", action="store_true", help="print every step")
    parser.add_argument("--keep-going", action="store_true", help="list every fault, not only the first")
    given = parser.parse_args()
    for name in list(os.environ):  # With a developer's keys, the bot would call real judges.
        if re.search("^(CELLBOT|SLACK|TYPESAFE|EFFORTLESS|CLOUDFLARE)_|_API_KEY$|_BASE_URL$", name):
            del os.environ[name]
    clean = [asyncio.run(walk_once(seed, given)) for seed in range(given.seed, given.seed + given.walks)]
    raise SystemExit(not all(clean))


if __name__ == "__main__":
    main()
