from tests.simulation.manager import CHECKS, Manager
from tests.support.databases import fresh_database

DMS_BEFORE = 91
"""What release 54974db sends in the same four weeks."""


def test_a_manager_who_answers_nothing_gets_half_the_dms_and_every_named_time(tmp_path):
    with fresh_database(tmp_path) as url:
        record = Manager(url, days=28, seed=1).run()
    assert [breach for check in CHECKS for breach in check(record)] == []
    assert sum(filed.named_time for filed in record.filed.values()) > 1
    assert 20 <= len(record.dms) <= DMS_BEFORE / 2
