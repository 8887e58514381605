from datetime import timedelta

import pytest

from tests.support.browser import open_page
from tests.support.hyperactive import Days


@pytest.mark.browser
async def test_a_morning_dm_its_menus_and_reactions_on_a_phone(
    sandbox, workspace, start_bot, ada, ben, tmp_path
):
    days = Days(workspace, await start_bot())
    for task in ("send Sam the deck", "book the offsite room", "sign the contract", "call the bank"):
        await ada.command(f"/hyperactive promise {task} tomorrow")
    for task in ("review the budget", "write the launch post"):
        await ada.command(f"/hyperactive promise {task} wednesday")
    await ada.command("/hyperactive star launch post")
    await days.go_by(timedelta(days=1, hours=12))
    await ben.command("/hyperactive ask @ada Which room? --options Red,Green")
    await days.go_by(timedelta(hours=11))

    async with open_page(sandbox.url, phone=True) as slack:
        dm = await slack.wait_for("4 promises still overdue")
        await slack.screenshot(tmp_path / "1-morning.png")
        await slack.choose("Snooze", within=dm, near="review the budget")
        await slack.see("Snoozed until", within=dm)
        await dm.get_by_role("combobox").last.select_option(label="Next week")
        await slack.wait_for("Moved 4 items")
        await slack.screenshot(tmp_path / "2-moved.png")

    async with open_page(sandbox.url) as slack:
        await slack.open("general")
        await slack.send("I'll order the laptops on Friday")
        said = await slack.wait_for("order the laptops")
        await said.hover()
        await slack.react("pushpin", said)
        await slack.see("📌 1", within=said)
        await slack.screenshot(tmp_path / "3-pinned.png")
        await ada.wait_for_dm("Order the laptops")
