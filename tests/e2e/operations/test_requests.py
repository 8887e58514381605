"""Requests that are replayed, malformed or early, and text that is cut inside a character."""

import json
import time
from urllib.parse import urlencode

import aiohttp
import pytest
from slack_sdk.signature import SignatureVerifier
from sqlmodel import select

from storage.once import first_with_signature
from storage.tables.home import Ticket
from storage.tables.hyperactive import Item
from tests.support.model_server import ModelServer
from tests.support.workspace import GENERAL, eventually

HALF = "\ud83d"
IGNORED = "came again"
MALFORMED = [
    *("", "{", "[]", "null", "7", '"text"', "{}", "[" * 5000, "payload=%5B%5D", "payload=7", "a=b"),
    "command=%2Fthink",
    *map(
        json.dumps,
        [
            {"type": []},
            {"type": "url_verification"},
            {"type": "event_callback"},
            {"type": "event_callback", "event": "text"},
            {"type": "event_callback", "event": {}},
            {"type": "event_callback", "event": {"type": "message", "user": "U0ADA", "text": "hi"}},
            {"type": "event_callback", "event": {"type": "user_change", "user": "U0ADA"}},
            {"type": "event_callback", "authorizations": [7], "event": {"type": "message"}},
            {"command": "/think", "user_id": "U0ADA", "text": 7},
        ],
    ),
    *(
        urlencode({"payload": json.dumps(payload)})
        for payload in [
            {"type": "block_actions", "user": {"id": "U0ADA"}, "actions": []},
            {"type": "block_actions", "actions": [{"action_id": "a"}]},
            {"type": "view_submission", "user": {"id": "U0ADA"}},
            {"type": "message_action", "user": 7, "callback_id": "track_this"},
        ]
    ),
]


async def post(bot, body, headers):
    url = f"http://127.0.0.1:{bot.port}/slack/events"
    async with aiohttp.request("POST", url, data=body, headers=headers) as reply:
        return reply.status


def signed(sandbox, body):
    now = str(int(time.time()))
    signature = SignatureVerifier(sandbox.signing_secret).generate_signature(timestamp=now, body=body)
    return {"X-Slack-Request-Timestamp": now, "X-Slack-Signature": signature}


async def rows(bot, column):
    return await bot.services.database.read(lambda session: session.exec(select(column)).all())


async def test_a_replayed_command_files_once_but_one_typed_again_files_again(start_bot, sandbox, ada, caplog):
    bot = await start_bot(http=True, port=0)
    await ada.command("/hyperactive decide use Postgres")
    await sandbox.delivery.replay()
    await eventually(lambda: IGNORED in caplog.text)
    assert (await rows(bot, Item.text)).count("use Postgres") == 1
    await ada.command("/think help")
    assert "/think" in (await ada.command("/think help")).text
    assert caplog.text.count(IGNORED) == 1


async def test_a_replayed_tap_is_ignored(start_bot, sandbox, ada, caplog):
    await start_bot(http=True, port=0)
    await ada.tap(await ada.command("/hyperactive promise send the deck tomorrow"), "Undo")
    await sandbox.delivery.replay()
    await eventually(lambda: IGNORED in caplog.text)


async def test_another_replica_knows_a_replay(start_bot, sandbox, ada, caplog):
    first, second = await start_bot(http=True, port=0), await start_bot(http=True, port=0)
    body = urlencode({"command": "/hyperactive", "text": "decide use Postgres", "user_id": ada.id})
    headers = signed(sandbox, body)
    assert [await post(bot, body, headers) for bot in (first, second)] == [200, 200]
    await ada.wait_for_dm("Postgres")
    await eventually(lambda: IGNORED in caplog.text)
    assert (await rows(first, Item.text)).count("use Postgres") == 1


async def test_a_signature_is_kept_only_while_it_could_be_replayed(start_bot):
    bot = await start_bot()
    for signed_at in (1_800_000_000, 1_800_000_600, 1_800_001_000):
        assert await bot.services.database.write(first_with_signature, "T1", signed_at, "v0=a")
    assert sorted(await rows(bot, Ticket.key)) == ["001800000600/v0=a", "001800001000/v0=a"]


@pytest.mark.parametrize("content_type", ["application/json", "application/x-www-form-urlencoded"])
async def test_a_malformed_body_is_refused_signed_or_not(start_bot, sandbox, content_type):
    bot = await start_bot(http=True, port=0)
    label = {"Content-Type": content_type}
    for body in MALFORMED:
        assert await post(bot, body, label | signed(sandbox, body)) == 400, body[:80]
        assert await post(bot, body, label) in (400, 401), body[:80]
    assert await post(bot, b"\xff\xfe", label) == 400


async def test_malformed_headers_are_refused(start_bot, sandbox):
    bot = await start_bot(http=True, port=0)
    body = '{"type": "url_verification", "challenge": "c"}'
    for header, status in [
        ({"X-Slack-Request-Timestamp": "soon"}, 401),
        ({"X-Slack-Request-Timestamp": "9" * 400}, 401),
        ({"X-Slack-Signature": "v0=é"}, 401),
        ({"Content-Type": "application/json; charset=none"}, 400),
        ({}, 200),
    ]:
        assert await post(bot, body.encode(), signed(sandbox, body) | header) == status, header
    assert await post(bot, "ssl_check=1&token=t", {}) == 200


async def test_events_come_once_the_address_is_verified(start_bot, sandbox, ada):
    await start_bot(http=True, port=0)
    sandbox.delivery.is_url_verified = False
    await ada.say("hello")
    assert not sandbox.delivery.events
    assert "/think" in (await ada.command("/think help")).text
    await sandbox.delivery.verify_url()
    await ada.ask("I owe Sam the deck tomorrow", containing="deck")


@pytest.mark.parametrize("http", [False, True])
async def test_half_a_surrogate_pair_is_answered(start_bot, ada, ben, http):
    async with ModelServer(lambda _: "Noted.") as model:
        await start_bot(http=http, port=0, model="a/b", providers={"a": model.provider()})
        assert "cake 🎂 \ufffd" in (await ada.command(f"/hyperactive decide cake 🎂 {HALF}")).text
        await ada.ask(f"hello {HALF}", containing="Noted.")
        assert "hello \ufffd" in model.requests[-1].text
        root = await ben.say(f"the plan {HALF}", channel=GENERAL)
        await ada.ask("@cellbot sum up", thread=root, containing="Noted.")
        assert "the plan \ufffd" in model.requests[-1].text


async def test_half_a_surrogate_pair_in_a_name(start_bot, ada):
    bot = await start_bot()
    ada.change(name=f"Ada {HALF}", announce=False)
    assert (await bot.services.directory.person(ada.id)).name == "Ada \ufffd"


async def test_half_a_surrogate_pair_from_a_model(start_bot, ada):
    async with ModelServer(lambda _: f"Cake {HALF} it is.") as model:
        await start_bot(model="a/b", providers={"a": model.provider()})
        await ada.ask("hello", containing="Cake \ufffd it is.")
        model.script("The second answer.")
        await ada.ask("and now?", containing="The second answer.")
        assert "Cake" in model.requests[-1].text
