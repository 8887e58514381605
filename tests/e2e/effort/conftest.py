import itertools
from copy import copy
from dataclasses import replace
from functools import partial

import pytest

from bot.effort.efforts import EffortOfTurn
from cells.actions.effort import rung_above
from cells.adaptive.scorer import Scorer
from cells.effortless.chain import Chain
from cells.kit.actor import Actor


@pytest.fixture
def start_judged(start_bot, jev, make_judges):
    """Starts the bot with a loopback judge. `await bot.take(person, text)` is a turn with no chat model."""
    keys = itertools.count()

    async def start(effortless=None, adaptive=None):
        bot = await start_bot(
            effortless={"fallback_backend": "none", "judge_timeout_seconds": 30} | (effortless or {}),
            adaptive={"timeout_seconds": 30} | (adaptive or {}),
        )
        services, judges = bot.services, make_judges(jev.environment())
        settings = services.settings
        core = copy(services.core)
        core.adaptive = Scorer(settings.adaptive, judges, settings.effortless.effort_ceiling)
        core.effortless = Chain(settings.effortless, judges)
        bot.rung_above = partial(rung_above, core)
        services = replace(services, core=core)

        def turn(person, text, key=None, thread_ts=None):
            actor = Actor(services.slack.identity.team_id, person.id)
            place = person.dm, thread_ts, key or str(next(keys))
            return EffortOfTurn(services, actor, *place, text, services.clock(), "what was said before")

        bot.turn = turn
        bot.take = lambda *args, **kwargs: turn(*args, **kwargs).choose()
        return bot

    return start
