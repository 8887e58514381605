from datetime import timedelta

import pytest

from tests.support.hyperactive import Days


@pytest.fixture
async def days(workspace, start_bot):
    return Days(workspace, await start_bot())


async def test_a_row_has_one_button_and_a_menu_but_a_card_keeps_its_options(ada, days):
    await ada.command("/hyperactive promise send the deck tomorrow")
    await days.go_by(timedelta(hours=22, minutes=55))
    await ada.command("/hyperactive ask Which room? --options Red,Green")
    await days.go_by(timedelta(minutes=10))
    [dm] = ada.dms()
    assert dm.buttons_in_sight == ["Done", "Red", "Green"]
    assert [control.label for control in dm.controls[:4]] == ["Done", "Snooze", "Star", "More…"]

    stale = dm.frozen()
    await ada.tap(dm, "Snooze", near="deck")
    await ada.tap(stale, "Star", near="deck")
    assert "Snoozed until" in dm.text
    assert "⭐" not in dm.text
    assert "Which room?" in (await ada.tap(dm, "Reply…")).text
    assert ada.modal


async def test_a_starred_item_leads_its_lists_until_the_star_is_undone(ada, days):
    await ada.command("/hyperactive promise pay rent tomorrow")
    await ada.command("/hyperactive promise send the deck friday")
    starred = await ada.command("/hyperactive star deck")
    assert "*Promise #2* starred" in starred.text
    assert "has a star already" in (await ada.command("/hyperactive star 2")).text
    for listed in (await ada.command("/hyperactive"), await ada.open_home()):
        assert listed.text.index("⭐ *#2*") < listed.text.index("*#1*")

    await ada.tap(starred, "Undo")
    text = (await ada.command("/hyperactive")).text
    assert text.index("*#1*") < text.index("*#2*")
    assert "has no star" in (await ada.command("/hyperactive unstar 2")).text


async def test_a_teammate_neither_sees_nor_hears_of_a_star(ada, ben, days):
    await ada.command("/hyperactive request @ben send the figures by friday")
    asked = await ben.wait_for_dm("figures")
    await ada.command("/hyperactive star 1")
    await ben.tap(asked, "Accept")
    assert "Accepted" in asked.text
    assert "⭐" not in (await ben.command("/hyperactive")).text
