import pytest

from tests.support.browser import open_page

pytestmark = pytest.mark.browser


async def test_a_stand_up_is_typed_changed_and_asked_about(move_to, sandbox, tmp_path):
    await move_to(12)
    async with open_page(sandbox.url, phone=True) as slack:
        await slack.send("/hyperactive checkin #general every weekday at 10 --ask Yesterday? --ask Today?")
        await slack.see("First day in New York")
        await slack.screenshot(tmp_path / "1-set-up.png")
        await slack.tap("Change")
        await slack.see("Leave somebody out", within=slack.modal)
        await slack.screenshot(tmp_path / "2-form.png")
        await slack.submit({"When, if that is to change": "10:15"})
        await slack.see("every weekday at 10:15", within=slack.modal)
        await slack.tap("Close", within=slack.modal)
        await move_to(12)

        await slack.switch_user("Ben")
        await slack.open_dm()
        await slack.open_thread(await slack.wait_for("Time for the check-in"))
        await slack.reply("Yesterday: the importer. Today: its tests. Blocked on staging")
        preview = await slack.wait_for("Share this in", within=slack.thread)
        await slack.screenshot(tmp_path / "3-preview.png")
        await slack.tap("Share it", within=preview)
        await slack.see("It's cleared", within=slack.thread)

    async with open_page(sandbox.url, phone=True) as slack:
        for typed, words in (("unanswered", "Yet to answer: Chitra"), ("blockers", "Blocked on staging")):
            await slack.send(f"/hyperactive checkin {typed}")
            await slack.see(words)
        await slack.send("/hyperactive channel #general")
        await slack.see("Skip Mon")
        await slack.screenshot(tmp_path / "4-reports.png")
        await move_to(34.4)
        await slack.switch_user("Ben")
        await slack.open_dm()
        await slack.see("Open since Mon")
        await slack.send("/hyperactive checkin answers")
        await slack.see("its tests")
        await slack.screenshot(tmp_path / "5-carried.png")


async def test_a_hidden_poll_closes_and_is_logged(move_to, sandbox, tmp_path):
    await move_to(15)
    async with open_page(sandbox.url, phone=True) as slack:
        await slack.send(
            "/hyperactive poll #general Where to? --options Lisbon, Oslo --closes 11am --hidden --several"
        )
        for name, option in (("Ben", "Lisbon"), ("Chitra", "Oslo"), ("Ada", "Oslo")):
            await slack.switch_user(name)
            await slack.open("general")
            await slack.tap("Vote", within=await slack.wait_for("Where to?"), near=option)
            await slack.wait_for(f"You voted for {option}")
        await slack.screenshot(tmp_path / "6-hidden.png")
        await move_to(16.1)
        await slack.tap("Log as decision", within=await slack.wait_for("Oslo won"))
        await slack.see("Decided by")
        await slack.screenshot(tmp_path / "7-closed.png")
        await slack.open_dm()
        await slack.see("Your poll in")
        await slack.screenshot(tmp_path / "8-result.png")
