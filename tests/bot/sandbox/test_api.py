import aiohttp
import pytest
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from bot.sandbox import Sandbox
from tests.bot.sandbox.toy import error_of, manifest, section
from tests.support.workspace import GENERAL, PEOPLE_DM, PRIVATE, RANDOM


async def test_tokens_are_checked_and_scopes_reported(slack, sandbox):
    assert "chat:write" in (await slack.auth_test()).headers["x-oauth-scopes"].split(",")
    assert await error_of(slack.auth_test(token="xoxb-other")) == "invalid_auth"
    assert (
        await error_of(slack.apps_connections_open(app_token=sandbox.bot_token)) == "not_allowed_token_type"
    )


@pytest.mark.parametrize(
    ("scope", "method", "arguments", "error"),
    [
        ("chat:write", "chat.postMessage", {"channel": GENERAL, "text": "x"}, "missing_scope"),
        ("im:history", "conversations.history", {"channel": "D0ADA"}, "missing_scope"),
        ("dnd:read", "dnd.info", {"user": "U0ADA"}, "missing_scope"),
        ("chat:write.public", "chat.postMessage", {"channel": RANDOM, "text": "x"}, "not_in_channel"),
    ],
)
async def test_a_call_needs_its_scope_in_the_manifest(slack, scope, method, arguments, error):
    assert (await slack.api_call(method, params=arguments))["ok"]
    lacking = Sandbox(manifest(without=scope))
    await lacking.start()
    client = AsyncWebClient(lacking.bot_token, base_url=lacking.api_url)
    try:
        assert await error_of(client.api_call(method, params=arguments)) == error
    finally:
        await lacking.stop()


async def test_the_bot_reaches_only_the_channels_that_it_may(slack, sandbox):
    for hidden in (PRIVATE, PEOPLE_DM, "C404"):
        assert await error_of(slack.chat_postMessage(channel=hidden, text="x")) == "channel_not_found"
    await slack.chat_postMessage(channel=RANDOM, text="x")
    assert await error_of(slack.conversations_history(channel=RANDOM)) == "not_in_channel"
    assert (
        await error_of(slack.files_upload_v2(channel=RANDOM, content="x", filename="a")) == "not_in_channel"
    )
    await slack.conversations_join(channel=RANDOM)

    assert len((await slack.conversations_history(channel=RANDOM))["messages"]) == 1
    assert sandbox.log.violations == []


async def test_a_deactivated_person_or_a_closed_dm_cannot_be_messaged(slack, workspace, ada):
    ada.change(deactivated=True)
    workspace.user("ben").change(dm_closed=True)

    assert (await slack.users_info(user=ada.id))["user"]["deleted"]
    assert await error_of(slack.conversations_open(users=ada.id)) == "user_disabled"
    assert await error_of(slack.chat_postMessage(channel=ada.dm, text="x")) == "is_archived"
    assert await error_of(slack.chat_postMessage(channel="U0BEN", text="x")) == "channel_not_found"


async def test_history_is_paged_and_leaves_out_replies_and_ephemeral_messages(slack, ada):
    stamps = [(await slack.chat_postMessage(channel=ada.id, text=str(n)))["ts"] for n in range(5)]
    await slack.chat_postMessage(channel=ada.dm, text="reply", thread_ts=stamps[1])
    await slack.chat_postEphemeral(channel=ada.dm, user=ada.id, text="fleeting")

    pages = await slack.conversations_history(channel=ada.dm, limit=2, oldest=stamps[0])
    texts = [[each["text"] for each in page["messages"]] async for page in pages]
    thread = (await slack.conversations_replies(channel=ada.dm, ts=stamps[1]))["messages"]

    assert texts == [["4", "3"], ["2", "1"]]
    assert [each["text"] for each in thread] == ["1", "reply"]
    assert await error_of(slack.conversations_history(channel=ada.id)) == "channel_not_found"


