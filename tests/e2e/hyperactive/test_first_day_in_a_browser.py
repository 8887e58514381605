import pytest

from tests.support.browser import open_page
from tests.support.hyperactive import MONDAY, Days


@pytest.mark.browser
async def test_file_move_the_clock_tap_and_ask_why(sandbox, workspace, start_bot, ada, tmp_path):
    workspace.clock.move_to(MONDAY)
    days = Days(workspace, await start_bot())
    async with open_page(sandbox.url) as slack:
        await slack.wait_for("I'm Cellbot")
        await slack.send("/hyperactive goal week Ship the beta --why launch is close")
        await slack.wait_for("Goal #1")
        await slack.send("/hyperactive promise send Sam the deck tomorrow --goal 1")
        await slack.wait_for("Promise #2")
        await slack.send("/hyperactive ask Invite the design partners? --recommend yes --goal 1")
        await slack.wait_for("Card #3")
        await slack.screenshot(tmp_path / "filed.png")

        await slack.move_clock("+1 day")
        dm = await slack.wait_for("2 things for you")
        await days.settled()
        await slack.screenshot(tmp_path / "nudged.png")
        introduction, *reminders = ada.dms()
        assert "I'm Cellbot" in introduction.text
        assert [each.text.count("Goal: Ship the beta") for each in reminders] == [2]

        await slack.tap("Done", within=dm)
        await slack.tap("Yes", within=await slack.wait_for("1 thing for you"))
        await slack.see("Answered Yes", within=await slack.wait_for("Nothing here needs you now"))
        assert ada.dms() == [introduction, *reminders]

        await slack.send("/hyperactive why")
        await slack.see("launch is close", within=await slack.wait_for("The promise had come due"))
        await slack.screenshot(tmp_path / "explained.png")
