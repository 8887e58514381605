"""Runs the load benchmarks, each beside its baseline: python -m tests.benchmarks [NAME...]"""

import argparse
import asyncio
from importlib import import_module

NAMES = (
    "acknowledgement",
    "idle",
    "idle_pulse",
    "morning",
    "overview",
    "long_commands",
    "memory",
    "documents",
    "watching",
    "streaming",
    "sharing",
    "mute",
    "forgetting",
    "channel_check_in",
    "agents",
    "decisions",
)

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument(
    "names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}; all if none is given"
)
for name in parser.parse_args().names or NAMES:
    if name not in NAMES:
        parser.error(f"there is no benchmark {name}")
    benchmark = import_module(f"tests.benchmarks.load.{name}")
    print(f"\n{name}: {benchmark.__doc__.splitlines()[0]}", flush=True)
    asyncio.run(benchmark.measure())
