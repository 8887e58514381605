import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from cells.storm.sources.reader import SourceReader
from cells.storm.sources.settings import SourceSettings

PAST_THE_CLIENTS_OWN_LIMIT = 5.3


@pytest.mark.parametrize(("seconds", "outcome"), [(200, "found nothing"), (0.2, "longer than 0.2 seconds")])
async def test_a_search_may_take_as_long_as_the_setting_says(seconds, outcome):
    async def search(_):
        await asyncio.sleep(PAST_THE_CLIENTS_OWN_LIMIT)
        return web.json_response({"results": []})

    app = web.Application()
    app.router.add_post("/search", search)
    async with TestServer(app) as site:
        settings = SourceSettings(searxng_url=str(site.make_url("/")), source_seconds=seconds)
        reading = await SourceReader(settings).read([], search="Merge?")
    assert outcome in reading.unread[0].reason
