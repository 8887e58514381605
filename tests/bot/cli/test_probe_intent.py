import pytest

from bot.cli.probe_intent import intent_probe
from cells.kit.errors import Refusal
from tests.support.bot import settings_for_tests

AT = {"now": "2027-01-13T10:30:00-05:00", "tz": "America/New_York"}


async def test_it_gives_the_intent_and_the_items_in_the_lines_zone():
    async with intent_probe(settings_for_tests(embedded={"enabled": False})) as probe:
        assert await probe({"text": "remind me to call Sam tomorrow at 3", "where": "dm", **AT}) == {
            "intent": "file",
            "action": "promise",
            "items": [
                {"kind": "promise", "text": "Call Sam", "at": "2027-01-14T15:00:00-05:00", "repeat": None}
            ],
            "sure": True,
        }
        assert await probe({"text": "set a reminder"}) == {
            "intent": "file",
            "action": "promise",
            "items": [],
            "sure": True,
        }
        for field, bad in (("text", " "), ("now", "soon"), ("tz", "Mars"), ("where", "moon")):
            with pytest.raises(Refusal, match=field):
                await probe({"text": "hi", field: bad})
        request = await probe({"text": "ask Ben to send the numbers by friday", **AT})
        assert (request["intent"], request["action"]) == ("file", "request")
        [weekly] = (await probe({"text": "remind me to stretch every monday", **AT}))["items"]
        assert weekly["repeat"].startswith("every Monday")
