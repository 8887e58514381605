from copy import deepcopy
from dataclasses import replace
from datetime import timedelta
from itertools import pairwise

import pytest

from tests.simulation import checks
from tests.simulation.world import World
from tests.support.databases import fresh_database


def _shift_every_dm(record):
    record.dms = [replace(dm, at=dm.at + timedelta(hours=12)) for dm in record.dms]


def _shift_every_repeat(record):
    for filed in record.filed.values():
        filed.repeats_at = filed.repeats_at and (3, 3)


def _rename_every_goal(record):
    for filed in record.filed.values():
        filed.goal = "Another"


def _let_one_side_lag(record):
    record.sides = [(now[0], before[1]) for before, now in pairwise(record.sides)]


def _show_everything_to_one_person(record):
    record.seen = [(record.residents[0], text) for _, text in record.seen]


SPOILERS = {
    checks.no_private_word_reaches_a_channel: lambda record: record.logs.seen[0][1].add("word0x"),
    checks.each_log_and_its_posts_agree_with_the_owners: lambda record: record.logs.endings[0][1].pop(),
    checks.both_sides_agree: _let_one_side_lag,
    checks.no_private_word_reaches_another_person: _show_everything_to_one_person,
    checks.lateness_is_told_once: lambda record: record.dms.extend(list(record.dms)),
    checks.nothing_in_quiet_hours: _shift_every_dm,
    checks.the_bots_own_timing_keeps_to_work_hours: _shift_every_dm,
    checks.a_named_time_is_kept: _shift_every_dm,
    checks.a_confirmed_reminder_comes_when_it_was_said_to: _shift_every_dm,
    checks.the_caps_hold: lambda record: record.dms.extend(list(record.dms)),
    checks.nothing_is_doubled: lambda record: record.dms.extend(list(record.dms)),
    checks.nothing_is_lost_or_starved: lambda record: record.dms.clear(),
    checks.the_silent_hear_less_and_less: lambda record: record.dms.clear(),
    checks.repeats_keep_their_wall_clock: _shift_every_repeat,
    checks.only_harmless_cards_are_settled: lambda record: record.settled.extend(record.filed),
    checks.every_item_names_its_goal: _rename_every_goal,
}


def test_four_weeks_in_ten_zones_break_no_rule(tmp_path):
    with fresh_database(tmp_path) as url:
        record = World(url, days=28, seed=1, filings_a_day=0.5).run()

    assert record.settled
    assert record.downtimes
    for check in checks.CHECKS:
        assert list(check(record)) == []
        spoiled = deepcopy(record)
        SPOILERS[check](spoiled)
        if not list(check(spoiled)):
            pytest.fail(f"{check.__name__} missed a record that was spoiled on purpose")
