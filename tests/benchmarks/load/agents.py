"""Agents over MCP: a call, the start of `cellbot ask`, and 1,000 agents that wait."""

import asyncio
import statistics
import sys
import time
from contextlib import closing

import aiohttp
from sqlalchemy import event

from bot.app import running_bot
from bot.sandbox.wire import TEAM_ID
from cells.actions.agents import agent_cards, tokens
from cells.actions.core import Core
from cells.kit.actor import Actor
from tests.benchmarks.figures import percentile, show
from tests.support.agents import Agent, free_port
from tests.support.bot import credentials_of, exec_cellbot, settings_for_tests
from tests.support.company import ANY_HOUR, company
from tests.support.waiting import eventually

PEOPLE, CARDS_EACH = 50, 20
CALLS, COMMANDS, TAPS, STARTS = 200, 100, 10, 5
BARE_SERVER = """
import sys
from mcp.server import MCPServer

server = MCPServer("bare", log_level="ERROR")

@server.tool()
async def echo(text: str) -> str:
    return text

server.run("streamable-http", port=int(sys.argv[1]), stateless_http=True, json_response=True)
"""


async def timed(work):
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


def compare(what, seconds, baseline, times):
    figure = f"{seconds * 1000:.1f} ms, {seconds / baseline:.1f}x"
    show(what, figure, f"within {times} times", seconds <= times * baseline)


async def is_listening(port):
    try:
        _, writer = await asyncio.open_connection("127.0.0.1", port)
    except OSError:
        return False
    with closing(writer):
        return True


async def calls(agent):
    """The servers take turns, so that a busy machine slows them alike."""
    port = free_port()
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", BARE_SERVER, str(port))
    try:
        await eventually(lambda: is_listening(port), timeout=120)
        async with Agent(f"http://127.0.0.1:{port}/mcp", "none").client() as bare, agent.client() as ours:
            work = [
                (bare, "echo", {"text": "hi"}),
                (ours, "ha_show", {"item": "1"}),
                (ours, "ha_promise", {"text": "Send the deck"}),
            ]
            rounds = [[await timed(each.call_tool(*call)) for each, *call in work] for _ in range(CALLS)]
    finally:
        process.kill()
    baseline, reading, filing = map(statistics.median, zip(*rounds, strict=True))
    show("bare SDK server: a call, median", f"{baseline * 1000:.1f} ms")
    compare("ha_show", reading, baseline, 3)
    compare("ha_promise", filing, baseline, 3)


async def starts(agent):
    async def import_the_client():
        await (await asyncio.create_subprocess_exec(sys.executable, "-c", "from mcp import Client")).wait()

    async def ask():
        started, script = time.perf_counter(), await agent.script("Deploy?", start=exec_cellbot)
        assert b"Asked" in await script.stderr.readline()
        script.kill()
        return time.perf_counter() - started

    rounds = [(await timed(import_the_client()), await ask()) for _ in range(STARTS)]
    baseline, asking = map(statistics.median, zip(*rounds, strict=True))
    show("importing the SDK's client", f"{baseline * 1000:.0f} ms")
    compare("cellbot ask, until its card is filed", asking, baseline, 2)


async def wait_until_answered(http, agent, card):
    """Plain HTTP, since a thousand of the SDK's clients would take the cores from the bot."""
    call = {"name": "wait_for", "arguments": {"card": card, "seconds": 50}}
    body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}
    headers = agent.headers | {"Accept": "application/json, text/event-stream"}
    while True:
        async with http.post(agent.url, json=body, headers=headers) as reply:
            if (await reply.json())["result"]["structuredContent"]["status"] != "waiting":
                return


async def acknowledgements(users):
    seconds = []
    for n in range(COMMANDS):
        seconds.append(await timed(users[n % len(users)].command("/hyperactive why", wait=False)))
        await asyncio.sleep(0.02)
    return percentile(seconds, 0.99)


async def queries_a_second(database):
    queries = []

    def count(*_):
        queries.append(1)

    for engine in (database.engine, database.reading_engine):
        event.listen(engine, "before_cursor_execute", count)
    await asyncio.sleep(4)
    return len(queries) / 4


async def start_waiting(http, agents):
    waits = {}
    for agent in agents:
        for card in range(1, CARDS_EACH + 1):
            waits[agent.token, card] = asyncio.create_task(wait_until_answered(http, agent, card))
        await asyncio.sleep(0.1)
        async with http.get(agent.url, headers=agent.headers):  # So that agents come no faster than served.
            pass
    await asyncio.sleep(5)
    return waits


async def agent_with_cards(core, user, url, cards):
    secret = (await tokens.issue_token(core, Actor(TEAM_ID, user.id), tokens.NewToken(name="ci"))).secret
    caller = await tokens.authenticate(core, secret)
    for n in range(1, cards + 1):
        await agent_cards.ask(core, caller, agent_cards.NewAgentCard(question=f"Deploy {n}?"))
    return Agent(url, secret)


async def measure():
    async with company() as firm, aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        port, (caller, *users) = free_port(), firm.hire(PEOPLE + 1)
        settings = settings_for_tests(
            database_url=firm.database_url, hyperactive=ANY_HOUR, agents={"port": port}
        )
        core, url = Core(settings, firm.database), f"http://127.0.0.1:{port}/mcp"
        bot = await firm.start_bot(agents={"port": port})
        first = await agent_with_cards(core, caller, url, 1)
        await calls(first)
        await starts(first)

        tapper, agents = users[0], [await agent_with_cards(core, users[0], url, CARDS_EACH)]
        await eventually(lambda: len(tapper.dms()) == CARDS_EACH, timeout=120)
        firm.copy_items(tapper, users[1:])
        agents += [await agent_with_cards(core, user, url, 0) for user in users[1:]]
        alone = await acknowledgements(users)
        waits = await start_waiting(http, agents)
        beside, allowed = await acknowledgements(users), max(3 * alone, 0.05)
        show("acknowledgement with no agent waiting, p99", f"{alone * 1000:.1f} ms")
        show("with 1,000 waiting", f"{beside * 1000:.1f} ms", "within 3 times or 50 ms", beside <= allowed)
        taps = []
        for card in range(1, TAPS + 1):
            tap = tapper.tap(tapper.dms(f"Deploy {card}?")[0], "Yes", wait=False)
            taps.append(await timed(asyncio.gather(tap, waits.pop((agents[0].token, card)))))
        show("from a tap to its agent, slowest", f"{max(taps) * 1000:.0f} ms", "within 1 s", max(taps) < 1)
        for wait in waits.values():
            wait.cancel()
        await bot.kill()

        # Queries can be counted only in this process.
        async with running_bot(settings, credentials_of(firm.sandbox)) as running:
            idle = await queries_a_second(running.services.database)
            waits = await start_waiting(http, agents)
            busy = await queries_a_second(running.services.database)
            show("statements a second with no agent waiting", f"{idle:.0f}")
            show("with 990 waiting", f"{busy:.0f}", "under 100 more", busy - idle < 100)
            for wait in waits.values():
                wait.cancel()
        await core.aclose()
