import pytest

from tests.support.encoder import loaded_embedded
from tests.support.waiting import eventually

pytestmark = pytest.mark.encoder
BETA = "Move to goal “Ship the beta”"


@pytest.fixture(autouse=True)
async def goals(start_bot, ada, monkeypatch):
    monkeypatch.setattr("cells.hyperactive.items.goal_matching.SECONDS", 15)  # A busy machine misses 1 s.
    loaded_embedded()
    bot = await start_bot(embedded={"enabled": True})
    await bot.services.embedded.load()
    for title in ("Ship the beta", "Close the Series A"):
        await ada.command(f"/hyperactive goal month {title}")


def offers(shown):
    return [label for label in shown.buttons if label.startswith("Move to goal")]


async def test_one_tap_moves_it_and_undo_takes_that_back(ada):
    reply = await ada.command("/hyperactive promise invite beta testers tomorrow")
    assert "Goal: Loose ends" in reply.text
    await ada.tap(reply, BETA)
    assert ("Goal: Ship the beta" in reply.text, offers(reply)) == (True, [])
    await ada.tap(reply, "Undo")
    assert "Goal: Loose ends" in reply.text


async def test_nothing_is_offered_when_unsure_or_already_told(ada):
    for typed in ("book the dentist", "close the window", "invite beta testers --goal 0"):
        assert offers(await ada.command(f"/hyperactive promise {typed}")) == []
    await ada.command("/hyperactive goal month Launch the beta")
    assert offers(await ada.command("/hyperactive promise invite beta testers")) == []


async def test_a_sentence_makes_the_offer(ada):
    await ada.say("remind me to invite beta testers tomorrow")
    assert BETA in (await ada.wait_for_dm("Promise #3")).buttons


async def test_a_form_in_home_makes_the_offer(ada):
    home = await ada.open_home()
    await ada.tap(home, "+ Promise")
    await ada.submit({"What will you do?": "Fix the beta signup bug"})
    await eventually(lambda: offers(ada.home))
    await ada.tap(ada.home, BETA)
    assert "Goal: Ship the beta" in (await ada.command("/hyperactive show 3")).text
