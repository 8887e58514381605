from cells.kit.judges.breaker import FAILURES_BEFORE_REST, REST_SECONDS, Breaker


def test_only_failures_in_a_row_count():
    breaker = Breaker()
    for _ in range(5):
        breaker.failed()
        breaker.failed()
        assert not breaker.resting
        breaker.answered()


def test_after_the_rest_one_call_tries_while_the_others_go_on_skipping():
    now = 0
    breaker = Breaker(lambda: now)
    for _ in range(FAILURES_BEFORE_REST):
        breaker.failed()
    assert breaker.resting
    now += REST_SECONDS
    assert not breaker.resting
    breaker.trying()
    assert breaker.resting
    breaker.answered()
    assert not breaker.resting
