from tests.simulation.channel_check_ins import CheckIns
from tests.support.databases import fresh_database


def test_only_what_is_ticked_is_shared_and_nobody_is_asked_out_of_turn(tmp_path):
    with fresh_database(tmp_path) as url:
        record = CheckIns(url, seed=1).run(days=14)

    assert record.ticked
    assert record.days_off
    assert list(record.breaches()) == []
    record.shown.add((1, "private"))
    record.asks *= 3
    assert len(list(record.breaches())) > 1
