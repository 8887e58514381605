from contextlib import suppress

import aiohttp
import pytest
from slack_sdk.errors import SlackApiError

from bot.sandbox import Fault
from bot.sandbox.faults import Faults


@pytest.mark.parametrize(
    ("fault", "raised", "posted"),
    [
        (Fault.RATE_LIMITED, SlackApiError, 0),
        (Fault.SERVER_ERROR, SlackApiError, 0),
        (Fault.ERROR, SlackApiError, 0),
        (Fault.ERROR_AFTER_TAKING, SlackApiError, 1),
        (Fault.LOST_REPLY, aiohttp.ClientError, 1),
    ],
)
async def test_a_fault_fails_one_call_and_is_not_held_against_the_bot(
    sandbox, slack, ada, fault, raised, posted
):
    sandbox.faults.add("chat.postMessage", fault)
    with pytest.raises(raised):
        await slack.chat_postMessage(channel=ada.dm, text="first")
    await slack.chat_postMessage(channel=ada.dm, text="second")

    assert (len(ada.dms("first")), len(ada.dms("second"))) == (posted, 1)
    assert sandbox.log.refusals == []


async def test_a_post_taken_late_appears_after_its_connection_has_dropped(sandbox, slack, ada):
    sandbox.faults.add("chat.postMessage", Fault.TAKEN_LATE, seconds=0.3)
    with suppress(aiohttp.ClientError):
        await slack.chat_postMessage(channel=ada.dm, text="late")

    late = await ada.wait_for_dm("late")
    assert float(late.ts) - sandbox.log.calls_to("chat.postMessage")[0].at > 0.25


def test_chance_is_seeded_and_can_be_kept_to_one_channel():
    def hits(channel):
        faults = Faults()
        faults.add("chat.postMessage", Fault.ERROR, times=None, probability=0.3, channel="D1")
        return [n for n in range(200) if faults.draw("chat.postMessage", channel)]

    assert hits("D1") == hits("D1")
    assert 40 < len(hits("D1")) < 80
    assert hits("D2") == []
