from datetime import UTC, datetime, timedelta

import pytest

from cells.adaptive import history
from cells.adaptive.scorer import Score
from cells.adaptive.sessions import Opening, Sessions
from cells.adaptive.settings import AdaptiveSettings, Mode
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.kit.judges import Scoring
from cells.kit.picks import Pick

ADA = Actor("T1", "U1")
NOW = datetime(2027, 3, 1, tzinfo=UTC)


@pytest.fixture
def session(database):
    with database.transaction() as session:
        yield session


def conversation(mode, name="D1", **settings):
    return Sessions(AdaptiveSettings(mode=mode, **settings), ADA, name)


def turn(session, sessions, now=NOW, is_dm=True, is_follow_up=False):
    return sessions.open_turn(session, now, is_dm=is_dm, is_follow_up=is_follow_up)


def land(session, sessions, opening, value):
    score = Score(value, Pick(Scoring(value, None).effort, "jev", 0.9))
    return sessions.land(session, opening.turn_to_score, "a task", score, NOW)


def test_a_persons_own_mode_outranks_the_teams(session):
    off = conversation("off")
    assert turn(session, off) == Opening()
    history.set_mode(session, ADA, Mode.ONCE)
    assert turn(session, off).turn_to_score
    assert history.mode_of(session, Actor("T1", "U2"), off.settings) is Mode.OFF


@pytest.mark.parametrize("is_dm", [True, False])
def test_once_scores_a_thread_once_and_a_dm_again_after_eight_idle_hours(session, is_dm):
    once = conversation("once")
    land(session, once, turn(session, once, is_dm=is_dm), 2)
    for hours in (7, 14):
        later = turn(session, once, NOW + timedelta(hours=hours), is_dm)
        assert (later.pick.effort, later.turn_to_score) == (Effort.HIGH, None)
    assert bool(turn(session, once, NOW + timedelta(hours=22), is_dm).turn_to_score) is is_dm


def test_a_pick_is_the_default_of_the_next_conversation(session):
    first = conversation("once")
    land(session, first, turn(session, first), 0)
    opening = turn(session, conversation("once", "C1/1.2"))
    assert (opening.pick, opening.default) == (None, Pick(Effort.LOW, "jev", 0.9))


def test_a_borderline_score_does_not_move_the_pick(session):
    always = conversation("always")
    news = [
        land(session, always, turn(session, always), score) for score in (1.45, 1.55, 1.45, 1.9, 1.45, 0.1)
    ]
    assert [each and each.pick.effort for each in news] == ["medium", None, None, "high", None, "low"]


def test_a_slow_score_does_not_undo_a_later_one(session):
    always = conversation("always")
    slow, quick = turn(session, always), turn(session, always)
    land(session, always, quick, 2)
    land(session, always, slow, 0)
    assert turn(session, always).pick.effort is Effort.HIGH


def test_a_follow_up_is_no_task_to_score(session):
    once = conversation("once")
    assert turn(session, once, is_follow_up=True).turn_to_score is None
    assert turn(session, once).turn_to_score


def test_a_failure_leaves_the_pick_and_is_news_once(session):
    always = conversation("always")
    land(session, always, turn(session, always), 2)
    assert [bool(always.fail(session, "a task", "jev is down", NOW)) for _ in range(2)] == [True, False]
    assert turn(session, always).pick.effort is Effort.HIGH


def test_once_asks_again_on_the_turn_after_a_failure(session):
    once = conversation("once")
    turn(session, once)
    once.fail(session, "a task", "jev is down", NOW)
    assert turn(session, once).turn_to_score


def test_only_a_run_of_tool_errors_raises_the_pick_and_not_the_default(session):
    once = conversation("once")
    land(session, once, turn(session, once), 0)
    news = [once.count_tool_errors(session, errors, Effort.MEDIUM, NOW) for errors in (1, 0, 1, 1)]
    assert [bool(each) for each in news] == [False, False, False, True]
    assert turn(session, once).pick == Pick(Effort.MEDIUM)
    assert history.default_of(session, ADA).effort is Effort.LOW


def test_history_keeps_max_turns(session):
    always = conversation("always", max_turns=2)
    for score in (0, 1, 2):
        land(session, always, turn(session, always), score)
    assert [each.score for each in history.decisions(session, ADA, 10)] == [2, 1]
