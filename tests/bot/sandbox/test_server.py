import time
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import aiohttp
import pytest

from bot.sandbox import Sandbox
from bot.sandbox.page.steps import TimeStep
from tests.bot.sandbox.toy import manifest
from tests.support.workspace import Workspace


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "other.test"}, 403),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
async def test_only_its_own_page_is_answered(sandbox, headers, status):
    async with aiohttp.ClientSession() as session:
        response = await session.post(f"{sandbox.url}page/U0ADA/clock", json={"step": "day"}, headers=headers)

    assert response.status == status
    assert bool(sandbox.clock.offset) == (status == 200)


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("U0ADA/send", {"channel": "C404", "text": "hi"}, "no channel has the id C404"),
        ("U0ADA/send", {"channel": "D0BEN", "text": "hi"}, "Ada is not in that conversation"),
        ("U0ADA/send", {"channel": "D0ADA", "text": "/toy", "thread": "1.2"}, "not supported in threads"),
        ("U0ADA/clock", {"step": "back"}, "'back' is not a valid TimeStep"),
        ("U404/open", {"tab": "home"}, "nobody has the id U404"),
    ],
)
async def test_an_impossible_act_is_explained(sandbox, path, body, cause):
    async with aiohttp.ClientSession() as session:
        response = await session.post(f"{sandbox.url}page/{path}", json=body)
        assert cause in (await response.json())["error"]


async def test_state_is_on_file_without_a_clean_stop(tmp_path):
    first = Sandbox(manifest(), state_file=tmp_path / "state")
    first.clock.advance(timedelta(days=3))
    ada = Workspace(first).user("ada")
    ada.change(tz="Asia/Tokyo")
    await ada.say("kept", files={"a.bin": b"\0\xff"})

    second = Sandbox(manifest(), state_file=tmp_path / "state")
    [message] = second.workspace.messages.in_channel(ada.dm)

    assert second.clock.offset == timedelta(days=3)
    assert second.workspace.directory.person(ada.id).tz == "Asia/Tokyo"
    assert second.workspace.files.get(message.file_ids[0]).content == b"\0\xff"
    assert float(message.ts) == pytest.approx(time.time(), abs=60)
    assert message.shown_at == pytest.approx(time.time() + 3 * 86400, abs=60)
    await first.stop()
    await second.stop()


@pytest.mark.parametrize(
    ("step", "start", "end"),
    [
        (TimeStep.HOUR, "2027-03-14 01:30", "2027-03-14 03:30"),
        (TimeStep.DAY, "2027-03-13 09:00", "2027-03-14 09:00"),
        (TimeStep.MORNING, "2027-03-13 08:59", "2027-03-13 09:00"),
        (TimeStep.MORNING, "2027-03-13 09:00", "2027-03-14 09:00"),
        (TimeStep.MONTH, "2027-01-31 12:00", "2027-02-28 12:00"),
    ],
)
def test_the_clock_steps_by_the_persons_calendar(step, start, end):
    zone = ZoneInfo("America/New_York")
    start, end = (datetime.fromisoformat(each).replace(tzinfo=zone) for each in (start, end))

    assert step.after(start).astimezone(UTC) == end.astimezone(UTC)
