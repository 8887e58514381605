"""A newcomer is told once what Cellbot is."""

from datetime import timedelta

import pytest

from bot.sandbox import Fault
from tests.support.hyperactive import MONDAY, Days
from tests.support.waiting import eventually
from tests.support.workspace import GENERAL

HELLO = "I'm Cellbot"


@pytest.fixture
async def days(workspace, start_bot):
    return Days(workspace, await start_bot())


def introductions(person):
    return [each for each in person.messages() if HELLO in each.text]


async def visit(sandbox, days, *people):
    """A fresh newcomer's introduction shows that the visits before theirs have been handled."""
    for person in people:
        sandbox.client(person.id).open_app("messages")
    await eventually(lambda: introductions(people[-1]))
    await days.settled()


@pytest.mark.parametrize("fault", [Fault.SERVER_ERROR, Fault.LOST_REPLY])
async def test_repeated_visits_give_two_lines_once_whatever_slack_does(sandbox, days, ada, ben, fault):
    sandbox.faults.add("chat.postMessage", fault)
    await visit(sandbox, days, ada, ada, ada)
    await visit(sandbox, days, ada, ben)
    (only,) = ada.dms()
    assert HELLO in only.text and len(only.text.splitlines()) == 2
    assert sandbox.faults.fired[fault] == 1


async def test_a_visit_just_before_a_stop_is_answered_once(sandbox, workspace, start_bot, ada, ben):
    bot = await start_bot()
    sandbox.faults.add("chat.postMessage", Fault.ERROR_AFTER_TAKING)
    sandbox.client(ada.id).open_app("messages")
    await ada.wait_for_dm(HELLO)
    await bot.stop()
    await visit(sandbox, Days(workspace, await start_bot()), ada, ben)
    assert len(introductions(ada)) == 1


@pytest.mark.parametrize(
    "typed",
    ["request @ben review the draft --due friday", "ask @ben Tacos?", "checkin #general every day at 16:00"],
)
async def test_the_first_thing_from_a_teammate_carries_it(sandbox, workspace, days, ada, ben, typed):
    await ada.command(f"/hyperactive {typed}", channel=GENERAL)
    await days.go_by(timedelta(minutes=70))
    first = await ben.wait_for_dm(HELLO)
    assert first.buttons and HELLO not in first.notification and ben.dms()[0] == first
    await ada.command("/hyperactive request @ben book the room --due tomorrow")
    await days.go_by(timedelta(days=1))
    await ben.wait_for_dm("book the room")
    await visit(sandbox, days, ben, workspace.add_user("cy"))
    assert introductions(ben) in ([first], [])  # A redrawn message is without it.


async def test_whoever_has_filed_something_is_not_told(sandbox, workspace, days, ada, ben):
    await ada.command("/hyperactive promise send the deck in 5 minutes")
    await ben.command("/hyperactive request @ada book the room --due tomorrow")
    await days.go_by(timedelta(hours=1))
    await ada.wait_for_dm("send the deck")
    await visit(sandbox, days, ada, ben, workspace.add_user("cy"))
    assert introductions(ada) == introductions(ben) == []


async def test_a_visit_in_quiet_hours_notifies_nobody_then_or_later(sandbox, workspace, days, ada, ben):
    workspace.clock.move_to(MONDAY + timedelta(hours=13))
    await visit(sandbox, days, ada, ada)
    await days.go_by(timedelta(hours=11))
    await visit(sandbox, days, ada, ben)
    assert [each.is_ephemeral for each in ada.messages()] == [True]
