import pytest

from tests.faults.run import fault_run
from tests.support.databases import POSTGRES
from tests.support.forking import fork_cellbot


@pytest.mark.timeout(600)
async def test_nothing_is_lost_or_left_doubled():
    report = await fault_run(items=300, kills=5, on_postgres=bool(POSTGRES), chance=0.05, start=fork_cellbot)
    assert report.is_clean, report
    assert all(tally.expected for tally in report.tallies.values()), report
    assert report.mishaps["lost_reply"] and report.mishaps["taken_late"], report
