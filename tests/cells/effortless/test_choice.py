import pytest

from cells.effortless.chain import Chain
from cells.effortless.choice import Picker, Standing, choose
from cells.effortless.settings import EffortlessSettings
from cells.kit.effort import Effort
from cells.kit.picks import Pick

EVERYTHING = {
    "by_hand": Pick(Effort.XHIGH),
    "adaptive": Pick(Effort.MEDIUM, "jev", 0.6),
    "previous": Pick(Effort.LOW),
    "adaptive_default": Pick(Effort.MINIMAL),
}


@pytest.mark.parametrize(
    ("message", "without", "confidence", "effort", "picker", "requests"),
    [
        ("max effort", [], 0.9, "max", Picker.NAMED, 0),
        ("why?", [], 0.9, "xhigh", Picker.HAND, 0),
        ("ok", ["by_hand"], 0.9, "low", Picker.FOLLOW_UP, 0),
        ("ok", ["by_hand", "previous"], 0.9, "high", Picker.EFFORTLESS, 1),
        ("why?", ["by_hand"], 0.5, "high", Picker.EFFORTLESS, 1),
        ("why?", ["by_hand"], 0.4, "medium", Picker.ADAPTIVE, 1),
        ("why?", ["by_hand", "adaptive"], 0.4, "low", Picker.PREVIOUS, 1),
        ("why?", ["by_hand", "adaptive", "previous"], 0.4, "minimal", Picker.ADAPTIVE_DEFAULT, 1),
        ("why?", list(EVERYTHING), 0.4, None, Picker.MODEL_DEFAULT, 1),
    ],
)
async def test_the_order_of_precedence(
    make_judges, judge_server, message, without, confidence, effort, picker, requests
):
    judge_server.confidence = confidence
    settings = EffortlessSettings(fallback_backend="none", judge_timeout_seconds=30)
    standing = Standing(**{name: pick for name, pick in EVERYTHING.items() if name not in without})
    choice = await choose(Chain(settings, make_judges(judge_server.environment())), message, "", standing)
    assert (choice.effort, choice.picker, len(judge_server.requests)) == (effort, picker, requests)


@pytest.mark.parametrize("source", EVERYTHING)
@pytest.mark.parametrize("message", ["max effort", "why?"])
async def test_the_ceiling_holds_and_no_judge_is_asked_with_effortless_off(
    make_judges, judge_server, source, message
):
    settings = EffortlessSettings(enabled=False, effort_ceiling="medium")
    chain = Chain(settings, make_judges(judge_server.environment()))
    choice = await choose(chain, message, "", Standing(**{source: Pick(Effort.MAX)}))
    assert (choice.effort, judge_server.requests) == (Effort.MEDIUM, [])


@pytest.mark.parametrize(("ceiling", "effort"), [("low", Effort.LOW), ("medium", None)])
async def test_a_low_ceiling_holds_the_models_own_default_too(make_judges, ceiling, effort):
    chain = Chain(EffortlessSettings(enabled=False, effort_ceiling=ceiling), make_judges())
    assert (await choose(chain, "why?", "", Standing())).effort is effort
