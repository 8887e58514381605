import re

import pytest

from cells.kit.errors import Refusal
from cells.storm.results.full_report import verdict_markdown
from tests.support.panel_models import VERDICT

THREE = ("model-a", "model-b", "model-c")


def numbered(request):
    """Each report's last word by its number."""
    return dict(re.findall(r"Report (\d+)\n<report.*\n.* (\w+)\.", request.text))


def in_order(*liked):
    def ranking(request):
        words = numbered(request)
        return sorted(words, key=lambda number: liked.index(words[number]))

    return ranking


@pytest.fixture
def three_reports(models):
    words = dict(zip(THREE, ("apple", "berry", "cherry"), strict=True))
    models.report = lambda request: f"I am {request.model}, and I say {words[request.model]}."
    models.ranking = lambda request: {"ranking": in_order("cherry", "berry", "apple")(request)}


async def test_each_model_ranks_the_others_blind_and_a_difference_is_shown(room, models, three_reports):
    def verdict(request):
        order = in_order("apple", "berry", "cherry")(request)
        return VERDICT | {"ranking": order, "reports_for": order[:2], "reports_against": order[2:]}

    models.verdict = verdict
    result = await room.ask(seats=("operations",), lineup=THREE, rank=True)
    seen = {each.model: sorted(numbered(each).values()) for each in models.asked("ranking")}
    assert seen == {
        "model-a": ["berry", "cherry"],
        "model-b": ["apple", "cherry"],
        "model-c": ["apple", "berry"],
    }
    assert not any("model-" in each.text for each in models.asked("ranking"))
    assert result["usage"]["calls"] == 7
    assert result["panel"]["ranking"]["differs"]
    assert result["panel"]["ranking"]["summary"] == (
        "The models put “operations” on alpha/model-c first. "
        "The judge preferred “operations” on alpha/model-a, "
        "which they placed 3 of 3. Their first choice opposes the recommendation."
    )
    assert "| “operations” on alpha/model-c | 1 | 3 | against |" in verdict_markdown(
        room.record, room.record.verdict
    )


async def test_a_judge_with_the_same_first_choice_does_not_differ(room, models, three_reports):
    models.verdict = lambda request: VERDICT | {"ranking": in_order("cherry", "apple", "berry")(request)}
    ranking = (await room.ask(seats=("operations",), lineup=THREE, rank=True))["panel"]["ranking"]
    assert not ranking["differs"] and "The judge has the same first choice" in ranking["summary"]


async def test_without_the_flag_nothing_is_ranked(room, models):
    result = await room.ask(lineup=THREE[:2], judge="model-c")
    assert result["panel"]["ranking"] is None and not models.asked("ranking")
    assert not result["judge_sat_on_panel"]
    assert (await room.ask(lineup=THREE[:2]))["judge_sat_on_panel"]


@pytest.mark.parametrize(
    ("lineup", "seats", "cause"),
    [(("model-a", "model-a"), ("a", "b"), "two or more models"), (THREE[:2], ("a",), "Add a seat")],
)
async def test_a_panel_with_nothing_to_rank_is_refused_before_any_call(room, models, lineup, seats, cause):
    with pytest.raises(Refusal, match=cause):
        await room.create(seats=seats, lineup=lineup, rank=True)


async def test_a_ranking_that_skips_reports_fails_and_can_be_done_without(room, models):
    models.ranking = {"ranking": [1]}
    assert "doesn’t rank every report" in (await room.ask(lineup=THREE[:2], rank=True))["error"]
    panel = (await room.go_on(room.panels.resume, True))["panel"]
    assert panel["ranking"] is None and "there is no ranking" in " ".join(panel["notes"])
