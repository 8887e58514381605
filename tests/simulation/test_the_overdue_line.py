"""A promise that the overdue line names has been reminded of. One that it only counts has not."""

from datetime import UTC, datetime

import pytest

from cells.hyperactive.items import filing
from tests.simulation.checks import a_confirmed_reminder_comes_when_it_was_said_to
from tests.simulation.world import World
from tests.support.databases import fresh_database

FRIDAY_NIGHT = datetime(2027, 3, 12, 23, 30, tzinfo=UTC)
MONDAY_MORNING = datetime(2027, 3, 15, 9, tzinfo=UTC)


@pytest.mark.parametrize(("promises", "breaches"), [(3, 0), (4, 1)])
def test_only_a_name_in_the_overdue_line_counts_as_the_reminder(tmp_path, promises, breaches):
    with fresh_database(tmp_path) as url:
        world = World(url, days=8, seed=1, filings_a_day=1)
        office, person = world._office, world._people["london"]
        world._move_in(person)
        world._events.clear()
        person.responds, office.now = 0, FRIDAY_NIGHT
        for _ in range(promises):
            world._file_for_today(person)
        # Saturday's DM takes the promises along, so that on Monday they come for the second time.
        world._keep(person, filing.file_follow_up, "a call", when=office.when("tomorrow", person.name))
        world._go_through_events()
        office.database.close()

    record = world.record
    assert [each.at for each in record.assurances[:promises]] == [MONDAY_MORNING] * promises
    [monday] = [dm for dm in record.dms if dm.at == MONDAY_MORNING]
    assert [mention.item for mention in monday.mentions] == [None]
    assert len(list(a_confirmed_reminder_comes_when_it_was_said_to(record))) == breaches
