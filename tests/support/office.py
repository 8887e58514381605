"""hyperactive without Slack: a clock that tests move, and DMs that are delivered at once."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import func
from sqlmodel import select

from cells.hyperactive.reminders import pulse
from cells.hyperactive.reminders.composing import prepare_pulses
from cells.hyperactive.reminders.delivery import record_delivery
from cells.hyperactive.schedule import open_context
from cells.hyperactive.settings import HyperactiveSettings
from cells.kit.actor import Actor
from storage.people import lock_person
from storage.tables.hyperactive import Profile
from storage.tables.outbox import Letter

TEAM = "T1"
MONDAY = datetime(2027, 1, 11, 10, tzinfo=UTC)


class Office:
    def __init__(self, database, now=MONDAY, **settings):
        self.database = database
        self.now = now
        self.settings = HyperactiveSettings(**settings)
        self.sent = []
        """(user, dm) for every DM so far."""

    def do(self, work, *args, user="ada", **kwargs):
        with (
            self.database.transaction() as session,
            open_context(session, Actor(TEAM, user), self.settings, self.now) as ctx,
        ):
            return work(ctx, *args, **kwargs)

    def when(self, text, user="ada"):
        return self.do(lambda ctx: ctx.read_when(text), user=user)

    def change_person(self, user="ada", **fields):
        with self.database.transaction() as session:
            lock_person(session, TEAM, user).sqlmodel_update(fields)
            pulse.person_changed(session, (TEAM, user), self.settings, self.now)

    def tick(self):
        with self.database.transaction() as session:
            if keys := pulse.people_due(session, self.now, 500):
                pulse.run_pulse(session, keys, self.now)

    def draw(self, in_doubt=False):
        """(letter, dm) for each owed DM that has something to say."""
        with self.database.transaction() as session:
            letters = session.exec(select(Letter)).all()
            if not letters:
                return []
            for letter in letters:
                letter.doubted_at = self.now if in_doubt else letter.doubted_at
            drawn = list(zip(letters, prepare_pulses(session, letters, self.settings, self.now), strict=True))
            for letter, dm in drawn:
                if dm is None:
                    session.delete(letter)
            return [(letter, dm) for letter, dm in drawn if dm]

    def deliver(self, drawn):
        if not drawn:
            return []
        with self.database.transaction() as session:
            letters = [session.get_one(Letter, letter.id) for letter, _ in drawn]
            for letter in letters:
                letter.ts = f"{letter.id}.0"
            record_delivery(session, letters, self.settings, self.now)
            for letter in letters:
                session.delete(letter)
        self.last_ts = letters[-1].ts
        self.sent += [(letter.owner_id, dm) for letter, dm in drawn]
        return [dm for _, dm in drawn]

    def pulse(self):
        self.tick()
        return self.deliver(self.draw())

    def next_pulse_at(self):
        with self.database.transaction() as session:
            return session.exec(select(func.min(Profile.next_pulse_at))).one()

    def run(self, **span):
        """Lets that much time pass with the bot running, and gives the DMs that it sent."""
        end = self.now + timedelta(**span)
        dms = self.pulse()
        while (wakes := self.next_pulse_at()) and wakes <= end:
            assert wakes > self.now, "the pulse would spin"
            self.now = wakes
            dms += self.pulse()
        self.now = end
        return dms


def heard(dms, number=1):
    """When, in the owner's zone, and why the DMs named that item: "Mon 11 10:05 ask"."""
    return [
        f"{dm.at.astimezone(line.entry.hours.zone):%a %d %H:%M} {line.rule}"
        for dm in dms
        for line in dm.came_up
        if line.entry.item.number == number
    ]
