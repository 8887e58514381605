"""The menu that moves a loose item says so when it has no room for every goal."""

import json

import pytest

from cells.hyperactive.items.filing import file_goal
from cells.hyperactive.vocabulary import Horizon


async def promise_beside_goals(records, ada, count):
    await records.change(ada, lambda ctx: [file_goal(ctx, f"Goal {n}", Horizon.YEAR) for n in range(count)])
    return await ada.command("/hyperactive promise send the deck")


@pytest.mark.parametrize(("count", "is_cut"), [(99, False), (100, True)])
async def test_the_menu_offers_more_goals_only_when_it_is_cut(records, ada, count, is_cut):
    filed = await promise_beside_goals(records, ada, count)
    menu = json.dumps(filed.blocks)
    assert ("More goals" in menu) == is_cut
    assert ("#1 Goal 0" not in menu) == is_cut


async def test_the_oldest_goal_is_reached_through_more_goals(records, ada, see):
    filed = await promise_beside_goals(records, ada, 120)
    await ada.tap(filed, "More goals…")
    await ada.submit({"Goal": "#1 Goal 0"})
    await see(filed, "moved")
    oldest, *_, promise = await records.items(ada)
    assert promise.goal_id == oldest.id
