"""`cellbot demo --sample` opens on a team in mid-week."""

from datetime import timedelta

import pytest

from bot.cli.sample_team import SampleTeam
from tests.support.hyperactive import NEW_YORK
from tests.support.workspace import GENERAL


@pytest.mark.parametrize("days_after_monday", [0, 2])
async def test_a_morning_dm_a_digest_a_request_and_a_log_are_there(
    workspace, start_bot, ada, days_after_monday
):
    workspace.clock.advance(timedelta(days=days_after_monday))
    began = workspace.clock()
    await SampleTeam((await start_bot()).services, workspace.clock).work_until_midweek()
    assert workspace.clock() > began and f"{workspace.clock().astimezone(NEW_YORK):%a %H}" == "Wed 09"
    assert "Done" in ada.dms("Send Chitra the launch plan")[-1].buttons
    assert "Accept" in ada.dms("Approve the beta prices")[-1].buttons
    posts = [each.text for each in ada.messages(GENERAL)]
    assert any("Moved staging" in text and "No final prices" in text for text in posts)
    log = (await ada.command("/hyperactive decisions #general")).text
    assert "The beta runs on Postgres" in log and "Invite 20 teams" in log
