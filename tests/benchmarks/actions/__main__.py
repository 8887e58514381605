"""Times every action of the catalogue through every entrance, and Home: python -m tests.benchmarks.actions

The figures are the bot's CPU time and SQL statements, from a request until the bot is quiet again. Each size
runs in a new process. "Cold" is a path's first call there, and "warm" the median of the next ones.
"""

import argparse
import pickle
from collections import defaultdict
from itertools import product
from multiprocessing import Manager
from pathlib import Path
from statistics import median

from cells.actions.catalogue import catalogue
from tests.benchmarks.actions.entrances import ENTRANCES
from tests.benchmarks.actions.measuring import HOME, find_paths, in_new_processes, time_paths

MOST_TIMES = 2


def options():
    parser = argparse.ArgumentParser(description=__doc__)
    names = [*catalogue(), HOME]
    parser.add_argument("--actions", nargs="+", choices=names, default=names, metavar="NAME")
    parser.add_argument("--entrances", nargs="+", choices=ENTRANCES, default=[*ENTRANCES])
    parser.add_argument("--items", nargs="+", type=int, default=[20, 2000], help="of the person who acts")
    parser.add_argument("--people", nargs="+", type=int, default=[20, 2000])
    parser.add_argument("--repeats", type=int, default=3, help="warm calls of each path")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sql", action="store_true", help="print each path's statements at the last size")
    parser.add_argument("--paths", type=Path, help="a file that keeps how to call each action, between runs")
    return parser.parse_args()


def warm(costs):
    return median(cost.seconds for cost in costs[1:])


def report(paths, sizes, costs_by_size, *, with_sql):
    rows = list(zip(paths, zip(*costs_by_size, strict=True), strict=True))
    whole = [(path, sized) for path, sized in rows if all(map(all, sized))]
    print(f"{'':<28}" + "".join(f"{f'{items:,} items, {people:,} people':>28}" for items, people in sizes))
    print(f"{'':<28}" + f"{'cold ms  warm ms   SQL':>28}" * len(sizes) + "  times")
    too_slow = []
    for path, sized in sorted(whole, key=lambda row: -max(map(warm, row[1]))):
        times = max(map(warm, sized)) / warm(sized[0])
        figures = (
            f"{c[0].seconds * 1000:13.0f}{warm(c) * 1000:9.1f}{len(c[-1].statements):6}" for c in sized
        )
        print(f"{path!s:<28}{''.join(figures)}{times:7.1f}  {path.way}")
        too_slow += [str(path)] * (times > MOST_TIMES)
        for statement in sized[-1][-1].statements if with_sql else ():
            print("     ", " ".join(statement.split()))
    print(
        f"\n{len(too_slow)} of {len(whole)} paths cost over {MOST_TIMES} times as much as at the first size."
    )
    print("; ".join(too_slow))
    return [path for path, sized in rows if not all(map(all, sized))]


def main():
    given = options()
    if given.paths and given.paths.exists():
        paths, missing = pickle.loads(given.paths.read_bytes())
    else:
        [(paths, missing)] = in_new_processes(find_paths, [(given.actions, given.entrances, given.seed)])
    if given.paths:
        given.paths.write_bytes(pickle.dumps((paths, missing)))
    paths = [p for p in paths if p.action in given.actions and p.entrance in (*given.entrances, "tab")]
    sizes = [(items, people) for people, items in product(given.people, given.items)]
    with Manager() as manager:
        same = given.seed, given.repeats, manager.Barrier(len(sizes))
        costs = in_new_processes(time_paths, [(paths, *size, *same) for size in sizes])
    for path in report(paths, sizes, costs, with_sql=given.sql):
        missing[path.action, path.entrance] = "it ran at first, but not every time"
    by_cause = defaultdict(list)
    for (name, entrance), cause in missing.items():
        by_cause[entrance, cause] += [name] * (name in given.actions)
    print("\nNot measured:")
    for (entrance, cause), names in sorted(by_cause.items()):
        if names:
            print(f"  {entrance}, {' '.join(names)}: {cause}")


if __name__ == "__main__":
    main()
