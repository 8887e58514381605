"""The CPU that a streamed answer costs, and another person's wait beside a stream that never ends."""

import asyncio
import time
from pathlib import Path
from statistics import median

from pydantic_ai.direct import model_request_stream
from pydantic_ai.messages import ModelRequest

from cells.kit.chat_models import ChatModels
from cells.kit.chat_models.settings import ModelSettings
from tests.benchmarks.figures import show
from tests.support.company import company
from tests.support.model_server import ModelServer, Reply

SIZES = (4000, 16_000, 48_000)
CHUNK = 4
SHORT_ANSWER_SECONDS = 0.2
ROUNDS = 5
STREAMS = 2
PARAGRAPH = "We should wait until Monday, because the queue is long and `nobody` is on call.\n\n"


def respond(request):
    asked = request.text.split()[-1]
    if asked == "short":
        return Reply("Monday.", delay=SHORT_ANSWER_SECONDS)
    if asked == "endless":
        return Reply(PARAGRAPH, chunk_size=CHUNK, endless=True)
    return Reply((PARAGRAPH * 1000)[: int(asked)], chunk_size=CHUNK)


def cpu_seconds(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


async def library_alone(settings, size):
    """On a thread of its own, so that the server's work is not counted."""

    async def read():
        models = ChatModels(ModelSettings(**settings))
        chat, started = await models.open(), time.thread_time()
        async with model_request_stream(chat.model, [ModelRequest.user_text_prompt(str(size))]) as stream:
            async for _ in stream:
                pass
        await models.aclose()
        return time.thread_time() - started

    return await asyncio.to_thread(asyncio.run, read())


async def measure():
    async with ModelServer(respond) as server, company() as firm:
        settings = {"model": "alpha/a", "providers": {"alpha": server.provider()}}
        ada, ben = firm.hire(2)
        bot = await firm.start_bot(**settings, effortless={"enabled": False})

        async def bens_wait():
            started = time.perf_counter()
            await ben.ask("short", containing="takes no effort")
            return time.perf_counter() - started

        await bens_wait()
        await library_alone(settings, CHUNK)
        rates = []
        for size in SIZES:
            before = cpu_seconds(bot.process)
            await ada.ask(str(size), containing="takes no effort", timeout=120)
            spent, bare = cpu_seconds(bot.process) - before, await library_alone(settings, size)
            show(f"{size:,} characters; the model library alone", f"{spent:.2f} s; {bare:.2f} s")
            rates.append(spent / size)
        growth = rates[-1] / rates[0]
        show("CPU a character, longest to shortest", f"{growth:.2f}", "within 1.5 times", growth <= 1.5)

        alone, beside = [], []
        for _ in range(STREAMS):
            alone += [await bens_wait() for _ in range(ROUNDS)]
            asked = len(server.requests)
            stream = asyncio.create_task(ada.ask("endless", containing="takes no effort", timeout=300))
            await server.wait_for_requests(asked + 1)
            while not stream.done():
                beside.append(await bens_wait())
            await stream
    usual, wait = median(alone), median(beside)
    show("a short answer, alone", f"{usual:.2f} s, worst {max(alone):.2f}")
    what = f"beside endless streams, start to end, {len(beside)} times"
    show(what, f"{wait:.2f} s, worst {max(beside):.2f}", "within 2 times", wait <= 2 * usual)
