"""Requests and told promises between the residents, and what each side then sees."""

import json
from contextlib import suppress
from datetime import timedelta
from zoneinfo import ZoneInfo

from bot.hyperactive.items.confirmation import confirmation
from cells.hyperactive.cards import asking
from cells.hyperactive.items import editing, filing, progress
from cells.hyperactive.items.entries import show
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.people import preferences
from cells.hyperactive.people.export import export
from cells.hyperactive.shared import requests
from cells.hyperactive.undo.taking_back import undo
from cells.kit.errors import Refusal
from tests.simulation.record import Filed, Side

DAY = timedelta(days=1)


class Teammates:
    def __init__(self, office, record, random):
        self._office, self._record, self._random = office, record, random
        self._pairs = {}
        """By the id of either item: both (person, item id), the asker's first."""
        self.revised_at = {}
        """By the id of the asked side: when its asker last moved the date, which asks it afresh."""

    def is_shared(self, item):
        return item.id in self._pairs

    def share(self, person, goal):
        """Everything but the words and the date is marked as private."""
        other = self._random.choice([p for p in self._record.residents if p.responds and p is not person])
        words, mark = f"errand {len(self._pairs)}", f"private-{person.name}"
        private = {"goal": goal and goal.number, "link": f"https://example.com/{mark}"}

        def request(ctx):
            return requests.file_request(ctx, other.name, words, due=self._day(ctx, ctx.now), **private)

        def promise(ctx):
            made = filing.file_promise(
                ctx, words, due=self._day(ctx, ctx.now), to=f"<@{other.name}>", **private
            )
            progress.add_note(ctx, made.item.number, mark)
            return requests.tell(ctx, made.item.number)

        work = self._random.choice((request, request, promise))
        with suppress(Refusal):  # Muted, or at the cap.
            item = self._office.do(work, user=person.name).item
            pair = [(person, item.id), (other, item.twin_id)][:: 1 if work is request else -1]
            self._pairs[item.id] = self._pairs[item.twin_id] = pair
            self._record.filed[pair[1][1]] = Filed(pair[1][0], "promise", "")
            self._look(pair)

    def respond(self, person, item, pin):
        def suggest(ctx, pin):
            requests.accept(ctx, pin, self._day(ctx, item.due_at))

        def move(ctx, pin):
            editing.edit(ctx, pin, when=self._day(ctx, item.due_at))
            self.revised_at[item.twin_id] = ctx.now

        def note(ctx, pin):
            progress.add_note(ctx, pin, f"private-{person.name}")

        def mute_briefly(ctx, pin):
            asking.mute_asker(ctx, pin)
            preferences.unmute(ctx, item.teammate_id)

        choices = {
            "card": (*[requests.accept] * 5, suggest, suggest, progress.drop, progress.snooze, mute_briefly),
            "promise": (progress.done, progress.done, move, note, progress.snooze, progress.drop),
            "request": (show, show, show, note, note, progress.snooze, move, progress.drop, progress.done),
        }
        with suppress(Refusal):  # The other person acted first.
            self._office.do(self._random.choice(choices[item.kind]), pin, user=person.name)
            self._look(self._pairs[item.id])
            if self._random.random() < 0.15:
                self._office.do(undo, Pin(item.id), user=person.name)
        self._look(self._pairs[item.id])

    def look_at_everything(self):
        for pair in self._pairs.values():
            self._look(pair)
        for person in self._record.residents:
            self._record.seen.append((person, json.dumps(self._office.do(export, user=person.name))))

    def _day(self, ctx, after):
        day = ctx.hours.day_of(max(after, ctx.now)) + self._random.randint(1, 5) * DAY
        return ctx.read_when(day.isoformat())

    def _look(self, pair):
        sides = []
        for person, item_id in pair:
            receipt = self._office.do(show, Pin(item_id), user=person.name)
            entry, item = receipt.entry, receipt.item
            state = "ended" if item.status in ("dropped", "withdrawn") else item.status
            is_promised = item.kind == "promise" if sides else entry.shared.is_accepted
            day = item.due_at.astimezone(ZoneInfo(item.tz)).date()
            shown = json.dumps(confirmation(receipt, expanded=True).blocks)
            # Whoever could not be asked in time has longer, and is shown the day that was wanted.
            wanted = day - entry.shared.extra_days * DAY
            day = wanted if f"it was wanted on {wanted:%a} {wanted.day} {wanted:%b}" in shown else day
            sides.append(Side(item.text, state, day, is_promised))
            self._record.seen.append((person, shown))
        self._record.sides.append(tuple(sides))
