"""The effort of a turn: who may decide it, and in what order."""

import time
from dataclasses import dataclass, replace
from enum import StrEnum

from cells.effortless.chain import Chain
from cells.effortless.phrases import is_follow_up, named_level
from cells.kit.effort import Effort
from cells.kit.judges.judge import milliseconds_since
from cells.kit.picks import Pick

USUAL_MODEL_DEFAULT = Effort.MEDIUM


class Picker(StrEnum):
    NAMED = "named"
    HAND = "hand"
    SWITCHYARD = "switchyard"
    EFFORTLESS = "effortless"
    FOLLOW_UP = "follow_up"
    ADAPTIVE = "adaptive"
    PREVIOUS = "previous"
    ADAPTIVE_DEFAULT = "adaptive_default"
    CEILING = "ceiling"
    MODEL_DEFAULT = "model_default"
    THINK_HARDER = "think_harder"
    CACHE = "cache"


@dataclass(frozen=True, slots=True)
class EffortChoice:
    effort: Effort | None
    """None leaves it to the model: no effort is sent."""
    picker: Picker
    judge: str | None = None
    confidence: float | None = None
    passed_over: str = ""
    """Why the judges that were tried first did not decide."""
    milliseconds: int = 0


@dataclass(frozen=True, slots=True)
class Standing:
    """What was settled before this turn."""

    by_hand: Pick | None = None
    previous: Pick | None = None
    adaptive: Pick | None = None
    adaptive_default: Pick | None = None
    advised: Pick | None = None
    """By switchyard, for the task that this turn runs."""


async def choose(chain: Chain, message: str, recent: str, standing: Standing) -> EffortChoice:
    """A judge is asked only if its verdict could count."""
    ceiling = chain.settings.effort_ceiling
    named = named_level(message)
    kept = standing.previous if chain.settings.enabled and is_follow_up(message) else None
    before_judges = {
        Picker.NAMED: Pick(named) if named else None,
        Picker.HAND: standing.by_hand,
        Picker.SWITCHYARD: standing.advised,
        Picker.FOLLOW_UP: kept,
    }
    if choice := _first(before_judges, ceiling):
        return choice

    started = time.monotonic()
    verdict = await chain.decide(message, recent)
    from_judges_on = {
        Picker.EFFORTLESS: verdict.pick,
        Picker.ADAPTIVE: standing.adaptive,
        Picker.PREVIOUS: standing.previous,
        Picker.ADAPTIVE_DEFAULT: standing.adaptive_default,
        # Sent no effort, a model would think above a ceiling this low.
        Picker.CEILING: Pick(ceiling) if ceiling.rung < USUAL_MODEL_DEFAULT.rung else None,
    }
    choice = _first(from_judges_on, ceiling) or EffortChoice(None, Picker.MODEL_DEFAULT)
    return replace(
        choice, passed_over="; ".join(verdict.passed_over), milliseconds=milliseconds_since(started)
    )


def _first(picks: dict[Picker, Pick | None], ceiling: Effort) -> EffortChoice | None:
    for picker, pick in picks.items():
        if pick is not None:
            return EffortChoice(pick.effort.at_most(ceiling), picker, pick.judge, pick.confidence)
    return None
