from datetime import timedelta

import pytest

from tests.support.browser import open_page
from tests.support.hyperactive import MONDAY, Days


@pytest.mark.browser
async def test_three_people_delegate_on_a_phone(sandbox, workspace, start_bot, tmp_path):
    workspace.clock.move_to(MONDAY)
    days = Days(workspace, await start_bot())
    workspace.add_user("dee", status_text="Out sick", status_emoji=":face_with_thermometer:")
    async with open_page(sandbox.url, phone=True) as slack:
        await slack.send("/hyperactive request @team fill in the survey by Friday")
        await slack.wait_for("Left out")
        await slack.send("/hyperactive request @ben update the runbook by Thursday")
        await slack.wait_for("Request #3")
        await slack.screenshot(tmp_path / "1-asked.png")
        await days.go_by(timedelta(minutes=10))

        await slack.switch_user("Ben")
        for typed, answer in (
            ("accept 1", "now your promise"),
            ("done 1", "Done"),
            ("comment 2 Chitra knows this one better. May I pass it on?", "pass that on"),
            ("show 2", "Hand over"),
        ):
            await slack.send(f"/hyperactive {typed}")
            shown = await slack.wait_for(answer)
        await slack.screenshot(tmp_path / "2-shown.png")
        await slack.tap("Hand over…", within=shown)
        await slack.screenshot(tmp_path / "3-hand-over.png")
        await slack.submit({"Hand it to": "Chitra"})
        await slack.wait_for("You handed it over")
        await days.go_by(timedelta(days=1))

        await slack.switch_user("Chitra")
        await slack.wait_for("handed over by")
        await slack.screenshot(tmp_path / "4-taken-over.png")

        await slack.switch_user("Ada")
        await slack.wait_for("wrote under")
        await slack.screenshot(tmp_path / "5-told.png")
        await slack.send("/hyperactive show 2")
        await slack.tap("Who is done?", within=await slack.wait_for("Request #2"))
        await slack.tap("Nudge the rest", within=await slack.wait_for("Nudge the rest"))
        await slack.wait_for("I'll nudge")
        await slack.screenshot(tmp_path / "6-who-is-done.png")
        await slack.send("/hyperactive between @chitra")
        await slack.tap("Add a point", within=await slack.wait_for("Everything with"))
        await slack.submit({"What do you want to raise?": "How on-call is going"})
        await slack.wait_for("How on-call is going")
        await slack.screenshot(tmp_path / "7-one-to-one.png")
        await slack.send("/hyperactive between @ben")
        await slack.wait_for("Nothing is open between")
        await slack.send("/hyperactive whosout")
        await slack.wait_for("Out sick")
        await slack.screenshot(tmp_path / "8-out.png")
