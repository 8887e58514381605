"""Panels in the terminal, with default settings, against a server that takes 2 s a call.

Run: python -m tests.benchmarks.panel
The floor is the 4 s of two stages. The baseline makes the same calls with bare aiohttp.
"""

import asyncio
import json
import os
import statistics
import tempfile
import time
from asyncio.subprocess import DEVNULL, PIPE

import aiohttp

from tests.support.bot import CELLBOT
from tests.support.model_server import ModelServer
from tests.support.panel_models import PanelModels

CALL_SECONDS = 2
ROUNDS = 3
REPORT = "We should wait until Monday, because the queue is long and nobody is on call. " * 25


async def run_command(models, folder, seats, slots):
    """Seconds from the first request to the exit, by the panel's own count, and for the whole command."""
    settings = models.settings() | {"database_url": f"sqlite:///{folder}/bench.db"}
    variables = {
        f"CELLBOT_{k.upper()}": v if isinstance(v, str) else json.dumps(v) for k, v in settings.items()
    }
    flags = [*(f"--seat=seat{n}" for n in range(seats)), *(f"--lineup=model-{n}" for n in range(slots))]
    models.server.requests.clear()
    start = time.monotonic()
    process = await asyncio.create_subprocess_exec(
        CELLBOT,
        "storm",
        "Ship?",
        *flags,
        "--yes",
        "--json",
        env=os.environ | variables,
        cwd=folder,
        stdout=PIPE,
        stderr=DEVNULL,
    )
    result = json.loads((await process.communicate())[0])
    end = time.monotonic()
    assert len(result["panel"]["seat_reports"]) == seats * slots
    return result["usage"]["seconds"], end - models.server.requests[0].at, end - start


async def replay_bare(server):
    *reports, verdict = [request.body for request in server.requests]
    start = time.monotonic()
    async with aiohttp.ClientSession() as session:

        async def post(body):
            async with session.post(f"{server.url}/chat/completions", json=body) as response:
                await response.read()

        await asyncio.gather(*map(post, reports))
        await post(verdict)
    return time.monotonic() - start


async def main():
    print(f"Median seconds of {ROUNDS} rounds, and times the floor of {2 * CALL_SECONDS} s")
    print(f"{'panel':8}{'the panel':>16}{'1st call to exit':>18}{'whole command':>16}{'bare aiohttp':>16}")
    async with ModelServer() as server:
        models = PanelModels(server)
        models.delay, models.report = CALL_SECONDS, REPORT
        for seats, slots in ((3, 2), (12, 4)):
            with tempfile.TemporaryDirectory() as folder:
                rounds = [
                    (*await run_command(models, folder, seats, slots), await replay_bare(server))
                    for _ in range(ROUNDS)
                ]
            medians = map(statistics.median, zip(*rounds, strict=True))
            own, to_exit, whole, bare = (f"{each:.2f} ({each / 2 / CALL_SECONDS:.2f}x)" for each in medians)
            print(f"{f'{seats}x{slots}':8}{own:>16}{to_exit:>18}{whole:>16}{bare:>16}")


if __name__ == "__main__":
    asyncio.run(main())
