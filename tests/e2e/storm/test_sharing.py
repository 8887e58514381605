"""One person's backlog holds up nobody else."""

import asyncio

from cells.storm.panels.queueing import MOST_RUNNING_EACH
from storage.inbox import MOST_AT_ONCE_EACH
from tests.support.model_server import Reply
from tests.support.workspace import GENERAL, eventually


async def test_many_slow_mentions_leave_room_for_another_person(start_bot, models, ada, ben):
    later = asyncio.Event()
    models.server.respond = lambda request: (
        Reply("At last.", hold=later) if "slowly" in request.text else "Hi!"
    )
    await start_bot(**models.settings())
    said = [await ada.say(f"@Cellbot count slowly to {n}", channel=GENERAL) for n in range(70)]
    await models.server.wait_for_requests(MOST_AT_ONCE_EACH)
    await ben.ask("Hello there", containing="Hi!")
    assert len(models.server.requests) == MOST_AT_ONCE_EACH + 1
    later.set()
    await ada.wait_for_message("At last", thread=said[-1], timeout=120)


async def test_many_panels_take_turns_and_leave_room_for_another_person(start_bot, models, ada, ben):
    later = asyncio.Event()
    models.report = Reply("A view.", hold=later)
    await start_bot(**models.settings(provider={"calls_in_flight": 4}))
    for n in range(MOST_RUNNING_EACH + 1):
        await ada.command(f"/storm Ship {n}? --seat operations --seat support", channel=GENERAL, wait=False)
    await ada.wait_for_message("Waiting its turn", channel=GENERAL)
    await models.server.wait_for_requests(3)
    models.server.script("Hi!")
    await ben.ask("Hello there", containing="Hi!")

    later.set()
    verdicts = MOST_RUNNING_EACH + 1
    await eventually(lambda: sum("Recommendation" in each.text for each in ada.messages(GENERAL)) == verdicts)
