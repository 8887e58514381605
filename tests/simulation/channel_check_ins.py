"""A weekday check-in in ten zones, whose members tick some of their work, skip, and take days off."""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import count
from random import Random

from sqlmodel import delete, select

from bot.hyperactive.channels.digest_view import digest_pages
from cells.hyperactive.channels import answers, due, letters, schedules
from cells.hyperactive.channels.digest import Shared, read_digest
from cells.hyperactive.items import filing, progress
from cells.hyperactive.people import time_off
from cells.hyperactive.when import Period
from storage.database import Database
from storage.migrate import migrate
from storage.tables.channels import Round, Schedule
from storage.tables.outbox import Letter
from tests.simulation.world import START, residents
from tests.support.office import TEAM, Office


@dataclass
class CheckInRecord:
    asks: list = field(default_factory=list)
    """(round, member, their local time)"""
    days_off: set = field(default_factory=set)
    ticked: set = field(default_factory=set)
    shown: set = field(default_factory=set)
    """(round, word), here and in `ticked`."""

    def breaches(self):
        yield from (f"{each} was shown or ticked, but not both" for each in self.shown ^ self.ticked)
        times = Counter(ask[:2] for ask in self.asks)
        yield from (f"{each} was asked {asked} times" for each, asked in times.items() if asked > 2)
        for _, name, local in self.asks:
            if (name, local.date()) in self.days_off or not 10 <= local.hour < 18 or local.weekday() > 4:
                yield f"{name} was asked at {local}"


class CheckIns:
    def __init__(self, url, seed):
        self._office, self._random, self._words = Office(Database(url), START), Random(seed), count()
        self._people = {person.name: person for person in residents()}
        self._record = CheckInRecord()

    def run(self, days):
        office, place = self._office, due.RoundPlace(TEAM, "CALL", self._people)
        migrate(office.database.engine)
        for name, person in self._people.items():
            office.change_person(name, tz=person.tz, name=name, profile_checked_at=START)
        office.do(schedules.start_check_in, "CALL", office.when("every weekday at 10am", "ny"), (), user="ny")
        while office.now < START + timedelta(days=days):
            with office.database.transaction() as session:
                due.run_due(session, place, office.settings, office.now)
                owed = session.exec(select(Letter).filter_by(kind=letters.QUESTION)).all()
                session.exec(delete(Letter))
                wanted = [
                    at for table in (Schedule, Round) for at in session.exec(select(table.next_at)) if at
                ]
            for letter in owed:
                office.do(self._respond, letter.payload["round"], user=letter.owner_id)
            office.now = min(wanted)
        with office.database.transaction() as session:
            for round_ in session.exec(select(Round)).all():
                text = json.dumps([page.blocks for page in digest_pages(read_digest(session, round_))])
                self._record.shown |= {(round_.id, word) for word in re.findall(r"word\d+x", text)}
        office.database.close()
        return self._record

    def _respond(self, ctx, round_id):
        random, record, name = self._random, self._record, ctx.person.user_id
        local = ctx.now.astimezone(ctx.person.zone)
        record.asks.append((round_id, name, local))
        if random.random() >= self._people[name].responds:
            return
        promise = filing.file_promise(ctx, f"word{next(self._words)}x").item
        if random.random() < 0.8:
            progress.done(ctx, promise.number)
        draft = answers.draft(ctx, round_id)
        ticks = [
            tuple(t for t in texts if random.random() < 0.3) for texts in (draft.finished, draft.working_on)
        ]
        answers.answer(ctx, round_id, Shared(("Fine",), *ticks))
        if random.random() < 0.1:
            answers.skip(ctx, round_id)
        else:
            record.ticked |= {(round_id, word) for texts in ticks for word in texts}
        if random.random() < 0.1:
            tomorrow = local.date() + timedelta(days=1)
            time_off.take_time_off(ctx, Period(tomorrow, tomorrow))
            record.days_off.add((name, tomorrow))
