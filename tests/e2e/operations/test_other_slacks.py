"""Slack as it is elsewhere: behind a proxy, with a method missing, or with the barest of payloads."""

from datetime import timedelta

import aiohttp
import pytest

from bot.sandbox import Fault
from bot.sandbox.api.methods import METHODS, ApiMethod
from bot.sandbox.wire import TEAM_ID
from bot.slack.api import API_URL, proxy_for
from bot.slack.blocks import actions, button
from bot.slack.letters import queue_message
from bot.slack.message import Message
from cells.kit.actor import Actor
from tests.support.model_server import ModelServer, Reply
from tests.support.workspace import GENERAL, eventually

OPTIONAL_FIELDS = {
    *(
        "team",
        "team_id",
        "team_domain",
        "enterprise",
        "is_enterprise_install",
        "api_app_id",
        "authorizations",
    ),
    *("container", "channel_name", "user_name", "event_time", "is_ext_shared_channel"),
}


@pytest.fixture(params=["refused", "bare ok"])
def remove(request, monkeypatch):
    def remove_methods(*names):
        for name in names:
            if request.param == "refused":
                monkeypatch.delitem(METHODS, name)
            else:
                monkeypatch.setitem(METHODS, name, ApiMethod(lambda *_: {}))

    return remove_methods


async def test_a_proxy_is_used_for_slack_but_not_for_loopback(start_bot, ada, monkeypatch, unused_tcp_port):
    proxy = f"http://127.0.0.1:{unused_tcp_port}"
    monkeypatch.setenv("HTTPS_PROXY", proxy)
    monkeypatch.setenv("no_proxy", "slack.internal")
    assert (proxy_for(API_URL), proxy_for("https://slack.internal/api/")) == (proxy, None)
    await start_bot()
    assert "/think" in (await ada.command("/think help")).text


@pytest.mark.faulty
async def test_do_not_disturb_is_read_one_by_one_if_need_be(start_bot, ada, remove):
    remove("dnd.teamInfo")
    ada.start_dnd(timedelta(hours=1))
    directory = (await start_bot()).services.directory
    await directory.person(ada.id)
    await directory.refresh_dnd([(TEAM_ID, ada.id)])
    assert (await directory.person(ada.id)).dnd_end is not None


@pytest.mark.faulty
async def test_an_answer_arrives_without_streams_or_history(start_bot, ada, remove):
    remove("chat.startStream", "chat.stopStream", "conversations.replies")
    async with ModelServer(lambda _: Reply("Forty-two.", delay=3)) as model:
        await start_bot(model="a/b", providers={"a": model.provider()})
        await ada.ask("@cellbot tell me", channel=GENERAL, containing="Forty-two.")
        assert len(model.requests) == 1


async def test_a_reply_that_its_response_url_refuses_goes_to_the_dm(start_bot, sandbox, ada):
    await start_bot()
    sandbox.faults.add("response_url", Fault.ERROR, error="expired_url")
    await ada.command("/hyperactive promise send the deck tomorrow", channel=GENERAL, wait=False)
    assert "send the deck" in (await ada.wait_for_dm("Promise #1")).text.lower()


async def test_a_private_reply_to_a_tap_in_a_thread_stays_in_that_thread(start_bot, ada):
    bot = await start_bot()
    root = await ada.say("question", channel=GENERAL)
    message = Message("Old", [actions(button("Old button", "retired"))])
    await bot.services.database.write(
        lambda session: queue_message(
            session, Actor(TEAM_ID, ada.id), message, channel=GENERAL, thread_ts=root.ts
        )
    )
    await eventually(lambda: ada.messages(thread=root))
    reply = await ada.tap(ada.messages(thread=root)[0], "Old button")
    assert reply.is_ephemeral
    assert reply in ada.messages(thread=root)


@pytest.mark.parametrize("http", [False, True])
async def test_the_barest_payloads_are_served(start_bot, sandbox, ada, monkeypatch, http):
    send = sandbox.delivery.send

    def send_bare(kind, payload, retry=0):
        bare = {name: value for name, value in payload.items() if name not in OPTIONAL_FIELDS}
        return send(kind, bare | ({"user": {"id": ada.id}} if "user" in bare else {}), retry)

    monkeypatch.setattr(sandbox.delivery, "send", send_bare)
    await start_bot(http=http, port=0)
    await ada.ask("I owe Sam the deck Friday", containing="deck")
    filed = await ada.command("/hyperactive promise call Kim tomorrow")
    await ada.tap(filed, "Edit")
    await ada.submit({"What will you do?": "Call Lee"})
    await eventually(lambda: "Call Lee" in filed.text)


async def test_over_http_a_body_that_is_not_json_is_refused(start_bot):
    bot = await start_bot(http=True, port=0)
    url, headers = f"http://127.0.0.1:{bot.port}/slack/events", {"Content-Type": "application/json"}
    async with aiohttp.request("POST", url, data="{", headers=headers) as reply:
        assert reply.status == 400
