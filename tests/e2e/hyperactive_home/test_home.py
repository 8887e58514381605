from datetime import timedelta

import pytest
from sqlalchemy import insert

from bot.hyperactive.home.samples import home_samples
from bot.sandbox import Fault
from bot.slack.message import Message
from cells.hyperactive.cards import asking
from cells.hyperactive.items import filing
from cells.hyperactive.vocabulary import Horizon
from storage.tables.hyperactive import Item
from tests.support.waiting import eventually


async def test_one_tap_on_the_first_screen_teaches_the_whole_loop(records, ada, see):
    first = (await ada.open_home()).frozen()
    await ada.tap(first, "Show me how it works")
    await ada.tap(first, "Show me how it works")
    await ada.wait_for_dm("Try Cellbot")
    await see(ada.home, "Due today")
    await ada.tap(ada.home, "Done")
    await see(ada.home, "✅ Done")
    assert [(item.status, item.last_action) for item in await records.items(ada)] == [("done", "done")]


async def test_home_shows_the_tree_what_is_due_and_who_waits_for_whom(records, ada, ben):
    for typed in (
        "goal year Grow",
        "goal month Hire",
        "goal week Ship the beta --parent 1",
        "promise send the deck today",
        "promise pay rent on friday",
        "ask @ben Is the copy final?",
    ):
        await ada.command(f"/hyperactive {typed}")
    await ben.command("/hyperactive ask @ada Lunch at noon?")
    await ben.command("/hyperactive promise a secret of his today")
    text = (await ada.open_home()).text
    order = ["Due today", "send the deck", "wait for you", "Lunch", "on others", "copy final", "Goals"]
    order += ["Grow", "↳ *#3* Ship the beta", "Hire", "Coming up", "pay rent"]
    assert sorted(order, key=text.index) == order
    assert "secret" not in text


async def test_an_item_is_finished_in_place_and_can_be_brought_back(records, ada, see):
    await ada.command("/hyperactive promise pay rent on friday")
    home = await ada.open_home()
    await ada.tap(home, "More…", near="pay rent")
    old = home.frozen()
    await ada.tap(home, "Done")
    await see(home, "✅ Done")
    await ada.tap(home, "Undo")
    await ada.tap(old, "Done")
    assert [item.status for item in await records.items(ada)] == ["open"]


async def test_a_goal_is_paused_moved_and_added_to_from_home(records, ada, see):
    await ada.command("/hyperactive goal year Grow")
    await ada.command("/hyperactive goal week Ship")
    home = await ada.open_home()
    await ada.tap(home, "More…", near="Ship")
    await ada.tap(home, "Move…")
    await ada.submit({"Part of": "Grow"})
    await see(home, "↳ *#2* Ship")
    await ada.tap(home, "More…", near="↳")
    await ada.tap(home, "Add under it…")
    await ada.submit({"What will you do?": "Write the notes"})
    await see(home, "Promise #3")
    await ada.tap(home, "More…", near="↳")
    assert "Write the notes" in home.text.partition("Under it:")[2].partition("Coming up")[0]
    await ada.tap(home, "Pause")
    grow, ship, notes = await records.items(ada)
    assert (ship.goal_id, ship.paused, notes.goal_id) == (grow.id, True, ship.id)


async def test_changes_elsewhere_redraw_an_open_home_a_few_times_and_no_other(
    records, ada, ben, workspace, see
):
    home = await ada.open_home()
    await ben.command("/hyperactive promise his own")
    for number in range(12):
        await ada.command(f"/hyperactive goal week Aim {number}")
    await see(home, "Aim 11")
    await ben.command("/hyperactive ask @ada Lunch?")
    await see(home, "Lunch?")
    assert ben.home is None
    assert len(workspace.log.calls_to("views.publish")) < 12


@pytest.mark.faulty
async def test_a_redraw_that_slack_drops_is_made_again(records, ada, workspace, see):
    home = await ada.open_home()
    workspace.faults.add("views.publish", Fault.SERVER_ERROR)
    await ada.command("/hyperactive goal week Ship")
    await see(home, "Ship")


async def test_five_thousand_long_items_fit_and_page(records, ada, see):
    def fill(ctx):
        text = "<&> 🎯" * 200
        firsts = [
            filing.file_goal(ctx, text, Horizon.YEAR).item,
            filing.file_promise(ctx, text, due=ctx.read_when("today")).item,
            filing.file_decision(ctx, text, revisit=ctx.read_when("friday"), why=text).item,
            asking.file_card(ctx, text, options=[f"{n}" * 75 for n in range(10)]).item,
        ]
        rows = [first.model_dump(exclude={"id"}) | {"next_at": None} for first in firsts]
        copies = [rows[number % 4] | {"number": number} for number in range(5, 5_001)]
        ctx.session.connection().execute(insert(Item), copies)
        ctx.profile.last_number = 5_000

    await records.change(ada, fill)
    home = await ada.open_home()
    await ada.tap(home, "More…", near="Due today")
    await ada.tap(home, "Promises (1,250)")
    await ada.tap(home, "Cards that wait for you (1,250)")
    await see(home, "1–20 of 1,250")
    await ada.tap(home, "Goals (1,250)")
    await see(home, "Year goal")
    await ada.tap(home, "Next")
    await see(home, "21–40 of 1,250")
    await ada.tap(home, "More…", near="🎯 *#")
    await ada.tap(home, "Edit")
    assert "Or another goal" in ada.modal.inputs


async def test_a_snoozed_item_leaves_what_is_due_and_stays_in_sight(records, ada, workspace, see):
    await ada.command("/hyperactive promise send the deck today")
    await ada.command("/hyperactive snooze 1 friday")
    workspace.clock.advance(timedelta(days=1))
    text = (await ada.open_home()).text
    assert text.index("Nothing is due") < text.index("Coming up") < text.index("send the deck")


async def test_an_item_is_snoozed_until_a_picked_time(records, ada, see):
    await ada.command("/hyperactive promise send the deck today")
    home = await ada.open_home()
    await ada.tap(home, "More…")
    await ada.tap(home, "Snooze until…")
    await ada.submit({"Until": "2027-01-13", "Time": "14:30"})
    await see(home, "Wed 13 Jan 2027, 14:30")


async def test_a_pause_shows_and_ends_in_home(records, ada):
    await ada.command("/hyperactive pause")
    home = await ada.open_home()
    assert "Paused until you resume" in home.text
    await ada.tap(home, "Resume")
    await eventually(lambda: "Paused" not in home.text)


async def test_slack_takes_every_sample(records):
    views = [view for view in home_samples().values() if not isinstance(view, Message)]
    for view in views:
        assert (await records.services.slack.client.api_call("blocks.validate", json={"view": view}))["ok"]
    assert len(views) > 10
