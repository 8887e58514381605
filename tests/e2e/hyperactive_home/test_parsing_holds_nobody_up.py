"""Text is parsed on threads of its own: never on the event loop, and never in a transaction."""

import threading

import pytest

from bot.slack.grammar import Takes, parse_arguments
from cells.hyperactive.when import reading
from cells.kit.errors import Refusal
from tests.support.waiting import eventually
from tests.support.workspace import GENERAL


@pytest.fixture
def threads(monkeypatch):
    """The pool of each thread that has read a time."""
    names, fold = [], reading.fold

    def watched(text):
        names.append(threading.current_thread().name.partition("_")[0])
        return fold(text)

    monkeypatch.setattr(reading, "fold", watched)
    return names


async def test_no_door_reads_a_time_in_a_transaction(records, ada, ben, threads):
    async def reads_apart(act):
        threads.clear()
        result = await act
        await eventually(lambda: threads)
        assert set(threads) == {"parse"}
        return result

    for typed in (
        "promise send the deck by friday",
        "goal week Ship by friday",
        "followup 2 tomorrow how is it",
        "decide SQLite --revisit in a month",
        "pause tomorrow",
        "pause 1 1 1",
    ):
        await reads_apart(ada.command(f"/hyperactive {typed}"))
    snoozed = await reads_apart(ada.command("/hyperactive snooze 1 tomorrow"))
    await reads_apart(ada.tap(snoozed, "Next week"))
    await ada.command("/hyperactive edit 1")
    await reads_apart(ada.submit({"Due": "2027-01-20"}))
    await ada.command("/hyperactive settings")
    await reads_apart(ada.submit({"Back on": "2027-01-20"}))
    await reads_apart(ada.say("I'll call Kim tomorrow"))
    offer = await ada.wait_for_dm("File this promise?")
    threads.clear()
    await ada.tap(offer, "File it")
    assert not threads  # The offer holds the time that was read.
    await reads_apart(ada.shortcut("Track this", await ben.say("Send me it by Friday", channel=GENERAL)))


def test_flags_without_end_are_refused():
    with pytest.raises(Refusal, match="100 flags at most"):
        parse_arguments('x --why "a ' * 1_000, {"why": Takes.TEXT})
