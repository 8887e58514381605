import pytest

from tests.support.browser import open_page
from tests.support.workspace import GENERAL


@pytest.mark.browser
@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
async def test_home_a_form_track_this_and_the_review(records, sandbox, ben, phone):
    await ben.say("Could you send me the Q3 numbers by Friday?", channel=GENERAL)
    async with open_page(sandbox.url, phone=phone) as slack:
        await slack.open_home()
        await slack.tap("Show me how it works", within=slack.home)
        await slack.tap("Done", within=slack.home)
        await slack.see("✅ Done", within=slack.home)

        await slack.tap("+ Goal", within=slack.home)
        await slack.submit({"What's the goal?": "Ship the beta", "Check in on": "2027-01-14"})
        await slack.see("Goal #2 filed", within=slack.home)

        await slack.open("general")
        await slack.shortcut("Track this", await slack.wait_for("Q3 numbers"))
        await slack.submit({"Goal": "#2 Ship the beta"})
        await slack.see("Goal: Ship the beta", within=await slack.wait_for("Promise #4 filed"))

        await slack.open_home()
        await slack.see("Q3 numbers", within=slack.home)
        await slack.tap("Review my week", within=slack.home)
        await slack.see("1 promise kept", within=slack.modal)
        await slack.page.keyboard.press("Escape")
        await slack.open_dm()
        await (await slack.wait_for("Your week")).get_by_role("img", name="Your week").wait_for()
