"""With Slack's rate limits on, background work holds up neither people nor other background work."""

from dataclasses import replace
from datetime import timedelta

import pytest
from sqlmodel import select

from bot.sandbox import Fault
from bot.sandbox.wire import TEAM_ID
from bot.slack.letters import queue_message
from bot.slack.message import notice
from cells.hyperactive.channels import schedules
from cells.kit.actor import Actor
from storage.tables.people import Person
from tests.support.company import at_time
from tests.support.workspace import GENERAL, eventually

HOUR = timedelta(hours=1)


@pytest.fixture
async def services(start_bot, sandbox):
    sandbox.rates.enabled = True
    return (await start_bot(slack={"pace": True})).services


async def schedule(services, user, start, channel, what, after=HOUR):
    actor = await services.directory.actor(user.id)
    await services.core.hyperactive.change(actor, start, channel, at_time(services.clock() + after), what)


async def test_thirty_channel_reminders_leave_a_turn_for_sharing(services, sandbox, ada, ben):
    channels = sandbox.workspace.directory.channels
    for number in range(30):
        channel = channels[f"C1N{number}"] = replace(channels[GENERAL], id=f"C1N{number}")
        await schedule(services, (ada, ben)[number % 2], schedules.start_reminder, channel.id, "Lunch")
    sandbox.clock.advance(HOUR)
    await eventually(lambda: sandbox.log.counts["conversations.info"] >= 6)
    await ada.command("/hyperactive decide use Postgres --share", channel=GENERAL)
    await ben.wait_for_message("use Postgres", channel=GENERAL)
    assert sandbox.log.counts["conversations.info"] < 30


async def test_a_first_check_in_lists_its_members_and_holds_up_no_reminder(services, workspace, sandbox, ada):
    people = [workspace.add_user(f"new{number}", tz="America/New_York") for number in range(20)]
    outside = workspace.add_user("elsewhere")
    outside.leave(GENERAL)
    sandbox.faults.add("users.list", Fault.DELAY, seconds=4)
    await schedule(services, ada, schedules.start_check_in, GENERAL, ())
    await schedule(services, ada, schedules.start_reminder, GENERAL, "Lunch", HOUR * 1.01)
    sandbox.clock.advance(HOUR)
    await eventually(lambda: sandbox.log.counts["users.list"])
    sandbox.clock.advance(HOUR * 0.01)
    await ada.wait_for_message("Lunch", channel=GENERAL)
    assert not people[0].dms()
    await eventually(lambda: all(person.dms("check-in") for person in people))
    assert sandbox.log.counts["users.info"] == 1
    assert outside.id not in await services.database.read(lambda s: s.exec(select(Person.user_id)).all())


async def test_more_new_people_are_written_to_than_slack_opens_dms_for(services, workspace, sandbox):
    people = [workspace.add_user(f"new{number}") for number in range(30)]

    def owe_all(session):
        for person in people:
            queue_message(session, Actor(TEAM_ID, person.id), notice("Hello"))

    def stored(session):
        return set(session.exec(select(Person.dm_channel)))

    await services.database.write(owe_all)
    await eventually(lambda: all(len(person.dms("Hello")) == 1 for person in people))
    assert sandbox.log.counts["conversations.open"] < 15

    async def all_are_stored():
        return await services.database.read(stored) == {person.dm for person in people}

    await eventually(all_are_stored)
