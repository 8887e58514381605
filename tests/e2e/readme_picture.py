"""Takes the README's picture of the sample team: pytest tests/e2e/readme_picture.py"""

from bot.cli.sample_team import SampleTeam
from tests.docs.reference import DOCS
from tests.support.browser import open_page


async def test_take_the_picture(sandbox, workspace, start_bot):
    await SampleTeam((await start_bot()).services, workspace.clock).work_until_midweek()
    async with open_page(sandbox.url, scale=2) as slack:
        await slack.page.set_viewport_size({"width": 1180, "height": 806})
        await slack.wait_for("Approve the beta prices")
        await slack.messages.last.scroll_into_view_if_needed()
        await slack.screenshot(DOCS / "screenshot.png")
