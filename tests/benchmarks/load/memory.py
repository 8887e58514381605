"""The bot's memory over 100,000 events, with the tagger and the encoder loaded."""

import asyncio

import psutil

from bot.sandbox.wire import BOT_USER_ID, TEAM_ID, new_id
from tests.benchmarks.figures import show
from tests.support.company import company
from tests.support.model_server import ModelServer
from tests.support.workspace import eventually

EVENTS, STEP = 100_000, 10_000
PEOPLE = 200
AT_ONCE = 4
EVENTS_A_ROUND = 20


async def one_round(sandbox, user, number):
    """A chat turn, three commands, a tap, a visit to Home, and fourteen changes of profile or DND."""

    async def event(**fields):
        callback = {"type": "event_callback", "team_id": TEAM_ID, "event_id": new_id("Ev"), "event": fields}
        await sandbox.delivery.send("events_api", callback)

    await user.ask(f"What is the capital of country R{number}?", containing="model", timeout=60)
    filed = await user.command(f"/hyperactive promise send report R{number} in 3 days")
    await user.tap(filed, "Undo")
    await user.command("/hyperactive")
    await user.command(f"/switchyard write the notes for release {number}")
    await user.open_home()
    profile = sandbox.client(user.id).person.to_wire(sandbox.clock())
    for n in range(7):
        await event(type="user_change", user=profile | {"real_name": f"Person {number}-{n}"})
        await event(type="dnd_updated_user", user=user.id, dnd_status={"dnd_enabled": False})
    # The driver searches all that a person sees, so the sandbox's memory of them is kept short.
    for message in sandbox.workspace.messages.in_channel(user.dm, user.id):
        if message.only_for or message.user != BOT_USER_ID:
            sandbox.workspace.messages.remove(message)


async def measure():
    async with company() as firm, ModelServer() as models:
        people = firm.hire(PEOPLE)
        bot = await firm.start_bot(
            model="alpha/a", providers={"alpha": models.provider()}, embedded={"enabled": True}
        )
        process = psutil.Process(bot.process.pid)
        await eventually(
            lambda: any("onnxruntime" in area.path for area in process.memory_maps()), timeout=300
        )

        async def megabytes_after(first_event, last_event):
            rounds = iter(range(first_event // EVENTS_A_ROUND, last_event // EVENTS_A_ROUND))

            async def play():
                for number in rounds:
                    await one_round(firm.sandbox, people[number % PEOPLE], number)
                    models.requests.clear()

            await asyncio.gather(*(play() for _ in range(AT_ONCE)))
            return process.memory_info().rss / 1e6

        sizes = []
        for first in range(0, EVENTS, STEP):
            sizes.append(await megabytes_after(first, first + STEP))
            show(f"after {first + STEP:,} events", f"{sizes[-1]:.0f} MB", "under 400 MB", sizes[-1] < 400)
    show(
        "growth since the first figure",
        f"{sizes[-1] / sizes[0] - 1:+.1%}",
        "within 10%",
        sizes[-1] <= 1.1 * sizes[0],
    )
