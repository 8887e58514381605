import pytest

from cells.kit.effort import Effort
from cells.kit.judges import Backend, JudgeConnection, JudgeFailure, Rating, Routing, Scoring
from tests.support.model_server import Reply


@pytest.fixture
def judge(make_judges, chat_judge):
    return make_judges({"OPENAI_API_KEY": "not-for-it"}).connect(
        JudgeConnection(Backend.LOCAL, 30, chat_judge.url)
    )


@pytest.mark.parametrize(
    ("reply", "confidence"),
    [
        ('{"effort": "high", "confidence": 0.8}', 0.8),
        ('Sure!\n```json\n{"effort": "High", "confidence": 0.8, "why": "uses {braces}"}\n```', 0.8),
        (
            '<think>Maybe {"effort": "low", "confidence": 1}?</think>{"effort": "high", "confidence": 0.8}',
            0.8,
        ),
        ('Maybe {"effort": "low"}?</think>\n{"effort": "high"}', None),
        ("**High**.", None),
    ],
)
async def test_reads_what_small_models_really_write(judge, chat_judge, reply, confidence):
    chat_judge.script(reply)
    assert await judge.rate("Why does it deadlock?") == Rating(Effort.HIGH, confidence)
    assert "authorization" not in chat_judge.requests[0].headers


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Wednesday comes after Tuesday.",
        '<think>It could be {"effort": "high", "confidence": 1}',
        '{"effort": "banana", "confidence": 0.9}',
        '{"effort": "high", "confidence": NaN}',
        '{"effort": "high", "confidence": 12}',
    ],
)
async def test_nonsense_is_a_failure(judge, chat_judge, reply):
    chat_judge.script(reply)
    with pytest.raises(JudgeFailure, match="makes no sense"):
        await judge.rate("hello")


async def test_a_server_that_refuses_the_schema_is_asked_without_it_from_then_on(judge, chat_judge):
    chat_judge.respond = lambda request: Reply(status=400) if "response_format" in request.body else "low"
    assert (await judge.check("effortless")).ok
    assert (await judge.rate("hello")).effort is Effort.LOW
    assert ["response_format" in request.body for request in chat_judge.requests] == [True, False, False]


async def test_a_rejection_for_another_cause_does_not_cost_the_schema(judge, chat_judge):
    chat_judge.script(Reply(status=400), Reply(status=400), "low")
    with pytest.raises(JudgeFailure, match="HTTP 400"):
        await judge.rate("hello")
    await judge.rate("hello")
    assert "response_format" in chat_judge.requests[-1].body


async def test_it_can_score_and_route_too(judge, chat_judge):
    chat_judge.script(
        '{"effort": 2, "confidence": 0.6}',
        '{"needs_skill": 0.9, "skill": "release", "effort": "low", "confidence": 0.85}',
    )
    assert await judge.score("rewrite it") == Scoring(2, 0.6)
    routing = await judge.route("cut 1.4", {"tests": "", "release": "Cut one"}, Effort.HIGH)
    assert routing == Routing({"release": 0.85}, 0.85, 0.9, Effort.LOW)
