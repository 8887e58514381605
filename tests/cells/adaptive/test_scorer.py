import pytest

from cells.adaptive.scorer import Score, Scorer
from cells.adaptive.settings import AdaptiveSettings
from cells.kit.effort import Effort
from cells.kit.judges import JudgeFailure
from cells.kit.picks import Pick
from tests.support.encoder import loaded_embedded


def scorer(judges, **settings):
    return Scorer(AdaptiveSettings(timeout_seconds=30, **settings), judges, Effort.MAX)


async def test_the_request_holds_the_cut_task_and_the_guidance(make_judges, judge_server):
    judges = make_judges(judge_server.environment() | {"TYPESAFE_DEFAULT_MODEL": "jev-preview"})
    score = await scorer(judges, prompt_chars=11, instructions="SQL is easy.").score("rewrite the scheduler")
    assert score == Score(2, Pick(Effort.HIGH, "jev", 0.9))
    body = judge_server.requests[0].body
    assert (body["state"], body["model"]) == ("rewrite the", "jev-preview")
    assert body["questions"]["effort"]["instructions"].endswith("SQL is easy.")


@pytest.mark.parametrize(("auth", "header"), [("none", None), ("bearer", "Bearer mine")])
async def test_a_custom_endpoint_gets_only_its_own_key(make_judges, judge_server, auth, header):
    judges = make_judges({"TYPESAFE_API_KEY": "theirs", "CUSTOM_SCORER_API_KEY": "mine"})
    custom = scorer(
        judges, scorer="custom", custom_endpoint=judge_server.url, custom_auth=auth, model="dgemma"
    )
    await custom.score("a task")
    (request,) = judge_server.requests
    assert (request.headers.get("authorization"), request.model) == (header, "dgemma")


@pytest.mark.parametrize(("name", "remedy"), [("jev", "TYPESAFE_API_KEY"), ("custom", "custom_endpoint")])
async def test_a_named_scorer_that_is_not_set_up_is_not_replaced(make_judges, name, remedy):
    with pytest.raises(JudgeFailure) as failure:
        await scorer(make_judges(), scorer=name).score("a task")
    assert remedy in failure.value.remedy


@pytest.mark.encoder
async def test_with_no_other_judge_the_embedded_model_scores(make_judges):
    pick = (await scorer(make_judges(embedded=loaded_embedded())).score("What day comes after Tuesday?")).pick
    assert (pick.effort, pick.judge) == (Effort.LOW, "embedded")
