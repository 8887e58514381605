import pytest
from aiohttp.test_utils import TestServer
from slack_bolt.async_app import AsyncApp

from bot.sandbox.delivery import Unanswered
from tests.bot.sandbox.toy import actions, button
from tests.support.workspace import eventually


@pytest.fixture
def heard(app):
    events = []

    @app.event("message")
    async def message(body):
        events.append(body)

    return events


async def test_signed_http_carries_commands_taps_and_events(sandbox, slack, ada):
    app = AsyncApp(client=slack, signing_secret=sandbox.signing_secret)

    @app.command("/toy")
    async def toy(ack):
        await ack("Pick", blocks=[actions(button("Go"))])

    @app.action("go")
    async def go(ack, respond):
        await ack()
        await respond("Gone")

    @app.event("message")
    async def message(event, say):
        await say(f"Heard {event['text']}")

    async with TestServer(app.web_app()) as server:
        sandbox.deliver_over_http(str(server.make_url("/slack/events")))
        assert (await ada.tap(await ada.command("/toy"), "Go")).text == "Gone"
        assert (await ada.ask("é & you")).text == "Heard é & you"


async def test_an_unacknowledged_command_fails_and_is_not_sent_again(app, sandbox, ada):
    sandbox.delivery.ack_seconds = 0.1
    with pytest.raises(Unanswered, match="silent"):
        await ada.command("/toy")

    assert [each.kind for each in sandbox.log.missed_acks] == ["slash_commands"]


async def test_an_event_lost_in_a_silent_socket_comes_again_over_the_next(heard, sandbox, ada):
    sandbox.delivery.ack_seconds = 0.2
    sandbox.delivery.retry_delays = (0.1,) * 100
    sandbox.sockets.go_silent()
    await ada.say("hello")

    assert (await eventually(lambda: heard))[0]["event"]["text"] == "hello"
    assert sandbox.sockets.opened > 1
    assert sandbox.log.missed_acks


async def test_the_bot_reconnects_after_a_drop_and_after_a_refresh(app, sandbox, workspace):
    sandbox.sockets.drop()
    await workspace.connected()
    await sandbox.sockets.refresh()
    await workspace.connected()

    assert sandbox.sockets.opened >= 3


async def test_a_redelivered_event_keeps_its_id(heard, sandbox, ada):
    await ada.say("hello")
    await sandbox.delivery.redeliver()
    await eventually(lambda: len(heard) == 2)

    assert heard[0]["event_id"] == heard[1]["event_id"]
