"""A busy manager who answers nothing, for a year: `python -m tests.simulation.manager [--days N]`."""

import argparse
import random
import sys
from contextlib import suppress
from datetime import UTC, timedelta
from tempfile import TemporaryDirectory

from cells.hyperactive.cards import asking
from cells.hyperactive.items import editing, filing, progress
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.shared import requests
from cells.kit.errors import Refusal
from tests.simulation import checks
from tests.simulation.record import Filed, Resident
from tests.simulation.world import DAY, HOUR, START, World

CHECKS = (
    checks.nothing_in_quiet_hours,
    checks.the_bots_own_timing_keeps_to_work_hours,
    checks.the_caps_hold,
    checks.nothing_is_lost_or_starved,
    checks.a_named_time_is_kept,
    checks.a_confirmed_reminder_comes_when_it_was_said_to,
    checks.nothing_is_doubled,
    checks.repeats_keep_their_wall_clock,
    checks.lateness_is_told_once,
)
REPORTS = 6
"""Cellbot holds their DMs, which are not what is measured. They do their part without being reminded."""


class Manager(World):
    """Works 9 to 18 with the default settings, files all year, and never responds to an item."""

    def __init__(self, url, days, seed):
        super().__init__(url, days, seed, filings_a_day=1)
        self._diary = random.Random(seed)
        """Draws nothing that depends on a DM, so that any two versions of the rules get the same year."""
        self._boss = Resident("manager", "America/New_York", responds=0)
        self.record.residents[:] = [self._boss]
        self._people, self._goals = {"manager": self._boss}, {"manager": []}

    def run(self):
        office, end = self._office, self.record.end
        office.change_person("manager", tz=self._boss.tz)
        for index in range(REPORTS):
            office.change_person(f"report{index}", tz=self._boss.tz, dnd_start=START, dnd_end=end + DAY)
        timed = {"named_time": True, "repeats_at": (10, 0)}
        for repeat, expect in (("every monday at 10am", timed), ("every friday", {})):
            when = office.when(repeat, "manager")
            self._keep(self._boss, filing.file_follow_up, "a habit", when=when, expect=expect)
        self._plan_the_year()
        self._go_through_events()
        office.database.close()
        return self.record

    def _plan_the_year(self):
        a_week = {
            self._promise_for_a_day: 6,
            self._promise_for_a_time: 1,
            self._log_a_decision: 1,
            self._ask_oneself: 1,
            self._set_a_goal: 0.5,
            self._delegate: 4,
            self._be_asked: 3,
            self._be_promised: 1,
        }
        for index in range(1, (self.record.end - START).days):
            morning = self._boss.local(START + index * DAY).replace(hour=9)
            for act, times in a_week.items() if morning.weekday() < 5 else ():
                for _ in range(int(times / 5 + self._diary.random())):
                    at = morning + timedelta(minutes=self._diary.randrange(9 * 60))
                    self._after(at - START, act)

    def _work_day_ahead(self, most=7):
        day = self._boss.local(self._office.now) + self._diary.randint(1, most) * DAY
        return day + DAY * {5: 2, 6: 1}.get(day.weekday(), 0)

    def _when(self, user="manager", most=7):
        return self._office.when(f"{self._work_day_ahead(most):%Y-%m-%d}", user)

    def _report(self):
        return f"report{self._diary.randrange(REPORTS)}"

    def _promise_for_a_day(self):
        self._file_promise(self._boss, self._when())

    def _promise_for_a_time(self):
        typed = f"{self._work_day_ahead():%Y-%m-%d} {self._diary.randint(10, 17)}:00"
        self._file_promise(self._boss, self._office.when(typed, "manager"))

    def _log_a_decision(self):
        when = self._when(most=30)
        expect = {"due": when.at.astimezone(UTC)}
        self._keep(self._boss, filing.file_decision, "a choice", revisit=when, expect=expect)

    def _ask_oneself(self):
        self._keep(self._boss, asking.file_card, "Pay the invoice?", expect={"due": self._office.now})

    def _set_a_goal(self):
        self._do(self._boss, filing.file_goal, f"Goal {next(self._order)}.", "month")

    def _delegate(self):
        report, due = self._report(), self._when()
        theirs = Pin(self._do(self._boss, requests.file_request, report, "an errand", due=due).item.twin_id)
        self._after(self._diary.randint(1, 3) * HOUR, self._as, report, requests.accept, theirs)
        self._see_through(report, theirs, due)

    def _be_promised(self):
        report, due = self._report(), self._when()
        made = self._office.do(filing.file_promise, "an errand", due=due, to="<@manager>", user=report)
        self._as(report, requests.tell, Pin(made.item.id))
        self._see_through(report, Pin(made.item.id), due)

    def _see_through(self, report, theirs, due):
        """One in four is put off first. Each is finished in the work hours of its day."""
        if self._diary.random() < 0.25:
            due = self._office.when(f"{due.at + 7 * DAY:%Y-%m-%d}", report)
            self._after(4 * HOUR, self._as, report, lambda ctx: editing.edit(ctx, theirs, when=due))
        finished = due.at + timedelta(minutes=self._diary.randrange(9 * 60))
        self._after(finished - self._office.now, self._as, report, progress.done, theirs)

    def _be_asked(self):
        """Whoever gets no answer takes the card back after two weeks."""
        report = self._report()
        card = self._office.do(asking.file_card, "Which room?", teammate="manager", user=report).item
        self.record.filed[card.twin_id] = Filed(self._boss, "card", "", due=self._office.now)
        self._after(14 * DAY, self._as, report, progress.drop, Pin(card.id))

    def _as(self, report, work, *arguments):
        with suppress(Refusal):
            self._office.do(work, *arguments, user=report)

    def _pulse(self):
        """The bot never crashes here."""
        for sent in self._office.pulse():
            self._receive(self._boss, sent, self._office.now, "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--days", type=int, default=365)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        record = Manager(f"sqlite:///{folder}/manager.db", arguments.days, arguments.seed).run()
    timed = sum(filed.named_time for filed in record.filed.values())
    print(f"{len(record.dms)} DMs, {len(record.filed)} own items and cards, {timed} with a named time")
    breaches = {check.__name__: list(check(record)) for check in CHECKS}
    for name, found in breaches.items():
        print(f"{name}: {len(found)} breaches", *found[:3], sep="\n    ")
    return any(breaches.values())


if __name__ == "__main__":
    sys.exit(main())
