from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.panel_models import TWO_SEATS, VERDICT, seat_of
from tests.support.workspace import GENERAL, eventually

RUNBOOK = b"The deploy window closes at 16:00 on Fridays. A rollback takes about nine minutes."


async def test_a_file_from_the_form_is_quoted_and_each_quotation_checked(start_bot, models, ada):
    await start_bot(**models.settings())
    models.report = 'Yes: "A rollback takes about nine minutes" [1]. Also "the window closes at 19:00" [1].'
    models.verdict = VERDICT | {
        "consensus": [
            {"claim": "Rollback is quick", "quotation": "A rollback takes about nine minutes", "passage": 1},
            {"claim": "There is time", "quotation": "the window closes at 19:00", "passage": 1},
        ]
    }
    await ada.tap(await ada.command("/storm", channel=GENERAL), "Ask a panel")
    refused = await ada.submit({"Question": "Ship?", "Lineup": "gpt-9"})
    assert "isn't allowed" in str(refused.errors)
    files = {"runbook.md": RUNBOOK, "broken.pdf": b"not a PDF"}
    await ada.submit(
        {"Question": "Ship?", "Lineup": "", "Seats": "- operations: x\n\nsupport", "Files": files}
    )

    panel = await ada.wait_for_message("Recommendation", channel=GENERAL)
    assert "✓ “A rollback takes about nine minutes” [1] runbook.md" in panel.text
    assert "not in the sources: “the window closes at 19:00”" in panel.text
    assert "2 verified, 2 unsupported" in panel.text and "Couldn’t read broken.pdf" in panel.text
    assert '19:00" [1] ⟦unsupported' in models.asked("verdict")[0].text
    assert not any("tools" in request.body for request in models.server.requests)


async def test_a_link_to_a_private_address_is_named_and_the_panel_goes_on(start_bot, models, ask):
    await start_bot(**models.settings())
    panel = await ask(f"--seat operations --source {models.server.origin}/page")
    assert "Couldn’t read" in panel.text and "own knowledge" in panel.text


async def test_storm_this_gives_the_thread_to_the_seats(start_bot, models, ada, ben):
    await start_bot(**models.settings())
    opening = await ben.say("Shall we drop the Friday deploy?", channel=GENERAL)
    await ada.say("The last three went fine.", thread=opening)
    assert "drop the Friday deploy" in str((await ada.shortcut("Storm this", opening)).values)
    await ada.submit()

    await ada.wait_for_message("Recommendation", channel=GENERAL)
    assert all("The last three went fine." in request.text for request in models.asked("report"))


async def test_a_deep_panel_waits_for_its_seats_and_takes_every_step(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    panel = await ask("--deep", until="Are these the right seats?")
    assert len(models.server.requests) == 1
    await ada.tap(panel, "Edit seats")
    await ada.submit({"Seats": "operations: the window\nsupport: the queue\nlegal: the contract"})

    await eventually(lambda: "Nobody asked the customers" in panel.text)
    assert sorted(map(seat_of, models.asked("report"))) == ["legal", "operations", "support"]
    assert sorted(map(seat_of, models.asked("rebuttal"))) == ["operations", "support"]
    assert "support holds its ground" in models.asked("verdict")[1].text
    await ada.wait_for_message("answers the contradictions", thread=panel)


async def test_a_mention_in_the_thread_is_answered_once_from_the_reports(
    start_bot, sandbox, models, ben, ask
):
    await start_bot(**models.settings())
    panel = await ask()
    await ben.ask("@cellbot Who objects?", thread=panel, containing="Support fears the queue.")
    await sandbox.delivery.redeliver()
    await ben.ask("@cellbot Why?", thread=panel, containing="Support fears the queue.")

    first, second = models.asked("follow_up")
    assert "The view of support." in first.text and "Who objects?" in second.text


async def test_a_guest_cannot_spend_through_the_thread(start_bot, workspace, models, ask):
    await start_bot(**models.settings())
    panel = await ask()
    await workspace.add_user("cy", guest=True).ask("@cellbot Why?", thread=panel, containing="Guests")
    assert models.asked("follow_up") == []


async def test_a_deep_panel_searches_the_web_for_its_seats_questions(start_bot, models, ada, ask):
    async def search(request):
        page = "rollback" if "rollback" in (await request.post())["q"] else "window"
        return web.json_response({"results": [{"url": str(request.url.with_path(f"/{page}"))}]})

    async def page(request):
        return web.Response(text=f"All that is known of the {request.match_info['name']}.")

    app = web.Application()
    app.add_routes([web.post("/search", search), web.get("/{name}", page)])
    async with TestServer(app) as site:
        host = f"{site.host}:{site.port}"
        await start_bot(**models.settings(searxng_url=f"http://{host}", allowed_hosts=[host]))
        panel = await ask(f"{TWO_SEATS} --deep", until="right seats")
        await ada.tap(panel, "Approve seats")
        await eventually(lambda: "2 sources were read" in panel.text)

    report = models.asked("report")[0].text
    assert (
        "[1] All that is known of the window" in report and "[2] All that is known of the rollback" in report
    )
