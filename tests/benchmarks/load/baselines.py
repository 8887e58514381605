"""The least that a program can do with Slack's libraries, in a process of its own like the bot's."""

import asyncio
import json
import os
import sys
import time

import aiohttp
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

AT_ONCE = 100


def client(**options):
    return AsyncWebClient(os.environ["SLACK_BOT_TOKEN"], os.environ["SLACK_API_URL"], **options)


async def only_acknowledge():
    app = AsyncApp(client=client())

    @app.event("message")
    @app.command("/hyperactive")
    async def acknowledge(ack):
        await ack()

    await AsyncSocketModeHandler(app).start_async()


async def post_all(slack):
    """Posts the messages on standard input, and prints the seconds taken."""
    messages = iter(json.load(sys.stdin))

    async def post_until_done():
        for message in messages:
            await slack.chat_postMessage(**message)

    started = time.perf_counter()
    await asyncio.gather(*(post_until_done() for _ in range(AT_ONCE)))
    print(time.perf_counter() - started)


async def post_as_shipped():
    await post_all(client())


async def post_on_kept_connections():
    async with aiohttp.ClientSession() as session:
        await post_all(client(session=session))


async def launch(baseline, environment):
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(
        sys.executable, __file__, baseline.__name__, env=environment, stdin=pipe, stdout=pipe, stderr=pipe
    )


if __name__ == "__main__":
    asyncio.run(globals()[sys.argv[1]]())
