from datetime import timedelta

from tests.support.panel_models import VERDICT
from tests.support.workspace import GENERAL

FACT = "A second engineer joins Friday's on-call."


async def test_the_fact_that_would_change_a_verdict_is_asked_about_at_the_revisit(
    start_bot, workspace, models, ada, ask
):
    models.verdict = VERDICT | {"would_change": FACT, "reports_for": [1, 2]}
    await start_bot(**models.settings())
    panel = await ask()
    assert FACT in panel.text and "Unanimous" in panel.text
    await ada.tap(panel, "Adopt as decision", wait=False)
    await ada.wait_for_message("Decision #1", channel=GENERAL)
    workspace.clock.advance(timedelta(days=31))
    await ada.command("/hyperactive due", wait=False)
    assert FACT in (await ada.wait_for_dm("Has this happened?")).text
