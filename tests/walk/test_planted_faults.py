"""Each check of the walk fails when the bot is given the fault that it looks for."""

from contextlib import suppress
from datetime import timedelta

import pytest

from bot.slack.api import SlackError
from bot.slack.commands import CommandTable
from tests.support.databases import POSTGRES
from tests.support.workspace import GENERAL
from tests.walk.acts import Act
from tests.walk.walk import start_walk

HOUR = timedelta(hours=1)
ADA, BEN, CHITRA = "D0ADA", "D0BEN", "D0CHITRA"


@pytest.fixture
async def walk():
    """It is Monday, at about ten in the morning for Ben."""
    async with start_walk(1, postgres=POSTGRES) as walk:
        yield walk


async def ben_runs(walk, *commands):
    ben = walk.world.workspace.user("ben")
    for typed in commands:
        await walk.do(walk.acts.command(ben, typed.split()[0], f"/hyperactive {typed}", ben.dm))
    assert not walk.faults


async def found_after(walk, job=None):
    """Has the bot run the job once, of its own accord, and gives the checks that failed."""

    async def once():
        walk.world.jobs.remove(once)
        await job()

    walk.world.jobs += [once] if job else []
    await walk.check()
    found, walk.faults = [fault.check for _, fault in walk.faults], []
    return found


async def found_after_posting(walk, channel, text, **more):
    async def post():
        with suppress(SlackError):
            await walk.world.services.slack.client.chat_postMessage(channel=channel, text=text, **more)

    return await found_after(walk, post)


async def test_a_refused_call_and_a_logged_error(walk):
    empty = [{"type": "section", "text": {"type": "mrkdwn", "text": ""}}]
    assert await found_after_posting(walk, GENERAL, "Hello", blocks=empty) == ["refused call"]

    async def fail():
        raise ValueError

    async def fail_in_the_background():
        walk.world.services.background.spawn(fail())

    assert await found_after(walk, fail_in_the_background) == ["logged error"]
    assert await found_after(walk, fail) == ["logged error"]


async def test_a_command_that_gets_no_answer(walk, monkeypatch):
    async def say_nothing(*_):
        return None

    monkeypatch.setattr(CommandTable, "__call__", say_nothing)
    with pytest.raises(AssertionError, match="no answer"):
        await ben_runs(walk, "list")


async def test_a_blank_name(walk):
    for text in ("For , that is Monday.", "Ask <@None>", "Ask <@>", "*#3*   ·  Due", "To None", "Keep “”?"):
        assert await found_after_posting(walk, GENERAL, text) == ["blank name"], text
    assert await found_after_posting(walk, GENERAL, "For Ben, *#3* is due.\nNone yet.") == []


async def test_a_marker_that_reaches_somebody_else(walk):
    await ben_runs(walk, "promise buy zq1x --to @ada", "request @ada sell zq2x", "note 2 mind zq3x")
    await ben_runs(walk, "goal grow zq4x", "promise pay zq5x --to @ada")
    for channel, marker in ((GENERAL, "zq4x"), (CHITRA, "zq2x"), (ADA, "zq5x")):
        assert "leak" in await found_after_posting(walk, channel, marker), (channel, marker)
    await ben_runs(walk, "tell 1", "show 2")
    assert "leak" not in await found_after_posting(walk, ADA, "zq1x zq2x")
    assert "leak" in await found_after_posting(walk, ADA, "zq3x")


async def test_a_dm_that_disturbs(walk):
    await ben_runs(walk, "away tuesday", "away wednesday afternoon")
    for hours, rest in ((1, None), (12, "quiet hours"), (12, "time off"), (23, None), (5, "time off")):
        await walk.go_by(hours * HOUR)
        assert await found_after_posting(walk, BEN, "Hello") == ([f"DM in {rest}"] if rest else [])
    await walk.go_by(20 * HOUR)
    await ben_runs(walk, "pause")
    assert await found_after_posting(walk, BEN, "Hello") == ["DM in a pause"]
    walk.world.workspace.user("chitra").start_dnd()
    assert await found_after_posting(walk, CHITRA, "Hello") == ["DM in Do Not Disturb"]


@pytest.mark.parametrize(
    "typed",
    [
        "promise buy zq1x at 3pm",
        "promise buy zq1x tomorrow",
        "ask @ada Is zq1x in?",
        "remind #general zq1x at 3pm",
    ],
)
async def test_a_stated_time_that_is_not_kept(walk, typed):
    await ben_runs(walk, typed)
    await walk.go_by(24 * HOUR)
    assert (await found_after(walk), walk.stated_times.kept) == ([], 1)

    await ben_runs(walk, typed.replace("zq1x", "zq2x"))
    walk.world.jobs.clear()
    await walk.go_by(48 * HOUR)
    assert await found_after(walk) == ["time not kept"]


@pytest.mark.parametrize("typed", ["snooze 1 3pm", "list"])
async def test_a_snooze_or_a_next_dm_that_is_not_kept(walk, typed):
    await ben_runs(walk, "promise buy zq1x", typed)
    walk.world.jobs.clear()
    await walk.go_by(120 * HOUR)
    assert await found_after(walk) == ["time not kept"]


async def test_a_row_of_notes_that_reaches_anybody_but_its_owner(walk):
    ben = walk.world.workspace.user("ben")
    await ben_runs(walk, "notes Retro\n- @ada to send the zq1x deck\n- @chitra to call zq2x\n- I'll fix zq3x")
    preview = ben.messages()[-1]
    await walk.do(
        Act(ben, "taps", "Send and file 3", lambda: ben.tap(preview, "Send and file 3", wait=False))
    )
    assert await found_after_posting(walk, BEN, "zq1x zq2x zq3x") == []
    assert "leak" not in await found_after_posting(walk, CHITRA, "zq2x")
    assert "leak" in await found_after_posting(walk, CHITRA, "zq1x")
    assert "leak" in await found_after_posting(walk, CHITRA, "zq3x")
