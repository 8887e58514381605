"""People in ten zones who file, tap, fall silent and move, and a bot that is restarted now and then."""

import heapq
import json
import random
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import count, takewhile

from sqlmodel import select

from bot.hyperactive.items.wording import arrival_of
from bot.hyperactive.reminders.pulse_view import pulse_message
from cells.hyperactive.cards import asking
from cells.hyperactive.items import filing, progress
from cells.hyperactive.items.entries import show
from cells.hyperactive.items.lookup import Pin
from cells.hyperactive.lists.review import review
from cells.hyperactive.people import preferences
from cells.hyperactive.reminders import pulse, pulse_dm
from cells.hyperactive.stakes.levels import Stakes
from cells.hyperactive.undo.taking_back import undo
from cells.hyperactive.vocabulary import Horizon
from cells.kit.errors import Refusal
from storage.database import Database
from storage.migrate import migrate
from storage.tables.hyperactive import Change
from tests.simulation.channel_logs import ChannelLogs
from tests.simulation.record import Assurance, Dm, Filed, Mention, Record, Resident
from tests.simulation.teammates import Teammates
from tests.support.office import Office

START = datetime(2027, 3, 8, tzinfo=UTC)
"""Clocks change in America, Europe and Australia within the next four weeks."""
HOUR, DAY = timedelta(hours=1), timedelta(days=1)
HARMLESS = ("Use the blue theme?", "Rename the folder?")
WEIGHTY = ("Pay the $4,000 invoice?", "Publish the press release?", "Delete the production database?")


def residents():
    return [
        Resident("ny", "America/New_York"),
        Resident("sf", "America/Los_Angeles", responds=0.3),
        Resident("stjohns", "America/St_Johns"),
        Resident("santiago", "America/Santiago", responds=0.95),
        Resident("london", "Europe/London"),
        Resident("nights", "Europe/Berlin", work=(22, 6), quiet=(8, 16)),
        Resident("delhi", "Asia/Kolkata", responds=0),
        Resident("kathmandu", "Asia/Kathmandu", work=(10, 17), days=(6, 0, 1, 2, 3)),
        Resident("adelaide", "Australia/Adelaide"),
        Resident("auckland", "Pacific/Auckland", responds=0),
    ]


