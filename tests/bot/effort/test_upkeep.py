from contextlib import aclosing
from datetime import UTC, datetime, timedelta

from bot.effort.upkeep import check_judges, prune_verdicts
from cells.actions.core import Core
from cells.effortless import turn_efforts
from cells.effortless.choice import EffortChoice, Picker
from cells.kit.actor import Actor
from cells.kit.effort import Effort
from cells.kit.picks import Pick
from tests.support.bot import settings_for_tests

ADA = Actor("T1", "U1")
NOW = datetime(2027, 3, 1, tzinfo=UTC)


async def test_each_configured_judge_is_checked_with_its_remedy(jev, database):
    settings = settings_for_tests(effortless={"judge_timeout_seconds": 30}, adaptive={"scorer": "custom"})
    async with aclosing(Core(settings, database)) as core:
        checks = await check_judges(core)
    assert [(name, ok) for name, ok, _ in checks] == [
        ("effortless: jev", True),
        ("adaptive: custom", False),
        ("switchyard: jev", True),
        ("skills", True),
    ]
    assert checks[1].detail == "custom has no address. Set adaptive.custom_endpoint."


def test_pruning_drops_old_verdicts_and_keeps_a_pick_by_hand(database):
    with database.transaction() as session:
        turn_efforts.set_hand_pick(session, ADA, Pick(Effort.HIGH))
        for text, at in (("old", NOW - timedelta(days=1)), ("new", NOW)):
            turn_efforts.record(session, ADA, "D1", text, text, EffortChoice(Effort.LOW, Picker.NAMED), at)
        assert prune_verdicts(session, NOW) == 1
        assert [entry.excerpt for entry in turn_efforts.latest(session, ADA)] == ["new"]
        assert turn_efforts.hand_pick(session, ADA) == Pick(Effort.HIGH)
