from datetime import timedelta

from tests.support.hyperactive import Days


async def test_an_agent_stars_sets_hours_and_proposes_to_move_what_is_overdue(workspace, bot, agent, ada):
    await agent.call("ha_promise", text="send the deck", due="tomorrow")
    assert (await agent.call("ha_star", item="1"))["is_starred"]
    saved = await agent.call("ha_settings", hours_by_day="fri 9-1", one_dm_a_day=True)
    assert (saved["hours_by_day"], saved["one_dm_a_day"]) == ("fri 09:00-13:00", True)

    await Days(workspace, bot).go_by(timedelta(days=2))
    assert (await agent.call("ha_move_overdue", when="friday"))["outcome"] == "awaits_tap"
    assert (await agent.call("ha_show", item="1"))["is_overdue"]
    proposal = await ada.wait_for_dm("Move all your overdue promises")
    await ada.tap(proposal, "Move them")
    assert "Moved 1 item" in proposal.text and "Undo all" in proposal.buttons