class World:
    def __init__(self, url, days, seed, filings_a_day):
        self._url = url
        self._random = random.Random(seed)
        self._filing_gap = DAY / filings_a_day
        self._events, self._order = [], count()
        self.record = Record(START, START + days * DAY, residents())
        self._people = {person.name: person for person in self.record.residents}
        self._goals = {name: [] for name in self._people}
        self._office = Office(Database(url), START)
        self._teammates = Teammates(self._office, self.record, self._random)
        migrate(self._office.database.engine)
        self._logs = ChannelLogs(self._office, self.record.logs, seed, self._goals)

    def run(self):
        for person in self.record.residents:
            self._move_in(person)
        self._after(self._some(4 * DAY), self._restart)
        self._after((self.record.end - START) / 2, self._relocate, self._people["london"], "Australia/Sydney")
        office = self._office
        self._go_through_events()
        self._teammates.look_at_everything()
        with office.database.transaction() as session:
            self.record.settled = session.exec(select(Change.item_id).where(Change.action == "settled")).all()
        self._logs.finish()
        office.database.close()
        return self.record

    def _go_through_events(self):
        office, end = self._office, self.record.end
        self._after(end - office.now, None)
        while (moment := min(office.next_pulse_at() or end, self._events[0][0])) < end:
            office.now = max(office.now, moment)
            if self._events[0][0] <= office.now:
                _, _, event, arguments = heapq.heappop(self._events)
                event(*arguments)
            else:
                self._pulse()

    def _some(self, mean):
        return timedelta(seconds=round(self._random.expovariate(1 / mean.total_seconds())) + 1)

    def _after(self, wait, event, *arguments):
        heapq.heappush(self._events, (self._office.now + wait, next(self._order), event, arguments))

    def _do(self, person, work, *arguments, **named):
        return self._office.do(work, *arguments, user=person.name, **named)

    def _move_in(self, person):
        self._office.change_person(person.name, tz=person.tz)
        self._do(
            person,
            preferences.set_preferences,
            work_hours="{}:00-{}:00".format(*person.work),
            quiet_hours="{}:00-{}:00".format(*person.quiet),
            work_days=",".join(("mon", "tue", "wed", "thu", "fri", "sat", "sun")[day] for day in person.days),
        )
        self._after(self._some(HOUR), self._file, person)
        if person.responds:
            self._after(self._some(5 * DAY), self._go_away, person)
            self._after(DAY, self._decide, person)
        else:
            for filer in (self._file_repeat, self._file_card, self._file_dated, self._file_goal):
                filer(person)

    def _decide(self, person):
        self._after(self._logs.act(person), self._decide, person)

    def _pulse(self):
        office = self._office
        office.tick()
        drawn, sent_at = office.draw(), office.now
        crash = self._random.random() if drawn else 1
        if crash < 0.01:  # Killed after posting: the restarted bot finds the post, and records it.
            self._go_down(self._some(HOUR))
        elif crash < 0.02:  # Killed before posting: it finds nothing, and draws again.
            self._go_down(self._some(HOUR))
            drawn, sent_at = office.draw(in_doubt=True), office.now
        office.deliver(drawn)
        for letter, sent in drawn:
            self._receive(self._people[letter.owner_id], sent, sent_at, f"{letter.id}.0")

    def _receive(self, person, sent, sent_at, ts):
        mentions, named_as_overdue = [], []
        for line, shown in zip(sent.lines, _blocks_by_item(pulse_message(sent)), strict=True):
            item = line.entry.item
            occurrence = self._teammates.revised_at.get(item.id) if item.kind == "card" else item.due_at
            mentions.append(Mention(item.id, line.rule, occurrence, shown))
            if self._random.random() < person.responds:
                self._after(
                    self._some(HOUR), self._respond, person, item, Pin(item.id, line.revision), line.rule
                )
        if sent.overdue:
            mentions.append(Mention(None, "overdue", None, json.dumps(pulse_message(sent).blocks)))
            named = {entry.item.id for entry in sent.overdue.named}
            named_as_overdue = [line.entry.item.id for line in sent.folded if line.entry.item.id in named]
            for line in sent.folded:
                if self._random.random() < person.responds:
                    item = line.entry.item
                    self._after(self._some(HOUR), self._respond, person, item, Pin(item.id), line.rule)
        self.record.dms.append(
            Dm(person, sent_at, bool(sent.on_demand), mentions, sent.more, named_as_overdue)
        )
        if sent.more and self._random.random() < person.responds / 2:
            self._after(self._some(HOUR), self._ask_for_a_dm, person, pulse_dm.show_more, ts)

    def _ask_for_a_dm(self, person, work, *arguments):
        """The outbox sends it at once, without waiting for the next pulse."""
        self._do(person, work, *arguments)
        self._pulse()

    def _respond(self, person, item, pin, rule):
        if self._teammates.is_shared(item):
            self.record.taps += 1
            self._teammates.respond(person, item, pin)
            return

        def snooze(ctx, pin):
            progress.snooze(ctx, pin, ctx.read_when(self._random.choice(("in 2h", "tomorrow"))))

        choices = {
            "promise": (progress.done, progress.done, progress.done, snooze, progress.drop),
            "follow-up": (progress.on_track, progress.done, progress.stuck, snooze, progress.drop),
            "goal": (progress.on_track, progress.done, progress.stuck),
            "decision": (progress.keep_decision, snooze),
            "card": (lambda ctx, pin: asking.answer(ctx, pin, 0), snooze, progress.drop),
            "question": (show,),
            "review": (lambda ctx, _: review(ctx),),
        }
        act = undo if rule == "settled" else self._random.choice(choices[item.kind])
        self.record.taps += 1
        for other_id, other in self.record.filed.items():
            if other_id == item.id or (other.goal == item.text and other.kind == "follow-up"):
                other.touched.append(self._office.now)
        with suppress(Refusal):  # The button is out of date.
            self._do(person, act, pin)
            if self._random.random() < 0.05 and item.kind != "review":
                self._do(person, undo, Pin(item.id))
        if item.kind == "goal":
            self._goals[person.name] = [goal for goal in self._goals[person.name] if goal.id != item.id]

    def _file(self, person):
        weights = {
            self._file_dated: 10,
            self._file_card: 5,
            self._share: 5 if person.responds else 0,
            self._file_goal: 2,
            self._file_for_today: 2,
            self._file_repeat: 1,
            self._file_a_pile: 0.3,
            self._file_a_pile_for_one_time: 0.3,
        }
        self._random.choices(list(weights), list(weights.values()))[0](person)
        if person.responds and self._random.random() < 0.05:
            self._ask_for_a_dm(person, pulse.pulse_on_demand)
        wait = self._some(self._filing_gap)
        if person.responds or self._office.now + wait < START + 5 * DAY:
            self._after(wait, self._file, person)

    def _keep(self, person, work, *arguments, expect=(), **named):
        goal = self._random.choice([None, *self._goals[person.name][-3:]])
        receipt = self._do(person, work, *arguments, goal=goal and goal.number, **named)
        item = receipt.item
        if "I'll remind you" in (arrival_of(receipt) or ""):
            times = filter(None, (receipt.heads_up_at, receipt.arrives_at))
            self.record.assurances += [Assurance(item.id, self._office.now, at) for at in times]
        title = goal.text if goal else ""
        self.record.filed[item.id] = Filed(person, item.kind, title, **dict(expect))
        return item

    def _share(self, person):
        self._teammates.share(person, self._random.choice([None, *self._goals[person.name][-3:]]))

    def _file_goal(self, person):
        title = f"Goal {next(self._order)}."
        goal = self._do(person, filing.file_goal, title, self._random.choice(list(Horizon))).item
        self._goals[person.name].append(goal)
        self.record.filed[goal.id] = Filed(person, "goal", title)

    def _file_dated(self, person, days=None):
        local = person.local(self._office.now) + (days or self._random.randint(1, 9)) * DAY
        named_time = not days and self._random.random() < 0.5
        hour, minute = (self._random.randint(4, 23), self._random.randrange(60)) if named_time else (9, 0)
        due = local.replace(hour=hour, minute=minute, second=0, microsecond=0)
        when = self._office.when(f"{due:%Y-%m-%d %H:%M}" if named_time else f"{due:%Y-%m-%d}", person.name)
        work, keyword = self._random.choice(
            [(filing.file_promise, "due"), (filing.file_follow_up, "when"), (filing.file_decision, "revisit")]
        )
        expect = {"due": due.astimezone(UTC), "named_time": named_time}
        self._keep(person, work, "an errand", expect=expect, **{keyword: when})

    def _file_a_pile(self, person):
        for _ in range(12):
            self._file_dated(person, days=2)

    def _file_a_pile_for_one_time(self, person):
        when = self._office.when(f"tomorrow {self._random.randint(1, 9)}pm", person.name)
        for _ in range(7):
            self._file_promise(person, when)

    def _file_for_today(self, person):
        with suppress(Refusal):  # The day's last minute has begun.
            self._file_promise(person, self._office.when("today", person.name))

    def _file_promise(self, person, when):
        expect = {"due": when.at.astimezone(UTC), "named_time": when.has_time}
        self._keep(person, filing.file_promise, "an errand", due=when, expect=expect)

    def _file_repeat(self, person):
        hour, minute = self._random.randint(4, 23), self._random.choice((0, 30))
        days = (
            self._random.choice(("day", "weekday", "tuesday", "other friday")) if person.responds else "day"
        )
        when = self._office.when(
            f"every {days} at {hour % 12 or 12}:{minute:02}{'ap'[hour // 12]}m", person.name
        )
        expect = {"named_time": True, "repeats_at": (hour, minute)}
        work, keyword = self._random.choice([(filing.file_follow_up, "when"), (filing.file_promise, "due")])
        self._keep(person, work, "a habit", expect=expect, **{keyword: when})

    def _file_card(self, person):
        question = self._random.choice(HARMLESS * 2 + WEIGHTY)
        stakes = self._random.choice([Stakes.LOW] * 4 + list(Stakes))
        recommend = self._random.choice(("Yes", "No", None))
        others = [other for other in self.record.residents if other.responds and other is not person]
        teammate = self._random.choice(others) if person.responds and self._random.random() < 0.2 else None
        may_settle = question in HARMLESS and stakes == "low" and bool(recommend) and not teammate
        expect = {} if teammate else {"due": self._office.now, "may_settle": may_settle}
        how = {"stakes": stakes, "recommend": recommend, "teammate": teammate and teammate.name}
        card = self._keep(person, asking.file_card, question, expect=expect, **how)
        if teammate:
            self.record.filed[card.twin_id] = Filed(teammate, "card", "", due=self._office.now)

    def _go_away(self, person):
        now, pauses = self._office.now, self._random.random() < 0.1
        hours = self._random.randint(24, 96) if pauses else self._random.randint(1, 4)
        if pauses:
            self._do(person, preferences.pause, self._office.when(f"in {hours} hours", person.name))
        else:
            self._office.change_person(person.name, dnd_start=now, dnd_end=now + hours * HOUR)
        person.away.append((now, now + hours * HOUR))
        self._after(hours * HOUR + self._some(5 * DAY), self._go_away, person)

    def _relocate(self, person, tz):
        self._office.change_person(person.name, tz=tz)
        person.moves.append((self._office.now, tz))
        for filed in self.record.filed.values():
            if filed.owner is person:
                filed.touched.append(self._office.now)

    def _restart(self):
        self._go_down(self._some(6 * HOUR))
        self._after(self._some(7 * DAY), self._restart)

    def _go_down(self, length):
        office = self._office
        office.database.close()
        office.database = Database(self._url)
        self.record.downtimes.append((office.now, office.now + length))
        office.now += length


def _blocks_by_item(message):
    """The JSON of each item's part of the message."""
    parts = []
    for block in takewhile(lambda each: not each.get("block_id", "").endswith("/overdue"), message.blocks):
        if block["type"] == "section" and block.get("block_id", "").rpartition("/")[2].isdigit():
            parts.append("")
        if parts:
            parts[-1] += json.dumps(block)
    return parts
