from bot.storm.desk import StormDesk
from cells.kit.actor import Actor
from tests.support.panel_models import VERDICT, seat_of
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


async def test_a_question_in_the_thread_is_answered_once_from_the_reports(start_bot, models, ben, ask):
    services = (await start_bot(**models.settings())).services
    panel = await ask()
    desk, actor = StormDesk(services), Actor(services.slack.identity.team_id, ben.id)
    assert not await desk.answer_in_thread(actor, GENERAL, "1.0", "2.0", "Why?")
    for message_ts, text in [("2.0", "Who objects?"), ("2.0", "Who objects?"), ("3.0", "Why?")]:
        assert await desk.answer_in_thread(actor, GENERAL, panel.ts, message_ts, text)

    await ben.wait_for_message("Support fears the queue.", thread=panel)
    first, second = models.asked("follow_up")
    assert "The view of support." in first.text and "Who objects?" in second.text
