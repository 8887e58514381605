from datetime import timedelta

import pytest

from bot.hyperactive.forms import track_this
from cells.kit.clock import system_clock
from tests.support.workspace import GENERAL


@pytest.fixture
def kei(workspace):
    """It is Tuesday there already."""
    return workspace.add_user("kei", tz="Asia/Tokyo")


@pytest.mark.parametrize(
    ("words", "day", "time"), [("tomorrow", "2027-01-13", None), ("tomorrow at 9am", "2027-01-12", "19:00")]
)
async def test_tomorrow_is_the_writers(records, workspace, ada, kei, words, day, time):
    workspace.clock.move_to(workspace.clock() + timedelta(hours=1))
    form = await ada.shortcut("Track this", await kei.say(f"Can you send it {words}?", channel=GENERAL))
    assert (form.values["Due"], form.values.get("Time") or None) == (day, time)


@pytest.mark.parametrize(("age", "day"), [(1, "2027-01-11"), (3, None)])
async def test_tomorrow_counts_from_the_writing(records, ada, monkeypatch, age, day):
    said = await ada.say("Can you send the deck tomorrow?", channel=GENERAL)
    monkeypatch.setattr(track_this, "system_clock", lambda: system_clock() + timedelta(days=age))
    form = await ada.shortcut("Track this", said)
    assert (form.values.get("Due") or None, "has passed" in form.text) == (day, day is None)
    await ada.submit()
    assert len(await records.items(ada)) == 1


async def test_people_are_shown_by_name(records, ada, ben):
    form = await ada.shortcut("Track this", await ada.say("great work on Monday @ben", channel=GENERAL))
    assert form.values["What will you do?"].lower().startswith("great work on monday @ben")
    assert not form.values.get("Due")
