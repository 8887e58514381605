from contextlib import aclosing

from cells.actions import effort
from cells.actions.core import Core, CoreSettings
from cells.kit.actor import Actor
from cells.kit.effort import Effort

ADA = Actor("T1", "U1")


async def test_a_pick_by_hand_sets_later_turns_and_leaves_a_decided_one(database):
    async with aclosing(Core(CoreSettings(embedded={"enabled": False}), database)) as core:

        async def effort_of(key):
            turn = effort.ChatTurn(
                conversation="D1", is_dm=True, key=key, text="Why is the sky blue?", written_at=core.clock()
            )
            return (await effort.choose_effort(core, ADA, turn)).effort

        await effort.set_effort(core, ADA, effort.HandPick(effort="low"))
        assert await effort_of("1") is Effort.LOW
        await effort.set_effort(core, ADA, effort.HandPick(effort="high"))
        assert [await effort_of("1"), await effort_of("2")] == [Effort.LOW, Effort.HIGH]
