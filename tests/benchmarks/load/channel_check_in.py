"""A channel's first check-in, with rate limits on: the bot has met nobody but its creator."""

import asyncio
import time
from datetime import timedelta
from functools import partial

from sqlmodel import select

from bot.slack.message import fits_one_message
from cells.hyperactive.channels import answers, schedules
from cells.hyperactive.channels.digest import Shared
from cells.kit.clock import system_clock
from storage.tables.channels import Round
from tests.benchmarks.figures import show
from tests.support.company import at_time, company, watch_messages
from tests.support.workspace import GENERAL, Workspace, eventually

MEMBERS = 500
MANY_MEMBERS = 2000


def members(firm, count):
    return [*firm.hire(1), *(Workspace(firm.sandbox).add_user(f"new{n:05}") for n in range(count - 1))]


def answer(number, ctx):
    words = f"answer{number}x " + "I moved the importer on, and reviewed two changes. " * 3
    shared = Shared((words,), blocker="Staging is down" if number % 10 == 0 else "")
    answers.answer(ctx, ctx.session.exec(select(Round.id)).one(), shared)


def as_sent(blocks):
    """The sandbox, like Slack, gives each block an id once it has taken the message."""
    return [{key: value for key, value in block.items() if key != "block_id"} for block in blocks]


async def one_check_in(pace):
    """The answers are stored directly: opening 500 forms would measure the sandbox's clients."""
    async with company(rate_limits=True) as firm:
        people, asked, log = members(firm, MEMBERS), set(), firm.sandbox.log
        watch_messages(firm.sandbox, lambda message: asked.add(message.channel))
        await firm.start_bot(slack={"pace": pace, "timeout_seconds": 10})
        started, when = time.monotonic(), at_time(system_clock() + timedelta(seconds=1))
        firm.file(people[0], lambda ctx: schedules.start_check_in(ctx, GENERAL, when, ()))
        for number, user in enumerate(people):
            await eventually(lambda dm=user.dm: dm in asked, timeout=600)
            await asyncio.to_thread(firm.file, user, partial(answer, number))

        answered = time.monotonic()

        async def whole_digest():
            await asyncio.sleep(2)  # Reading every page takes CPU from the bot.
            pages = people[0].messages(GENERAL)[1:]
            words = " ".join(page.text for page in pages).split()
            return (
                sum(word.startswith("answer") and word.endswith("x") for word in words) == MEMBERS and pages
            )

        pages = await eventually(whole_digest, timeout=300)
        return len(log.refusals), len(log.violations), pages, answered - started, time.monotonic() - answered


async def first_moments(is_cold):
    """Seconds until a reminder due just after the check-in is posted, and until somebody is asked."""
    async with company(rate_limits=True) as firm:
        creator, *_ = members(firm, MANY_MEMBERS) if is_cold else firm.hire(MANY_MEMBERS)
        first = {}

        def note(message):
            if message.channel != GENERAL or "Lunch" in message.text:
                first.setdefault("reminder" if message.channel == GENERAL else "question", time.monotonic())

        watch_messages(firm.sandbox, note)
        await firm.start_bot(slack={"pace": True, "timeout_seconds": 10})
        started, now = time.monotonic(), system_clock()
        check_in, reminder = (at_time(now + timedelta(seconds=seconds)) for seconds in (1, 5))
        firm.file(creator, lambda ctx: schedules.start_check_in(ctx, GENERAL, check_in, ()))
        firm.file(creator, lambda ctx: schedules.start_reminder(ctx, GENERAL, reminder, "Lunch"))
        while len(first) < 2 and time.monotonic() < started + 600:
            await asyncio.sleep(1)
        return (
            first["reminder"] - started - 5,
            first["question"] - started - 1,
            len(firm.sandbox.log.refusals),
        )


async def measure():
    cold, warm = await asyncio.gather(first_moments(is_cold=True), first_moments(is_cold=False))
    show(
        f"{MANY_MEMBERS:,} members: until the first is asked",
        f"{cold[1]:.0f} s",
        "within 2 times",
        cold[1] < 2 * warm[1],
    )
    show("  with every profile stored beforehand", f"{warm[1]:.0f} s")
    show("  the channel's reminder is late by", f"{cold[0]:.0f} s", "under 30 s", cold[0] < 30)
    show("  calls refused", f"{cold[2]}", "no 429", cold[2] == 0)
    refused, violations, pages, asking, lag = await one_check_in(pace=True)
    show("calls refused", f"{refused}", "no 429", refused == 0)
    fits = not violations and all(fits_one_message(as_sent(page.blocks)) for page in pages)
    show("messages in the digest and its thread", f"{len(pages)}", "each within Slack's limits", fits)
    show("until all are asked and have answered", f"{asking:.0f} s")
    show("from the last answer until the digest is whole", f"{lag:.0f} s")
    show("calls refused with pacing off", f"{(await one_check_in(pace=False))[0]}")
