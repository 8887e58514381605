"""Items fall due, and people write and submit forms, while everything fails: python -m tests.faults.run"""

import argparse
import asyncio
import re
from collections import Counter
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from itertools import count
from random import Random

from sqlmodel import select

from bot.sandbox.delivery import Unanswered
from bot.sandbox.wire import BOT_USER_ID
from cells.hyperactive.items import filing
from cells.kit.clock import system_clock
from storage.outbox import count_open
from storage.tables.hyperactive import Item
from tests.faults.digest import Digest
from tests.faults.mayhem import LATE_SECONDS, Mayhem, break_slack
from tests.faults.notes import Notes
from tests.faults.polls import Polls
from tests.faults.requests import Requests
from tests.faults.several import RequestsToSeveral
from tests.support.bot import exec_cellbot
from tests.support.company import at_time, company, watch_messages
from tests.support.postgres import OwnPostgres
from tests.support.workspace import GENERAL

ITEMS_EACH = 5
SECONDS_A_KILL = 3
SETTLE_SECONDS = 240


@dataclass
class Tally:
    expected: int
    lost: int
    doubled: int

    @classmethod
    def of(cls, expected, seen):
        return cls(len(expected), sum(not seen[name] for name in expected), sum(n > 1 for n in seen.values()))


@dataclass
class Report:
    tallies: dict
    mishaps: Counter
    copies_deleted: int

    @property
    def is_clean(self):
        return not any(tally.lost or tally.doubled for tally in self.tallies.values())


class Visitors:
    """People who write to the bot and submit forms all through the run."""

    def __init__(self, firm, random):
        self._sandbox = firm.sandbox
        self._random = random
        self.people = firm.hire(20, "v")
        self.messages = []
        self.forms = []
        self.redelivered = 0
        # Slack gives up on an event in the end. Here each is tried until it is acknowledged.
        self._sandbox.delivery.retry_delays = (2,) * 100

    async def keep_writing(self):
        for n in count():
            self.messages.append(f"message{n}x")
            await self._random.choice(self.people).say(f"I owe Sam the {self.messages[-1]} Friday")
            await asyncio.sleep(0.5)
            with suppress(Unanswered, StopIteration, RuntimeError):
                await self._sandbox.delivery.redeliver()
                self.redelivered += 1

    async def keep_submitting(self):
        for n in count():
            user = self._random.choice(self.people)
            await asyncio.sleep(0.3)
            with suppress(Unanswered, AssertionError):  # The bot is down: this form never opens.
                said = await user.say(f"I'll send the form{n}x by Friday", channel=GENERAL)
                await user.shortcut("Track this", said, wait=False)
                await self._submit_until_acknowledged(user, await user.wait_for_modal(timeout=3))

    async def _submit_until_acknowledged(self, user, modal):
        [name], form = names_in([str(modal.values)], "form"), modal.source.id
        while user.modal and user.modal.source.id == form and user.modal.inputs:
            with suppress(Unanswered):
                await user.submit(wait=False)
            if not (user.modal and user.modal.inputs):
                self.forms.append(name)
            await asyncio.sleep(0.2)
        while user.modal:
            await user.close_modal()


