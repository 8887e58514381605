"""The judges as a person meets them: under the chat model's answers."""

import pytest

from tests.support.judge_server import JudgeServer
from tests.support.judging import write_skill
from tests.support.model_server import ModelServer


@pytest.fixture
async def model():
    async with ModelServer() as server:
        yield server


@pytest.fixture
def start_chat(start_bot, model):
    providers = {"alpha": model.provider(effort_carrier="reasoning_effort")}
    return lambda **settings: start_bot(model="alpha/model-a", providers=providers, **settings)


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        (JudgeServer.hang, "jev did not answer within 3 s"),
        (lambda server: setattr(server, "status", 403), "jev refused the key"),
        (lambda server: setattr(server, "garble", lambda _: "{}"), "jev gave an answer that makes no sense"),
        (lambda server: setattr(server, "confidence", 0.3), "jev was unsure (30%)"),
    ],
)
async def test_a_bad_judge_leaves_an_answer_that_says_who_decided(
    start_chat, model, jev, chat_judge, ada, fault, why
):
    await start_chat(effortless={"local_base_url": chat_judge.url})
    fault(jev)
    answer = await ada.ask("Why does it deadlock?", containing="picked by effortless (local, 70% sure)")
    assert "Hello from the model." in answer.text
    assert why in answer.text
    assert model.requests[0].body["reasoning_effort"] == "medium"


async def test_adaptives_pick_reaches_the_next_request_and_its_own_hold_no_history(
    start_chat, model, jev, ada
):
    await start_chat(effortless={"enabled": False}, adaptive={"mode": "always", "timeout_seconds": 30})
    await ada.ask("Rewrite the scheduler", containing="the model's default")
    await ada.wait_for_message("adaptive picked high")
    await ada.ask("Now add the tests", containing="picked by adaptive (jev, 90% sure)")
    await jev.wait_for_requests(2)
    assert [request.body.get("reasoning_effort") for request in model.requests] == [None, "high"]
    assert [request.body["state"] for request in jev.requests] == [
        "Rewrite the scheduler",
        "Now add the tests",
    ]


async def test_the_button_runs_a_long_task_with_its_skill_once(start_chat, model, jev, ada, tmp_path):
    write_skill(tmp_path / "skills", "release", prose="Tag it first.")
    await start_chat(skills_dir=tmp_path / "skills", effortless={"enabled": False})
    await ada.ask("Our secret plan", containing="Effort")
    task = "cut 1.4 " * 400 + "today"
    advice = await ada.command(f"/switchyard {task}")
    assert b"secret plan" not in jev.requests[0].raw
    old_copy = advice.frozen()

    await ada.tap(advice, "Run with release")
    await ada.tap(old_copy, "Run with release")
    await model.wait_for_requests(2)
    assert task in model.requests[1].text
    assert "Tag it first." in model.requests[1].text
    await ada.ask("effort: low", containing="named in your message")
    assert len(model.requests) == 3


async def test_with_no_chat_model_advice_has_no_button_to_run_it(start_bot, jev, ada):
    await start_bot()
    advice = await ada.command("/switchyard cut 1.4")
    assert advice.options and not advice.buttons