async def test_metadata_comes_back_only_when_valid_and_asked_for(slack):
    async def post(event_type):
        metadata = {"event_type": event_type, "event_payload": {"id": 7}}
        return await slack.chat_postMessage(channel=GENERAL, text="x", metadata=metadata)

    async def read(**arguments):
        history = await slack.conversations_history(channel=GENERAL, **arguments)
        return ["metadata" in each for each in history["messages"]]

    await post("nudge_sent")
    assert (await post("nudge.sent"))["warning"] == "invalid_metadata_schema"
    assert await read() == [False, False]
    assert await read(include_all_metadata=True) == [False, True]


async def test_only_the_bots_lasting_messages_can_be_changed(slack, ada):
    own = (await slack.chat_postMessage(channel=ada.dm, text="x", blocks=[section("old")]))["ts"]
    ephemeral = (await slack.chat_postEphemeral(channel=ada.dm, user=ada.id, text="x"))["message_ts"]
    hers = (await ada.say("mine")).ts

    assert await error_of(slack.chat_update(channel=ada.dm, ts=ephemeral, text="y")) == "message_not_found"
    assert await error_of(slack.chat_delete(channel=ada.dm, ts=hers)) == "cant_delete_message"
    assert await error_of(slack.chat_update(channel=ada.dm, ts=own, text="é" * 2001)) == "msg_too_long"
    await slack.chat_update(channel=ada.dm, ts=own, text="new")
    assert [each.text for each in ada.dms()] == ["new"]
    await slack.chat_delete(channel=ada.dm, ts=own)
    assert ada.dms() == []


async def test_a_stream_grows_one_message_until_it_is_stopped(slack, ada):
    question = await ada.say("Why?", channel=GENERAL)
    place = {"channel": GENERAL, "thread_ts": question.ts}
    assert await error_of(slack.chat_startStream(**place)) == "missing_recipient_team_id"

    stream = await slack.chat_stream(
        **place, recipient_team_id="T0SANDBOX", recipient_user_id=ada.id, buffer_size=1
    )
    await stream.append(markdown_text="Because ")
    await stream.append(markdown_text="**so**")
    await stream.stop(blocks=[section("effort: low")])

    [answer] = ada.messages(thread=question)
    assert answer.text == "Because **so**\neffort: low"
    late = slack.chat_appendStream(channel=GENERAL, ts=answer.ts, markdown_text="!")
    assert await error_of(late) == "message_not_in_streaming_state"


async def test_a_file_is_shared_and_downloads_only_with_the_token(slack, sandbox, ada):
    uploaded = await slack.files_upload_v2(channel=ada.dm, content="a,b", filename="my data.csv")
    url = (await slack.files_info(file=uploaded["file"]["id"]))["file"]["url_private"]

    assert [file.name for file in ada.dms()[0].files] == ["my data.csv"]
    async with aiohttp.ClientSession() as session:
        assert (await session.get(url)).content_type == "text/html"
        signed_in = await session.get(url, headers={"Authorization": f"Bearer {sandbox.bot_token}"})
        assert await signed_in.read() == b"a,b"


async def test_a_burst_in_one_channel_is_limited_but_not_another_channel(slack, sandbox, ada):
    sandbox.rates.enabled = True
    with pytest.raises(SlackApiError) as caught:
        for _ in range(100):
            await slack.chat_postMessage(channel=ada.dm, text="x")

    assert (caught.value.response.status_code, caught.value.response.headers["Retry-After"]) == (429, "1")
    assert len(ada.dms()) >= 10
    assert (await slack.chat_postMessage(channel=GENERAL, text="x"))["ok"]


async def test_dnd_is_reported_for_up_to_fifty_people(slack, ada):
    ada.start_dnd()
    statuses = (await slack.dnd_teamInfo(users=[ada.id, "U0BEN"]))["users"]

    assert statuses[ada.id]["next_dnd_end_ts"] - statuses[ada.id]["next_dnd_start_ts"] == 3600
    assert not statuses["U0BEN"]["dnd_enabled"]
    assert await error_of(slack.dnd_teamInfo(users=[ada.id] * 51)) == "too_many_users"
