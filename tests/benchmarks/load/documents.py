"""The memory of a panel on large files, beside that of one on a single line."""

import asyncio
import json
import os
import random
import tempfile
import time
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from subprocess import DEVNULL

import psutil

from tests.benchmarks.figures import show
from tests.support.bot import CELLBOT
from tests.support.documents import workbook
from tests.support.model_server import ModelServer
from tests.support.panel_models import PanelModels

LIMIT_MB = 600


def prose(megabytes, seed):
    """Made-up words, as unevenly common as real ones. One emoji makes Python's strings their largest."""
    rng = random.Random(seed)
    words = ["".join(rng.choices("etaoinshrdlucmfwyp", k=2 + n.bit_length() // 2)) for n in range(50_000)]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    drawn = rng.choices(words, cum_weights=weights, k=int(megabytes * 2**20 / 5))
    text = "🙂 " + ".\n\n".join(" ".join(drawn[at : at + 20]) for at in range(0, len(drawn), 20))
    return text.encode()[: int(megabytes * 2**20)]


def stray_cell(_, sheet):
    sheet.write_row(0, 0, ["Vendor", "Cost"])
    sheet.write("XFD1048576", "stray")


def table(megabytes):
    rows = (f"{n},Vendor {n % 977},{n * 37 % 9973}.50,2026-03-{n % 28 + 1:02}\n" for n in range(400_000))
    return "".join(rows).encode()[: int(megabytes * 2**20)]


def megabytes_held(process):
    total = 0
    with suppress(psutil.Error):
        for each in [process, *process.children()]:
            with suppress(psutil.Error):
                total += each.memory_info().rss
    return total / 2**20


async def run_panel(models, folder, files):
    """The peak of `cellbot storm` and its readers together, sampled every 20 ms, and its seconds."""
    sources = []
    for name, data in files:
        (folder / name).write_bytes(data)
        sources.append(f"--source={name}")
    settings = models.settings(source_seconds=300) | {"database_url": f"sqlite:///{folder}/bench.db"}
    variables = {
        f"CELLBOT_{k.upper()}": v if isinstance(v, str) else json.dumps(v) for k, v in settings.items()
    }
    command = [CELLBOT, "storm", "Which vendor?", "--seat=cost", "--seat=risk", "--json", *sources]
    with (folder / "result.json").open("w") as output:
        process = psutil.Popen(command, cwd=folder, env=os.environ | variables, stdout=output, stderr=DEVNULL)
    started, peak = time.perf_counter(), 0
    while process.poll() is None:
        peak = max(peak, megabytes_held(process))
        await asyncio.sleep(0.02)
    result = json.loads((folder / "result.json").read_text())
    assert len(result["sources"]) == len(sources), result["unread_sources"]
    return peak, time.perf_counter() - started


async def measure():
    cases = {
        "one line (baseline)": lambda: [("line.txt", b"The fee is 700 euros.")],
        "a workbook with a cell in its far corner": lambda: [("stray.xlsx", workbook(stray_cell))],
        "an 8.5 MB CSV": lambda: [("table.csv", table(8.5))],
        "twenty text files of 7 MB": lambda: ((f"{n}.txt", prose(7, n)) for n in range(20)),
        "twenty of 10 MB, which is the most": lambda: ((f"{n}.txt", prose(10, n)) for n in range(20)),
    }
    async with ModelServer() as server:
        models = PanelModels(server)
        models.report = 'It says "these words stand in no source" [1].'
        for name, files in cases.items():
            with tempfile.TemporaryDirectory() as folder:
                peak, seconds = await run_panel(models, Path(folder), files())
            show(name, f"{peak:.0f} MB, {seconds:.0f} s", f"under {LIMIT_MB} MB", peak < LIMIT_MB)
