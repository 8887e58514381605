"""One word for one thing, and none from the implementation."""

import re
from datetime import timedelta

import pytest

from bot.hyperactive.home.samples import home_samples
from tests.support.hyperactive import MONDAY, Days
from tests.support.screen import words_of

BANNED = re.compile(r"(?i)pulse|horizon|xhigh|weight:|(?<!--)follow-up|question #")


@pytest.fixture
async def days(workspace, start_bot):
    workspace.clock.move_to(MONDAY)
    return Days(workspace, await start_bot(effortless={"effort_ceiling": "max"}))


async def test_the_main_messages_use_no_banned_word(days, ada, ben):
    typed = (
        *("", "help", "goal week Ship the beta by tomorrow", "followup 1 tomorrow ask the testers"),
        *("promise send the deck tomorrow", "decide SQLite --revisit tomorrow", "ask Lunch?"),
        *("ask @ben Ship it?", "done 7", "answer 7 yes", "answer 3 yes", "show 2", "list"),
    )
    shown = [(await ada.command(f"/hyperactive {each}")).frozen() for each in typed]
    await days.go_by(timedelta(days=1))
    nudges = [*ada.dms("More"), *ada.dms("for you"), *ben.dms("Ship it?")]
    assert len(nudges) >= 2
    shown += [*nudges, await ada.command("/hyperactive why"), await ada.command("/think xhigh")]
    said = [f"{each.notification} {each.text} {each.buttons}" for each in shown]
    said.append((await ada.open_home()).text)
    for sample in home_samples().values():
        blocks = sample["blocks"] if isinstance(sample, dict) else sample.blocks
        said += [f"{words_of(block)} {block.get('label')}" for block in blocks]
    assert [text for text in said if BANNED.search(text)] == []
    assert not any("Loose ends" in each.notification + each.text for each in nudges)


async def test_items_with_one_title_are_told_apart_by_kind(days, ada):
    await ada.command("/hyperactive goal month Ship the beta by tomorrow")
    refusal = await ada.command("/hyperactive done ship the beta")
    assert "Goal #1 Ship the beta; Check-in #2 Ship the beta" in refusal.text
    await days.go_by(timedelta(days=1))
    assert ada.dms("how is it going")[-1].notification == "Check-in #2 Ship the beta"


async def test_a_teammates_time_is_given_on_their_clock_too(days, workspace, ada):
    workspace.add_user("kei", tz="Asia/Tokyo")
    workspace.add_user("lou", tz="America/Toronto")
    assert "(Tuesday 09:00 their time)" in (await ada.command("/hyperactive ask @kei Ship it?")).text
    promise = "/hyperactive promise send the deck tomorrow at 5pm --to "
    assert "that is Wednesday 07:00" in (await ada.command(promise + "@kei")).text
    await ada.command("/hyperactive ask @lou Ship it?")
    assert "that is" not in (await ada.command(promise + "@lou")).text