def seed_items(firm, random, items, seconds):
    people, names = firm.hire(items // ITEMS_EACH), (f"item{n}x" for n in count())
    start = system_clock() + timedelta(seconds=5 + items / 400)

    def file_items(ctx, offsets):
        for offset in offsets:
            filing.file_follow_up(ctx, next(names), at_time(start + timedelta(seconds=offset)))

    for user in people:
        firm.file(user, partial(file_items, offsets=[random.uniform(0, seconds) for _ in range(ITEMS_EACH)]))
    return people, start + timedelta(seconds=seconds)


def names_in(texts, kind):
    return Counter(name for text in texts for name in set(re.findall(rf"{kind}\d+x", text)))


def tally(firm, people, items, requests, several, digest, visitors, notes, polls):
    with firm.database.transaction() as session:
        stored = session.exec(select(Item.text)).all()
    nudges, answers = (
        [dm.text for user in users for dm in user.dms()] for users in (people, visitors.people)
    )
    return {
        "due items": Tally.of([f"item{n}x" for n in range(items)], names_in(nudges, "item")),
        "messages": Tally.of(visitors.messages, names_in(answers, "message")),
        "requests": Tally.of(requests.names, names_in(requests.asked(), "request")),
        "acceptances": Tally.of(requests.accepted(), names_in(requests.answered(), "request")),
        "requests to several": Tally.of(several.owed(), Counter(several.asked())),
        "comments": Tally.of(several.written(), names_in(several.read(), "remark")),
        "digest answers": Tally.of(digest.answered, names_in(digest.pages(), "answer")),
        "rows of notes": Tally.of(notes.expected, notes.filed()),
        "closed polls": Tally.of(polls.names, names_in(polls.closed(), "poll")),
        "poll results": Tally.of(polls.names, names_in(polls.results(), "poll")),
        "forms": Tally.of(visitors.forms, names_in(stored, "form")),
    }


async def fault_run(*, items, kills, on_postgres, chance=0.02, seed=1, start=exec_cellbot):
    random = Random(seed)
    with OwnPostgres() if on_postgres else nullcontext() as postgres:
        async with company(postgres=postgres and postgres.url) as firm:
            people, last_due = seed_items(firm, random, items, kills * SECONDS_A_KILL)
            mayhem, visitors = Mayhem(firm, random, postgres, start), Visitors(firm, random)
            requests = Requests(firm, kills * SECONDS_A_KILL)
            several = RequestsToSeveral(firm, kills * SECONDS_A_KILL)
            digest = Digest(firm, kills * SECONDS_A_KILL)
            notes = Notes(firm, kills * SECONDS_A_KILL)
            polls = Polls(firm, kills * SECONDS_A_KILL)
            posted = []
            watch_messages(
                firm.sandbox,
                lambda new: new.user == BOT_USER_ID and not new.only_for and posted.append(new.ts),
            )
            for _ in range(3 if on_postgres else 1):
                await mayhem.start_bot()
            break_slack(firm.sandbox, chance)
            async with asyncio.TaskGroup() as group:
                visits = [
                    group.create_task(visit()) for visit in (visitors.keep_writing, visitors.keep_submitting)
                ]
                visits.append(group.create_task(requests.keep_accepting()))
                visits.append(group.create_task(several.keep_asking()))
                visits.append(group.create_task(digest.keep_answering()))
                visits.append(group.create_task(notes.keep_filing()))
                await mayhem.run(kills, lambda: system_clock() > last_due)
                for visit in visits:
                    visit.cancel()
            firm.sandbox.faults.clear()
            await asyncio.sleep(LATE_SECONDS + 1)

            mishaps = mayhem.counts + Counter({"redelivered events": visitors.redelivered})
            mishaps.update({fault.name.lower(): times for fault, times in firm.sandbox.faults.fired.items()})
            deadline = system_clock() + timedelta(seconds=SETTLE_SECONDS)
            while True:
                await notes.tap_all()
                owed = await firm.database.read(count_open)
                remaining = sum(len(user.dms()) for user in (*people, *requests.people, *visitors.people))
                remaining += len(digest.pages()) + sum(
                    len(user.dms()) for user in (*digest.people, *several.people, *notes.people)
                )
                remaining += len(polls.posts()) + sum(len(user.dms()) for user in polls.people)
                report = Report(
                    tally(firm, people, items, requests, several, digest, visitors, notes, polls),
                    mishaps,
                    len(posted) - remaining,
                )
                if (report.is_clean and not owed) or system_clock() > deadline:
                    return report
                await asyncio.sleep(3)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--postgres", action="store_true", help="three processes on PostgreSQL, not one on SQLite"
    )
    parser.add_argument("--items", type=int, default=10_000)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    report = asyncio.run(
        fault_run(items=asked.items, kills=asked.kills, on_postgres=asked.postgres, seed=asked.seed)
    )
    print(", ".join(f"{times:,} {mishap}" for mishap, times in report.mishaps.items()))
    for what, counted in report.tallies.items():
        print(f"{counted.expected:,} {what}: {counted.lost} lost, {counted.doubled} left doubled")
    print(f"{report.copies_deleted} copies had to be deleted")
    raise SystemExit(not report.is_clean)


if __name__ == "__main__":
    main()
