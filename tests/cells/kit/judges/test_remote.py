import asyncio
import json

import pytest

from cells.kit.effort import Effort
from cells.kit.judges import Backend, JudgeConnection, JudgeFailure, Rating, Routing, Scoring
from tests.support.judge_server import KEY, JudgeServer

EVERY_KEY = {
    name: f"key-of-{name}"
    for name in (
        "TYPESAFE_API_KEY",
        "OPENROUTER_API_KEY",
        "OPENAI_API_KEY",
        "CLOUDFLARE_API_TOKEN",
        "GOOGLE_API_KEY",
        "SYSTEM_ONE_API_KEY",
    )
}


@pytest.fixture
def judge(make_judges, judge_server):
    return make_judges(judge_server.environment()).connect(JudgeConnection(Backend.JEV, timeout=30))


async def test_jev_is_asked_on_the_system_one_wire(judge, judge_server):
    assert await judge.rate("Why does it deadlock?") == Rating(Effort.HIGH, 0.9)
    (request,) = judge_server.requests
    assert (request.path, request.headers["authorization"]) == ("/v1/systemone", f"Bearer {KEY}")
    assert (request.model, request.body["state"]) == ("jev-latest", "Why does it deadlock?")


@pytest.mark.parametrize(
    ("backend", "base", "path", "variable"),
    [
        (Backend.JEV, "/gateway/", "/gateway/v1/systemone", "TYPESAFE_API_KEY"),
        (Backend.JEV, "/v1/systemone", "/v1/systemone", "TYPESAFE_API_KEY"),
        (Backend.OPENROUTER, "/api/v1", "/api/v1/systemone", "OPENROUTER_API_KEY"),
        (Backend.CUSTOM, "/my/judge", "/my/judge", None),
        (Backend.OPENAI, "/v1", "/v1/decisions", "OPENAI_API_KEY"),
        (Backend.CLOUDFLARE, "/accounts/1", "/accounts/1/ai/run/@cf/cloudflare/clef", "CLOUDFLARE_API_TOKEN"),
        (Backend.GOOGLE, "", "/v1beta/decisions", "GOOGLE_API_KEY"),
    ],
)
async def test_each_service_gets_its_own_key_alone_and_one_try(
    make_judges, judge_server, monkeypatch, backend, base, path, variable
):
    for name, value in EVERY_KEY.items():
        monkeypatch.setenv(name, value)
    judge = make_judges(EVERY_KEY).connect(JudgeConnection(backend, 30, judge_server.origin + base))
    await judge.warm()

    assert await judge.rate("Why does it deadlock?") == Rating(Effort.HIGH, 0.9)
    (request,) = judge_server.requests
    assert request.path == path
    assert [name for name, key in EVERY_KEY.items() if key in str(request.headers)] == [variable] * bool(
        variable
    )

    judge_server.status = 503
    with pytest.raises(JudgeFailure, match="HTTP 503"):
        await judge.rate("And now?")
    assert len(judge_server.requests) == 2


@pytest.mark.parametrize(
    "backend", [Backend.JEV, Backend.OPENROUTER, Backend.OPENAI, Backend.CLOUDFLARE, Backend.GOOGLE]
)
async def test_each_service_scores_and_routes_even_among_one_skill(make_judges, judge_server, backend):
    judge = make_judges(EVERY_KEY).connect(JudgeConnection(backend, 60, judge_server.origin))
    assert await judge.score("Rewrite it") == Scoring(2, 0.9)
    routing = await judge.route("Cut 1.4", {"release": "Cut one", "tests": ""}, Effort.HIGH)
    assert (routing.probabilities["release"], routing.needs_skill) == (0.88, 0.93)

    alone = await judge.route("Cut 1.4", {"release": "Cut one"}, Effort.HIGH)
    assert alone == Routing({"release": 1}, 1, 0.93, Effort.HIGH)
    assert b"Cut one" in judge_server.requests[-1].raw


@pytest.mark.parametrize("backend", [Backend.OPENROUTER, Backend.OPENAI])
async def test_one_persons_filtered_texts_do_not_rest_the_judge(make_judges, judge_server, backend):
    judge = make_judges(EVERY_KEY).connect(JudgeConnection(backend, 60, judge_server.origin))
    judge_server.declines = True
    for _ in range(4):
        with pytest.raises(JudgeFailure, match="declined to judge"):
            await judge.rate("Something grim")


