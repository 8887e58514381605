import pytest

from tests.support.model_server import Reply
from tests.support.panel_models import TWO_SEATS, VERDICT
from tests.support.workspace import GENERAL, eventually


def down(model, otherwise):
    return lambda request: Reply(status=404) if request.model == model else otherwise


async def test_the_asker_chooses_another_judge_when_the_failed_model_is_the_judge(
    start_bot, models, ada, ben, ask
):
    models.report = down("model-a", "A view.")
    models.verdict = down("model-a", VERDICT | {"reports_for": [1, 2]})
    await start_bot(**models.settings())
    panel = await ask(f"{TWO_SEATS} --lineup model-a,model-b", until="failed.")
    assert panel.buttons == ["Retry what failed", "Judge with alpha/model-b"]
    await ben.tap(panel, "Judge with alpha/model-b", wait=False)
    await ben.wait_for_message("Only the person who asked", channel=GENERAL)
    before, stale = len(models.server.requests), panel.frozen()
    await ada.tap(panel, "Judge with alpha/model-b", wait=False)
    await eventually(lambda: "Recommendation" in panel.text)
    await ada.tap(stale, "Judge with alpha/model-b", wait=False)
    await ada.wait_for_message("so that changed nothing", channel=GENERAL)
    assert [request.model for request in models.server.requests[before:]] == ["model-b"]
    assert "alpha/model-a was to judge, and failed. The asker chose alpha/model-b" in panel.text
    assert "Judged by alpha/model-b, which also sat on the panel" in panel.text
    assert "Unanimous" not in panel.text and "in 2 of 4 reports" in panel.text

    await ada.tap(panel, "Adopt as decision", wait=False)
    card = await ada.wait_for_message("Decision #1", channel=GENERAL)
    assert "No report from alpha/model-a." in card.text


@pytest.mark.parametrize(("step", "flags"), [("verdict", TWO_SEATS), ("seats", "")])
async def test_a_judge_from_outside_the_lineup_can_be_replaced_too(start_bot, models, ada, ask, step, flags):
    setattr(models, step, down("model-c", getattr(models, step)))
    await start_bot(**models.settings())
    panel = await ask(f"{flags} --lineup model-a,model-b --judge model-c", until="failed.")
    assert panel.buttons[1:] == ["Judge with alpha/model-a", "Judge with alpha/model-b"]
    await ada.tap(panel, "Judge with alpha/model-b", wait=False)
    await eventually(lambda: "Recommendation" in panel.text)
    assert models.asked("verdict")[-1].model == "model-b"
    assert "Missing" not in panel.text
