import pytest

from cells.kit.effort import Effort
from cells.kit.embedded import ROUTE_THRESHOLDS
from cells.kit.errors import Refusal
from cells.kit.judges import Backend
from cells.switchyard.library import SkillLibrary
from cells.switchyard.service import SHORTLIST, Switchyard
from cells.switchyard.settings import SwitchyardSettings
from tests.support.encoder import loaded_embedded

SKILLS = {"release": "Cut a release", "writing-tests": ""}
MANY = {f"recipe-{number}": "Cook a dinner" for number in range(255)} | {"release": "Cut a software release"}


@pytest.fixture
def make_switchyard(make_judges, judge_server):
    def make(environment=None, embedded=None, ceiling=Effort.MAX, **settings):
        judges = make_judges(judge_server.environment() if environment is None else environment, embedded)
        return Switchyard(
            SwitchyardSettings(timeout_seconds=30, **settings), judges, SkillLibrary(None), ceiling
        )

    return make


async def test_the_advice_is_one_line_from_one_request(make_switchyard, judge_server):
    judge_server.effort, judge_server.confidence = "minimal", 0.8
    advice = await make_switchyard().route("t" * 5000, SKILLS | {"postmortem": ""})
    assert (
        advice.line
        == "skill: release (P 0.88, confidence 0.80); effort: minimal (cap high); needs_skill 0.93"
    )
    assert advice.provenance == "judge: jev (uncalibrated thresholds)"
    (request,) = judge_server.requests
    assert request.body["state"] == {
        "task": "t" * 4000,
        "skills": [*SKILLS, "postmortem"],
        "effort_cap": "high",
    }
    options = request.body["questions"]["skill"]["criteria"]
    assert (options["writing-tests"], "blameless" in options["postmortem"]) == (None, True)


@pytest.mark.parametrize(
    ("measure", "name"), [("needs_skill", "needs_skill"), ("probability", "P"), ("confidence", "confidence")]
)
async def test_below_any_threshold_none_fits(make_switchyard, judge_server, measure, name):
    setattr(judge_server, measure, 0.799)
    advice = await make_switchyard().route("cut 1.4", SKILLS)
    assert (advice.skill, advice.best) == (None, "release")
    assert advice.line.startswith(f"none fits: {name} 0.79 is under 0.80; nearest: release")
    assert (
        await make_switchyard(**{f"{measure}_threshold": 0.7}).route("cut 1.4", SKILLS)
    ).skill == "release"


@pytest.mark.parametrize(
    ("asked", "ceiling", "effort"),
    [(None, "max", "high"), ("max", "max", "high"), ("low", "max", "low"), (None, "medium", "medium")],
)
async def test_the_effort_never_passes_the_cap(make_switchyard, judge_server, asked, ceiling, effort):
    judge_server.effort = "max"
    advice = await make_switchyard(ceiling=Effort(ceiling)).route("cut 1.4", SKILLS, asked and Effort(asked))
    assert advice.effort == advice.cap == effort


@pytest.mark.parametrize(
    ("keys", "judge"),
    [([], "embedded"), (["OPENROUTER"], "openrouter"), (["OPENROUTER", "TYPESAFE"], "jev")],
)
async def test_auto_takes_the_first_provider_with_a_key(make_switchyard, keys, judge):
    assert make_switchyard({f"{name}_API_KEY": "key" for name in keys}).judge.name == judge


@pytest.mark.parametrize(("provider", "header"), [("auto", None), ("openrouter", "Bearer key")])
async def test_openrouters_key_follows_an_endpoint_only_when_it_is_named(
    make_switchyard, judge_server, provider, header
):
    await make_switchyard({"OPENROUTER_API_KEY": "key"}, provider=provider, endpoint=judge_server.url).route(
        "cut 1.4"
    )
    assert judge_server.requests[0].headers.get("authorization") == header


@pytest.mark.parametrize(
    ("task", "cause"), [(" ", "no task"), pytest.param("t" * 12_001, "12,000", id="long")]
)
async def test_a_bad_task_is_refused_without_a_request(make_switchyard, judge_server, task, cause):
    with pytest.raises(Refusal, match=cause):
        await make_switchyard().route(task)
    assert judge_server.requests == []


async def test_too_many_skills_with_no_embedded_model_says_why(make_switchyard):
    with pytest.raises(Refusal, match=r"256 skills are too many.*embedded model is off"):
        await make_switchyard().route("cut 1.4", MANY)


@pytest.mark.encoder
async def test_past_the_hosted_limit_the_embedded_model_makes_the_shortlist(make_switchyard, judge_server):
    advice = await make_switchyard(embedded=loaded_embedded()).route("cut the 1.4 release", MANY)
    assert (advice.skill, advice.judge, len(advice.candidates)) == ("release", "jev", SHORTLIST)


@pytest.mark.encoder
async def test_a_failed_judge_is_not_replaced(make_switchyard, judge_server):
    judge_server.status = 500
    with pytest.raises(Refusal, match="jev is busy or down"):
        await make_switchyard(embedded=loaded_embedded()).route("cut 1.4")


@pytest.mark.encoder
async def test_a_new_install_routes_among_the_shipped_skills(make_switchyard):
    switchyard = make_switchyard({}, loaded_embedded())
    advice = await switchyard.route("Write the postmortem for yesterday's database outage")
    assert (advice.skill, advice.judge, advice.thresholds) == ("postmortem", "embedded", ROUTE_THRESHOLDS)
    assert (await switchyard.route("What is the capital of Peru?")).skill is None


@pytest.mark.parametrize("backend", Backend)
async def test_every_judge_can_be_named(make_switchyard, backend):
    assert make_switchyard({}, provider=backend.value).judge.name == backend