async def test_an_empty_account_is_not_blamed_on_the_address(judge, judge_server):
    judge_server.status = 402
    assert "out of credit" in (await judge.check("effortless")).detail


async def test_a_judge_with_no_key_makes_no_request(make_judges, judge_server):
    judge = make_judges({"TYPESAFE_API_KEY": " "}).connect(
        JudgeConnection(Backend.JEV, 30, judge_server.origin)
    )
    check = await judge.check("effortless")
    assert check == ("effortless: jev", False, "jev has no key. Set TYPESAFE_API_KEY.")
    assert judge_server.requests == []


@pytest.mark.parametrize("stall", [JudgeServer.hang, lambda server: setattr(server, "drips", True)])
async def test_one_deadline_covers_the_whole_call(make_judges, judge_server, stall):
    judge = make_judges(judge_server.environment()).connect(JudgeConnection(Backend.JEV, timeout=0.2))
    await judge.warm()
    stall(judge_server)
    with pytest.raises(JudgeFailure, match=r"jev did not answer within 0\.2 s"):
        await asyncio.wait_for(judge.rate("hello"), 30)


async def test_a_refusal_shows_neither_the_key_nor_the_text(judge, judge_server, caplog):
    judge_server.status = 401
    with pytest.raises(JudgeFailure) as failure:
        await judge.rate("our secret plan")
    assert failure.value.explanation == "jev refused the key (HTTP 401). Check TYPESAFE_API_KEY."
    assert KEY not in caplog.text
    assert "secret plan" not in caplog.text


async def test_a_server_that_has_gone_is_named_without_its_password(make_judges):
    async with JudgeServer() as gone:
        url = gone.origin.replace("//", "//me:hunter2@")
    with pytest.raises(JudgeFailure, match=r"could not be reached at 127\.0\.0\.1:\d+$"):
        await make_judges().connect(JudgeConnection(Backend.CUSTOM, 30, url)).rate("hello")


def changed(**fields):
    rest = {"model": "jev", "usage": {"input_tokens": 1, "output_tokens": 1}}
    return lambda answers: json.dumps({"answers": {"effort": answers["effort"] | fields}, **rest})


async def test_an_answer_that_is_not_changed_is_good(judge, judge_server):
    judge_server.garble = changed()
    assert await judge.rate("hello") == Rating(Effort.HIGH, 0.9)


@pytest.mark.parametrize(
    "garble",
    [
        lambda _: "<html>Bad gateway</html>",
        lambda _: "[]",
        lambda _: '{"answers": {}}',
        lambda _: '{"answers": {"effort": "high"}}',
        changed(choice="ludicrous"),
        changed(confidence=float("nan")),
        changed(confidence=7),
        changed(confidence=-0.1),
        changed(confidence="sure"),
        changed(confidence=None),
        changed(probabilities={"high": 0.9, "low": 0.9}),
        changed(probabilities={"high": float("inf")}),
    ],
)
async def test_a_nonsensical_rating_is_a_failure(judge, judge_server, garble):
    judge_server.garble = garble
    with pytest.raises(JudgeFailure, match="makes no sense"):
        await judge.rate("hello")


@pytest.mark.parametrize("score", [None, -1, 2.5, float("nan"), "high"])
async def test_a_nonsensical_score_is_a_failure(judge, judge_server, score):
    judge_server.garble = changed(score=score)
    with pytest.raises(JudgeFailure, match="makes no sense"):
        await judge.score("hello")


async def test_a_judge_that_keeps_failing_is_skipped_until_someone_insists(judge, judge_server):
    judge_server.status = 500
    for _ in range(3):
        with pytest.raises(JudgeFailure, match="HTTP 500"):
            await judge.rate("hello")
    judge_server.status = 200
    with pytest.raises(JudgeFailure, match="being skipped"):
        await judge.rate("hello")
    assert len(judge_server.requests) == 3

    assert (await judge.check("effortless")).ok
    assert (await judge.rate("hello")).effort is Effort.HIGH
