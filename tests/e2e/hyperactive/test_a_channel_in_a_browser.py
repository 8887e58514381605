import pytest

from tests.support.browser import open_page
from tests.support.model_server import ModelServer
from tests.support.panel_models import TWO_SEATS, PanelModels

pytestmark = pytest.mark.browser


async def go_to_general(slack, name):
    await slack.switch_user(name)
    await slack.open("general")


async def test_a_decision_is_shared_recalled_and_found_on_a_phone(sandbox, start_bot, tmp_path):
    async with ModelServer() as server, open_page(sandbox.url, phone=True) as slack:
        await start_bot(**PanelModels(server).settings())
        await go_to_general(slack, "Ben")
        await slack.send("/hyperactive decide Never ship on Friday --why nobody is on call --share")
        await slack.wait_for("Decided by")
        await slack.screenshot(tmp_path / "1-shared.png")

        await go_to_general(slack, "Ada")
        await slack.send(f"/storm Should we ship on Friday? {TWO_SEATS}")
        panel = await slack.wait_for("Recommendation")
        await slack.see("Decided on", within=panel)
        await slack.tap("Adopt as decision", within=panel)
        await slack.see("adopted this recommendation", within=panel)
        await slack.screenshot(tmp_path / "2-adopted.png")
        await slack.tap("Share", within=panel)
        await slack.see("Dissent", within=slack.modal)
        await slack.screenshot(tmp_path / "2-preview.png")
        await slack.tap("Share", within=slack.modal)
        await slack.see("in this channel's log", within=panel)

        await slack.switch_user("Chitra")
        await slack.open_dm()
        await slack.send("/hyperactive decisions ship")
        await slack.see("Ship on Monday", within=await slack.wait_for("Never ship on Friday"))
        await slack.screenshot(tmp_path / "3-found.png")


async def test_a_vote_a_reminder_and_a_check_in_on_a_phone(sandbox, start_bot, tmp_path):
    await start_bot()
    async with open_page(sandbox.url, phone=True) as slack:
        await go_to_general(slack, "Ada")
        await slack.send("/hyperactive remind #general about the retro in 4 minutes")
        await slack.send("/hyperactive ask #general Pizza or tacos? --options Margherita, Carnitas")
        for name in ("Chitra", "Ben", "Ada"):
            await go_to_general(slack, name)
            await slack.tap("Vote", within=await slack.wait_for("Pizza or tacos?"), near="Carnitas")
            await slack.wait_for("You voted for Carnitas")
        await slack.screenshot(tmp_path / "1-voted.png")
        await slack.tap("Close")
        await slack.confirm("Close it")
        await slack.see("Closed with 3 votes")
        await slack.send("/hyperactive checkin #general in 3 minutes --ask What is your plan today?")
        await slack.move_clock("+5 min")
        await slack.screenshot(tmp_path / "2-set-up.png")

        for name, answers in (
            ("Ben", {"What is your plan today?": "The importer"}),
            ("Chitra", {"What is your plan today?": "The runbook"}),
        ):
            await slack.switch_user(name)
            await slack.open_dm()
            await slack.tap("Answer", within=await slack.wait_for("Time for the check-in"))
            await slack.see("Only what you write", within=slack.modal)
            await slack.screenshot(tmp_path / "3-form.png")
            await slack.submit(answers)
            await slack.see("You answered")
        await slack.open("general")
        await slack.see("The runbook", within=await slack.wait_for("2 answers"))
        await slack.see("the retro")
        await slack.screenshot(tmp_path / "4-digest.png")
