"""One person's wait for a filing while another mutes a teammate who has asked all that they may."""

import asyncio
import time
from contextlib import suppress
from functools import partial
from statistics import median

from cells.hyperactive.cards import asking
from cells.kit.errors import Refusal
from tests.benchmarks.figures import show
from tests.support.company import company, watch_messages
from tests.support.waiting import eventually

ROUNDS = 25
CARDS_TRIED = 5_000


def flood(firm, asker, asked):
    """Asks until it is refused, and counts the cards that got through."""
    count = 0
    with suppress(Refusal):
        while count < CARDS_TRIED:
            firm.file(asker, partial(asking.file_card, question=f"Card {count}?", teammate=asked.id))
            count += 1
    return count


async def measure():
    async with company() as firm:
        other, asker, *flooded = firm.hire(2 + ROUNDS)
        taken = max(flood(firm, asker, person) for person in flooded)
        replies = asyncio.Queue()
        watch_messages(firm.sandbox, lambda message: message.only_for == other.id and replies.put_nowait(0))
        await firm.start_bot()
        for person in flooded:
            await person.wait_for_dm("Card 0?")

        async def wait_for_a_filing():
            started = time.perf_counter()
            await other.command("/hyperactive promise send the deck by friday", wait=False)
            await replies.get()
            return time.perf_counter() - started

        async def wait_beside(person, number, button):
            card = await person.command(f"/hyperactive show {number}")
            await person.tap(card, button, wait=False)
            seconds = await wait_for_a_filing()
            await eventually(lambda: "Declined" in card.text)
            await asyncio.sleep(0.3)  # The asker is told, which is no part of the next wait.
            return seconds

        async def one_round(person):
            alone = await wait_for_a_filing()
            return (
                alone,
                await wait_beside(person, 1, "Decline"),
                await wait_beside(person, 2, "Mute this person"),
            )

        rounds = [await one_round(person) for person in flooded]
    alone, decline, mute = (median(seconds) for seconds in zip(*rounds, strict=True))
    show(f"cards taken, of {CARDS_TRIED:,} tried", str(taken))
    show("alone", f"{alone * 1000:.1f} ms")
    show("sent right behind a tap that declines one card", f"{decline * 1000:.1f} ms")
    show("sent right behind the tap on Mute", f"{mute * 1000:.1f} ms")
    show("ratio of that to alone", f"{mute / alone:.2f}", "within 2 times", mute <= 2 * alone)
