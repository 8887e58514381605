"""The bot's ties to Slack and to whoever runs it."""

import json
import signal
import time

import aiohttp
import pytest
from slack_sdk.signature import SignatureVerifier

from bot.sandbox import Fault
from tests.support.bot import exec_cellbot
from tests.support.workspace import eventually


async def get(bot, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{bot.port}{path}") as response:
        return response.status, await response.text()


@pytest.mark.faulty
@pytest.mark.parametrize("mishap", ["drop", "go_silent"])
async def test_a_lost_or_silent_socket_is_replaced_and_logged(start_bot, sandbox, ada, caplog, mishap):
    await start_bot(slack={"ping_seconds": 2})
    getattr(sandbox.sockets, mishap)()
    await eventually(
        lambda: "went silent" in caplog.text and sandbox.sockets.opened > 1 and sandbox.sockets.live
    )
    assert "/think" in (await ada.command("/think help")).text


async def test_the_reconnect_that_slack_asks_for_is_made(start_bot, sandbox, ada):
    await start_bot()
    await sandbox.sockets.refresh()
    await eventually(lambda: sandbox.sockets.opened == 2 and sandbox.sockets.live == 1)
    assert "/think" in (await ada.command("/think help")).text


@pytest.mark.faulty
async def test_health_shows_a_lost_socket(start_bot, sandbox):
    bot = await start_bot(port=0)
    assert await get(bot, "/healthz") == (200, '{"ok": true, "slack": true, "database": true}')
    sandbox.faults.add("apps.connections.open", Fault.SERVER_ERROR, times=None)
    sandbox.sockets.drop()
    await eventually(lambda: sandbox.faults.fired)
    assert await get(bot, "/healthz") == (503, '{"ok": false, "slack": false, "database": true}')


async def test_over_http_commands_work_and_are_counted(start_bot, ada):
    bot = await start_bot(http=True, port=0)
    assert "/think" in (await ada.command("/think help")).text
    assert 'cellbot_requests_total{kind="command"} 1.0' in (await get(bot, "/metrics"))[1]


@pytest.mark.parametrize(("secret", "age", "status"), [(None, 0, 200), ("wrong", 0, 401), (None, 400, 401)])
async def test_over_http_only_a_fresh_signed_request_is_taken(start_bot, sandbox, secret, age, status):
    bot = await start_bot(http=True, port=0)
    body, timestamp = '{"type": "url_verification", "challenge": "c"}', str(int(time.time()) - age)
    signature = SignatureVerifier(secret or sandbox.signing_secret).generate_signature(
        timestamp=timestamp, body=body
    )
    headers = {
        "X-Slack-Signature": signature,
        "X-Slack-Request-Timestamp": timestamp,
        "Content-Type": "application/json",
    }
    async with aiohttp.request(
        "POST", f"http://127.0.0.1:{bot.port}/slack/events", data=body, headers=headers
    ) as reply:
        assert reply.status == status


async def test_sigterm_stops_it_cleanly_and_its_log_holds_no_key_or_text(spawn_bot, sandbox, ada):
    bot = await spawn_bot(start=exec_cellbot, log_level="debug")
    await ada.command("/hyperactive promise buy the zeppelin tomorrow")
    await ada.ask("I owe Sam the zeppelin Friday")
    assert await bot.kill(signal.SIGTERM) == 0
    assert [json.loads(line)["message"] for line in bot.log.splitlines()][-1] == "Cellbot is stopping"
    assert not any(secret in bot.log for secret in ("zeppelin", sandbox.bot_token, sandbox.app_token))


async def test_all_of_a_text_past_the_limit_is_given_back(start_bot, ada):
    await start_bot()
    await ada.command("/think " + "a&b " * 3500)
    await eventually(lambda: sum(message.text.count("a&b") for message in ada.messages()) >= 3500)
    assert all(message.is_ephemeral for message in ada.messages())
