from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.model_server import Reply
from tests.support.panel_models import TWO_SEATS, VERDICT
from tests.support.workspace import GENERAL, eventually


async def test_a_promise_in_the_thread_is_offered_for_filing(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    panel = await ask()
    models.server.script("Noted.")
    await ada.say("@Cellbot I owe Ben the plan by Monday", thread=panel)
    await ada.wait_for_dm("File this promise?")
    assert "ha_promise" in models.server.requests[-1].raw.decode()


async def test_thanks_cost_no_call_and_a_question_still_reaches_the_judge(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    panel = await ask()
    await ada.say("@Cellbot thanks!", thread=panel)
    await ada.wait_for_message("Any time", thread=panel)
    await ada.say("@Cellbot thanks, but why not Friday?", thread=panel)
    await ada.wait_for_message("Support fears the queue", thread=panel)
    assert len(models.asked("follow_up")) == 1


async def test_adopt_after_deciding_otherwise_says_that_nothing_was_added(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    panel = await ask()
    await ada.tap(panel, "Decide otherwise")
    await ada.submit({"Your decision": "Ship on Friday"})
    await ada.wait_for_dm("Ship on Friday")
    await ada.tap(panel, "Adopt as decision", wait=False)
    reply = await ada.wait_for_message("nothing was added", channel=GENERAL)
    assert "Ship on Friday" in reply.text and "filed" not in reply.text


async def test_an_adopted_decision_has_no_marks(start_bot, models, ada, ask):
    async def page(_):
        return web.Response(text="A rollback takes about nine minutes, says the runbook.")

    quoted = '"A rollback takes about nine minutes" [1]'
    models.verdict = VERDICT | {"recommendation": f"Ship, since {quoted}", "unresolved": [f"Is {quoted} so?"]}
    app = web.Application()
    app.router.add_get("/runbook", page)
    async with TestServer(app) as site:
        await start_bot(**models.settings(allowed_hosts=["127.0.0.1"]))
        panel = await ask(f"{TWO_SEATS} --source {site.make_url('/runbook')}")
    assert "⟦verified⟧" in panel.text
    await ada.tap(panel, "Adopt as decision", wait=False)
    card = await ada.wait_for_message("Decision #1", channel=GENERAL)
    assert "nine minutes" in card.text and "⟦" not in card.text and "[1]" not in card.text


async def test_a_deep_panel_leaves_a_dead_model_out_from_then_on(start_bot, models, ada, ask):
    models.report = lambda request: Reply(status=404) if request.model == "model-b" else "A view."
    await start_bot(**models.settings())
    panel = await ask(f"{TWO_SEATS} --lineup model-a,model-b --deep", until="right seats")
    await ada.tap(panel, "Approve seats", wait=False)
    failure = await ada.wait_for_message("couldn’t finish", thread=panel)
    before = len(models.server.requests)
    await ada.tap(failure, "Judge without it", wait=False)
    await eventually(lambda: "Recommendation" in panel.text)
    assert {request.model for request in models.server.requests[before:]} == {"model-a"}
    assert len(models.asked("rebuttal")) == 2


async def test_a_model_that_died_before_the_reports_is_not_asked_for_them(start_bot, models, ada, ask):
    async def page(_):
        return web.Response(text="A rollback takes about nine minutes.")

    questions = models.questions
    models.questions = lambda request: Reply(status=404) if request.model == "model-b" else questions
    app = web.Application()
    app.router.add_get("/runbook", page)
    async with TestServer(app) as site:
        await start_bot(**models.settings(allowed_hosts=["127.0.0.1"]))
        flags = f"{TWO_SEATS} --lineup model-a,model-b --deep --source {site.make_url('/runbook')}"
        panel = await ask(flags, until="right seats")
    await ada.tap(panel, "Approve seats", wait=False)
    await ada.tap(await ada.wait_for_message("couldn’t finish", thread=panel), "Judge without it", wait=False)
    await eventually(lambda: "Recommendation" in panel.text)
    assert [request.model for request in models.server.requests].count("model-b") == 1
    assert "Missing: The report of “support” on alpha/model-b" in panel.text
