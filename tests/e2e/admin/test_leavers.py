from datetime import timedelta

import pytest

from bot.admin.leavers import Leavers
from bot.sandbox.faults import Fault
from storage.forget import teams_holding
from storage.people import find_person
from storage.tables import metadata
from tests.support.workspace import GENERAL, eventually


@pytest.fixture
async def services(start_bot, ada):
    bot = await start_bot()
    await ada.command("/hyperactive promise see the oncologist")
    return bot.services


async def person(services, user):
    return await services.database.read(find_person, services.slack.identity.team_id, user.id)


async def deactivate(services, user):
    user.change(deactivated=True)

    async def is_known():
        return (await person(services, user)).deactivated

    await eventually(is_known)


async def holds(services, user):
    return bool(await services.database.read(teams_holding, user.id))


def everything(session):
    return str([session.execute(table.select()).all() for table in metadata.sorted_tables])


async def test_a_leaver_goes_and_the_other_side_of_what_they_shared_stays(services, ada, ben, cellbot):
    await ada.command("/hyperactive ask @ben Is the okapi fed?")
    await ben.command("/hyperactive answer 1 Yes")
    await ada.command("/hyperactive ask @ben Is the zebra fed?")
    await ben.command("/hyperactive ask @ada Is the tapir fed?")
    await deactivate(services, ada)
    result = await cellbot("forget", ada.id)
    assert (result.exit_code, result.stdout.partition(".")[0]) == (0, f"Erased Ada ({ada.id})")
    assert not await holds(services, ada)
    assert "oncologist" not in await services.database.read(everything)
    okapi, zebra, tapir = [(await ben.command(f"/hyperactive show {number}")).text for number in (1, 2, 3)]
    assert "okapi" in okapi and "Yes" in okapi
    assert "zebra" in zebra and "zebra" not in (await ben.command("/hyperactive list")).text
    assert "tapir" in tapir
    assert f"erasure        {ada.id}  by cellbot forget" in (await cellbot("audit")).stdout


async def test_somebody_still_here_is_erased_only_after_a_yes(services, ada, cellbot):
    for typed in ("n\n", ""):
        assert (await cellbot("forget", ada.id, typed=typed)).exit_code == 1
        assert await holds(services, ada)
    assert (await cellbot("forget", f"<@{ada.id}>", "--yes")).exit_code == 0
    assert "oncologist" not in (await ada.command("/hyperactive list")).text


async def test_a_name_or_a_wrong_id_erases_nobody(services, ada, cellbot):
    assert f"Ada is {ada.id}" in (await cellbot("forget", "@ada", "--yes")).stderr
    wrong = await cellbot("forget", "U0NOBODY", "--yes")
    assert (wrong.exit_code, "holds nothing" in wrong.stderr) == (1, True)
    assert await holds(services, ada)


async def test_the_setting_erases_once_the_days_have_passed(start_bot, sandbox, ada, ben, cellbot):
    bot = await start_bot(forget_leavers_after_days=30)
    for user in (ada, ben):
        await user.command("/hyperactive promise send the deck")
    await deactivate(bot.services, ada)
    sandbox.clock.advance(timedelta(days=29))
    await Leavers(bot.services, 30).forget_due()
    assert await holds(bot.services, ada)
    await bot.stop()
    sandbox.clock.advance(timedelta(days=1))
    services = (await start_bot(forget_leavers_after_days=30)).services

    async def is_erased():
        return not await holds(services, ada)

    await eventually(is_erased)
    assert await holds(services, ben)
    assert "by forget_leavers_after_days" in (await cellbot("audit")).stdout


async def test_nobody_is_erased_whom_slack_does_not_confirm(services, sandbox, ada):
    await deactivate(services, ada)
    sandbox.clock.advance(timedelta(days=31))
    sandbox.faults.add("users.info", Fault.ERROR, error="internal_error")
    await Leavers(services, 30).forget_due()
    assert await holds(services, ada)
    ada.change(deactivated=False, announce=False)
    await Leavers(services, 30).forget_due()
    assert (await person(services, ada)).deactivated_at is None

    await deactivate(services, ada)
    await Leavers(services, 30).forget_due()
    assert await holds(services, ada)


async def test_forgetting_oneself_says_that_the_opt_out_and_the_log_stay(services, ada, cellbot):
    await ada.command("/hyperactive unwatch me")
    await ada.command("/hyperactive export")
    question = await ada.command("/hyperactive forget")
    assert "audit log" in question.text
    await ada.tap(question, "Delete everything", wait=False)
    await eventually(lambda: "deleted everything" in question.text)
    assert "except your opt-outs" in question.text
    assert [line.split()[1] for line in (await cellbot("audit")).stdout.splitlines()] == ["export", "erasure"]
    await cellbot("forget", ada.id, "--yes")
    assert not await holds(services, ada)


async def test_requests_either_way_and_shared_decisions_outlast_a_leaver(services, ada, ben, cellbot):
    await ada.command("/hyperactive request @ben feed the okapi by Friday")
    await ben.command("/hyperactive accept 1")
    await ada.command("/hyperactive request @ben feed the zebra by Friday")
    await ben.command("/hyperactive request @ada feed the tapir by Friday")
    await ada.command("/hyperactive accept 4")
    await ada.command("/hyperactive decide Use PostgreSQL --share", channel=GENERAL, wait=False)
    post = await ben.wait_for_message("Use PostgreSQL", channel=GENERAL)
    assert "stay in channels' logs: 1" in (await cellbot("forget", ada.id, "--yes")).stdout
    okapi, zebra, tapir = [(await ben.command(f"/hyperactive show {number}")).text for number in (1, 2, 3)]
    assert "Promise #1" in okapi and "feed the okapi" in (await ben.command("/hyperactive list")).text
    assert "feed the zebra" in zebra and "Taken back" in zebra
    assert "feed the tapir" in tapir and "Closed" in tapir
    assert "Use PostgreSQL" in (await ben.command("/hyperactive decisions")).text

    assert (await cellbot("forget", ada.id, "--yes", "--with-decisions")).exit_code == 0
    await eventually(lambda: "PostgreSQL" not in post.text)
    assert not await holds(services, ada)
