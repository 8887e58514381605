"""Takes the README's picture in the sandbox: pytest tests/e2e/readme_picture.py"""

from tests.docs.reference import DOCS
from tests.support.browser import open_page
from tests.support.hyperactive import MONDAY, Days


async def test_take_the_picture(sandbox, workspace, start_bot, ada):
    workspace.clock.move_to(MONDAY)
    days = Days(workspace, await start_bot())
    await ada.command("/hyperactive goal week Ship the beta --why launch is close --follow-up tomorrow")
    await ada.command("/hyperactive promise send Sam the deck tomorrow --goal 1")
    await ada.command("/hyperactive ask Invite the design partners? --recommend yes --goal 1")
    async with open_page(sandbox.url, scale=2) as slack:
        await slack.page.set_viewport_size({"width": 1100, "height": 640})
        await slack.move_clock("+1 day")
        await slack.wait_for("3 things for you")
        await days.settled()
        await slack.screenshot(DOCS / "screenshot.png")
