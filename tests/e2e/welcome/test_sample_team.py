"""`cellbot demo --sample` opens on a team in mid-week."""

import re
from datetime import timedelta

import pytest

from bot.cli.sample_team import SampleTeam
from tests.docs.reference import DOCS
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


async def test_the_readme_quotes_what_the_bot_answers(workspace, start_bot, ada):
    await SampleTeam((await start_bot()).services, workspace.clock).work_until_midweek()
    table = (DOCS.parent / "README.md").read_text(encoding="utf-8").partition("| Ada writes |")[2]
    rows = table.partition("\n\n")[0].splitlines()[2:]
    assert rows
    for row in rows:
        written, quoted = (cell.strip().replace("<br>", "\n") for cell in row.split("|")[1:3])
        reply = await ada.ask(written)
        as_read = re.sub(r"<@U0(\w+)>", lambda found: f"@{found[1].title()}", reply.text)
        as_read = as_read.replace(f"<#{GENERAL}>", "#general").replace("*", "**")
        assert as_read.startswith(quoted.partition("\n<kbd>")[0])
        assert {*re.findall("<kbd>(.+?)</kbd>", quoted)} <= {*reply.buttons}
