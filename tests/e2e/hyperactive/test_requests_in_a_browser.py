import pytest

from tests.support.browser import open_page
from tests.support.hyperactive import MONDAY, Days


@pytest.mark.browser
async def test_three_people_in_three_zones_on_a_phone(sandbox, workspace, start_bot, tmp_path):
    workspace.clock.move_to(MONDAY)
    days = Days(workspace, await start_bot())
    async with open_page(sandbox.url, phone=True) as slack:
        await slack.send("/hyperactive request @chitra update the runbook by Wednesday")
        await slack.wait_for("Request #1")
        await slack.send("/hyperactive ask @ben Where is the contract?")
        await slack.wait_for("Card #2")
        await slack.screenshot(tmp_path / "1-asked.png")

        await slack.switch_user("Ben")
        card = await slack.wait_for("Where is the contract?")
        await days.settled()
        await slack.open_thread(card)
        await slack.reply("In the top drawer")
        await slack.wait_for("Answered “In the top drawer”", within=slack.thread)
        await slack.screenshot(tmp_path / "2-replied.png")

    async with open_page(sandbox.url, phone=True) as slack:
        await slack.switch_user("Chitra")
        await slack.move_clock("Next morning")
        request = await slack.wait_for("asks this of you")
        await days.settled()
        await slack.screenshot(tmp_path / "3-request.png")
        await slack.tap("Accept", within=request)
        await slack.wait_for("it is now your promise")

        await slack.switch_user("Ada")
        await slack.move_clock("Next morning")
        await slack.wait_for("accepted")
        await slack.send("/hyperactive list @chitra")
        await slack.wait_for("owes you")
        await slack.screenshot(tmp_path / "4-told.png")
        await slack.open_home()
        await slack.see("Promised by", within=slack.home)
        await slack.screenshot(tmp_path / "5-home.png")
