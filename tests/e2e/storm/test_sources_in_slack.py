import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from tests.support.workspace import GENERAL

RUNBOOK = "A rollback takes about nine minutes."


async def storm_with(ada, files):
    await ada.tap(await ada.command("/storm", channel=GENERAL), "Ask a panel")
    await ada.submit({"Question": "Ship?", "Seats": "operations\nsupport", "Files": files})
    return await ada.wait_for_message("Recommendation", channel=GENERAL)


async def test_storm_this_reads_blocks_forwards_and_tables(start_bot, models, ada, ben):
    bot = await start_bot(**models.settings())
    root = await ada.forward(await ben.say("Drop the Friday deploy?", channel=GENERAL), "Hm", channel=GENERAL)
    await ben.say("Day\tFailures\nFriday\t3", thread=root)
    blocks = [{"type": "section", "text": {"type": "mrkdwn", "text": "The disk is full"}}]
    await bot.services.slack.client.chat_postMessage(
        channel=GENERAL, thread_ts=root.ts, text="An alert", blocks=blocks
    )
    assert "Drop the Friday deploy?" in str((await ada.shortcut("Storm this", root)).values)
    await ada.submit({"Question": "Well?"})

    await ada.wait_for_message("Recommendation", channel=GENERAL)
    for words in ("Drop the Friday deploy?", "| Friday | 3 |", "The disk is full"):
        assert words in models.asked("report")[0].text


@pytest.mark.parametrize(("name", "content"), [("a.md", RUNBOOK), ("a.html", f"<p>{RUNBOOK}</p>")])
async def test_a_file_is_read_through_enterprise_grids_redirect(
    start_bot, sandbox, models, ada, name, content
):
    await start_bot(**models.settings())
    await sandbox.redirect_downloads()
    await storm_with(ada, {name: content.encode()})
    assert RUNBOOK in models.asked("report")[0].text


async def test_another_host_gets_no_token_and_its_sign_in_page_is_no_source(start_bot, sandbox, models, ada):
    tokens = []

    async def sign_in(request):
        tokens.append(request.headers.get("Authorization"))
        return web.Response(text="<p>Sign in first.</p>", content_type="text/html")

    elsewhere = web.Application()
    elsewhere.router.add_get("/{path:.*}", sign_in)
    await start_bot(**models.settings())
    async with TestServer(elsewhere) as server:
        sandbox.workspace.files.origin_url = f"http://localhost:{server.port}"
        panel = await storm_with(ada, {"a.html": f"<p>{RUNBOOK}</p>".encode()})
    assert tokens == [None]
    assert "Couldn’t read a.html" in panel.text and "sign-in page" in panel.text
    assert "Sign in first" not in models.asked("report")[0].text


async def test_what_is_struck_reaches_no_seat_and_the_verdict_says_so(start_bot, models, ada, ben):
    await start_bot(**models.settings())
    root = await ben.say("The fee is ~900~ 700 euros, for ~5 or ~6 seats.", channel=GENERAL)
    await ada.shortcut("Storm this", root)
    await ada.submit({"Question": "Well?", "Files": {"terms.md": b"Leave ~~at any time~~ after a year."}})
    panel = await ada.wait_for_message("Recommendation", channel=GENERAL)
    for words in ("The fee is 700 euros, for ~5 or ~6 seats.", "Leave after a year."):
        assert words in models.asked("report")[0].text
    for source in ("terms.md", "The Slack thread"):
        assert f"{source} · Left out: struck text." in panel.text
