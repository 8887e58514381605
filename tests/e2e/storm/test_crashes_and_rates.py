import asyncio
from collections import Counter

from tests.support.model_server import Reply
from tests.support.panel_models import seat_of
from tests.support.workspace import eventually


async def test_after_kill_9_it_ends_in_the_same_thread_and_repeats_no_stored_call(
    spawn_bot, models, ada, ask
):
    settings = models.settings(lineup=["model-a", "model-b"])
    bot = await spawn_bot(**settings)
    later = asyncio.Event()
    models.report = lambda request: Reply("A view.", hold=later if request.model == "model-b" else None)
    panel = await ask(flags="", until="(3 of 6)")
    await bot.kill()
    later.set()
    await spawn_bot(**settings)

    await ada.wait_for_message("the verdict is in", thread=panel, timeout=60)
    await eventually(lambda: "Recommendation" in panel.text, timeout=30)
    assert Counter(request.model for request in models.asked("report")) == {"model-a": 3, "model-b": 6}
    assert len(models.asked("seats")) == len(models.asked("verdict")) == 1
    assert sum("A view." in each.text for each in ada.messages(thread=panel)) == 6


async def test_a_clean_stop_hands_the_panel_to_the_next_start(start_bot, models, ask):
    bot = await start_bot(**models.settings())
    later = asyncio.Event()
    models.report = lambda request: Reply("A view.", hold=later if seat_of(request) == "support" else None)
    panel = await ask(until="(1 of 2)")
    await bot.stop()
    later.set()
    await start_bot(**models.settings())
    await eventually(lambda: "Recommendation" in panel.text)
    assert len(models.asked("report")) == 3


async def test_the_verdict_of_48_reports_is_not_held_up_and_breaks_no_rate(
    start_bot, sandbox, models, ada, ask
):
    sandbox.rates.enabled = True
    await start_bot(**models.settings(lineup=[f"model-{n}" for n in "abcd"]), slack={"pace": True})
    panel = await ask(" ".join(f"--seat s{n}" for n in range(12)), until="49 model calls")
    await ada.tap(panel, "Run the panel")

    def reports():
        return [
            each.text.count("The view of") for each in ada.messages(thread=panel) if "The view" in each.text
        ]

    await eventually(lambda: "Recommendation" in panel.text)
    await ada.wait_for_message("the verdict is in", thread=panel)
    assert len(reports()) < 12
    await eventually(lambda: reports() == [4] * 12, timeout=60)
    assert not [refusal for refusal in sandbox.log.refusals if "ratelimited" in str(refusal)]
