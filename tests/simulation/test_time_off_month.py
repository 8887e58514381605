from datetime import timedelta

from cells.hyperactive.people import time_off
from cells.hyperactive.when import Period
from tests.simulation import checks
from tests.simulation.world import World
from tests.support.databases import fresh_database

DAY = timedelta(days=1)


class WorldWithTimeOff(World):
    """People plan days off, where the usual ones pause or switch on Do Not Disturb."""

    def _go_away(self, person):
        first = person.local(self._office.now).date() + DAY * self._random.randint(1, 3)
        period = Period(first, first + DAY * self._random.randint(0, 2))
        hours = self._do(person, time_off.take_time_off, period).hours
        person.away.append((hours.on(period.first), hours.on(period.last, DAY)))
        self._after(10 * DAY, self._go_away, person)

    def _relocate(self, person, tz):
        """Nobody moves: days off would move along, and the record holds them as instants."""


def test_four_weeks_with_time_off_disturb_nobody_and_lose_nothing(tmp_path):
    with fresh_database(tmp_path) as url:
        record = WorldWithTimeOff(url, days=28, seed=1, filings_a_day=0.5).run()

    assert any(
        filed.due and a <= filed.due < b for filed in record.filed.values() for a, b in filed.owner.away
    )
    for check in checks.CHECKS:
        assert list(check(record)) == []
