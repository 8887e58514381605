"""Every open item can be reached from Home, and what comes of a tap is shown where it was made."""

import re

from cells.hyperactive.cards import asking
from cells.hyperactive.items import filing
from cells.hyperactive.vocabulary import Horizon
from tests.support.waiting import eventually


async def in_order(shown, *words):
    pattern = ".*".join(map(re.escape, words))
    await eventually(lambda: re.search(pattern, shown.text, re.S), explain=lambda: f"{words} in {shown!r}")


def promises(count, due, **more):
    def file(ctx):
        for number in range(count):
            filing.file_promise(ctx, f"task {number:02}", due=ctx.read_when(due), **more)

    return file


async def test_a_row_with_no_facts_has_no_empty_line(records, ada):
    await ada.command("/hyperactive decide use tabs")
    home = await ada.open_home()
    assert "use tabs" in home.text and "__" not in home.text


async def test_an_opened_goal_dates_its_items_and_leads_to_the_rest(records, ada, see):
    await ada.command("/hyperactive goal week Ship")
    await records.change(ada, promises(22, "friday", goal=1))
    home = await ada.open_home()
    await ada.tap(home, "More…", near="Ship")
    under = home.text.partition("Under it:")[2].partition("Coming up")[0]
    assert (under.count("task"), under.count("15 Jan")) == (8, 8)
    assert "…and 14 more" in under
    await ada.tap(home, "See all 22", near="Under it:")
    await in_order(home, "Under #1 Ship", "task 19", "1–20 of 22")
    await ada.tap(home, "Next")
    await ada.tap(home, "Done", near="task 21")
    await in_order(home, "task 20", "task 21", "✅ Done")


async def test_an_item_under_an_opened_goal_opens_with_its_buttons(records, ada):
    await ada.command("/hyperactive goal week Ship")
    await records.change(ada, promises(3, "friday", goal=1))
    home = await ada.open_home()
    await ada.tap(home, "More…", near="Ship")
    await ada.tap(home, "More…", near="task 01")
    await ada.tap(home, "Drop")
    await in_order(home, "task 00", "task 01", "Dropped", "task 02")


async def test_snoozed_items_are_listed_by_when_they_come_back(records, ada):
    await records.change(ada, promises(11, "today"))
    for number in range(1, 12):
        await ada.command(f"/hyperactive snooze {number} march 3")
    await ada.command("/hyperactive promise call Kim tomorrow")
    await in_order(await ada.command("/hyperactive"), "call Kim", "task 00", "…and 2 more")
    home = await ada.open_home()
    await in_order(home, "call Kim", "task 00", "…and 6 more")
    await ada.tap(home, "See all 12")
    await in_order(home, "call Kim", "task 10")


async def test_the_overview_has_each_open_item_once(records, ada):
    for typed in (
        "goal week Ship",
        "decide We use SQLite",
        "decide We stay remote --revisit friday",
        "promise water the plants",
        "followup 1 today at 3pm how is it going",
        "pause #1",
    ):
        await ada.command(f"/hyperactive {typed}")
    assert sorted(re.findall(r"\*#(\d+)\*", (await ada.open_home()).text)) == list("12345")


async def test_what_is_due_is_counted_to_the_end(records, ada):
    await records.change(ada, promises(60, "today"))
    home = await ada.open_home()
    await ada.tap(home, "See all 60")
    assert "1–20 of 60" in home.text


async def test_finished_and_snoozed_rows_stay_where_they_were(records, ada, see):
    await records.change(ada, promises(5, "today"))
    home = await ada.open_home()
    await ada.tap(home, "Done", near="task 01")
    await in_order(home, "task 00", "task 01", "✅ Done", "task 02")
    await ada.tap(home, "Done", near="task 02")
    await in_order(home, "task 00", "task 02", "✅ Done", "task 03")
    await ada.tap(home, "More…", near="task 03")
    await ada.tap(home, "Snooze until…")
    await ada.submit({"Until": "2027-01-13"})
    await see(home, "💤 Snoozed")
    await in_order(home, "task 00", "task 03", "💤 Snoozed", "task 04")


async def test_a_refused_tap_is_explained_beside_its_row(records, ada, see):
    await records.change(ada, promises(3, "friday"))
    home = await ada.open_home()
    await ada.tap(home, "More…", near="task 01")
    old = home.frozen()
    await ada.command("/hyperactive done 2")
    await ada.tap(old, "Edit", wait=False)
    await see(home, "#2 is already done")
    await in_order(home, "task 00", "task 01", "#2 is already done", "task 02")
    assert not ada.dms("already done")


async def test_saved_settings_are_confirmed_beside_their_button_and_can_be_undone(records, ada, see):
    await ada.command("/hyperactive goal week Ship")
    home = await ada.open_home()
    await ada.tap(home, "Settings")
    await ada.submit({"Work hours end": "16:00"})
    await see(home, "✅ Saved")
    await in_order(home, "Ship", "✅ Saved", "-16:00")
    await ada.tap(home, "Undo")
    await eventually(lambda: "-16:00" not in home.text and "Saved" not in home.text)


async def test_the_fullest_overview_fits_slack(records, ada, ben):
    def fill(ctx):
        long = "<&> " * 999
        filing.file_goal(ctx, f"Ship {long}", Horizon.WEEK, why=long)
        for _ in range(13):
            filing.file_goal(ctx, "Aim", Horizon.WEEK, parent=1)
            filing.file_decision(ctx, "SQLite")
            asking.file_card(ctx, "Lunch?")
        promises(7, "today")(ctx)
        promises(7, "friday")(ctx)

    await records.change(ada, fill)
    for number in range(5):
        await ada.command(f"/hyperactive ask @ben Question {number}?")
    await ada.command("/hyperactive pause")
    home = await ada.open_home()
    await ada.tap(home, "More…", near="🎯 *#1* Ship")
    assert home.text.count("…and") == 7


async def test_a_finished_row_keeps_its_place_in_a_commands_list_too(records, ada):
    await records.change(ada, promises(4, "friday"))
    shown = await ada.command("/hyperactive")
    await ada.tap(shown, "Open")
    await ada.tap(shown, "Done", near="task 02")
    await in_order(shown, "task 01", "task 02", "✅ Done", "task 03")


async def test_the_short_lists_in_replies_count_the_rest(records, ada):
    await records.change(ada, promises(8, "friday"))
    assert "and 3 more" in (await ada.command("/hyperactive done task")).text
    await ada.command("/hyperactive decide choice 0")
    for number in range(1, 6):
        revised = await ada.command(f"/hyperactive decision 9 revise choice {number}")
    assert "Earlier: 2 more" in revised.text
