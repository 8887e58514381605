import io
from datetime import UTC, datetime

import pytest
from PIL import Image
from playwright.async_api import expect

from bot.sandbox import Sandbox
from tests.bot.sandbox.toy import actions, button, error_of, field, manifest, modal, options, plain, section
from tests.support.browser import open_page
from tests.support.workspace import GENERAL

pytestmark = pytest.mark.browser


def picture():
    buffer = io.BytesIO()
    Image.new("RGB", (320, 60), "teal").save(buffer, "png")
    return buffer.getvalue()


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
async def test_a_person_commands_taps_and_fills_in_a_form(app, sandbox, phone, tmp_path):
    submitted = {}
    sure = {"title": plain("Sure?"), "text": plain("It goes."), "confirm": plain("Yes"), "deny": plain("No")}
    more = {"type": "overflow", "action_id": "more", "options": options("Edit", "Drop")}

    @app.command("/toy")
    async def toy(ack):
        rows = [
            [section(f"*{name}*"), actions(button("Done", value=name, confirm=sure), more)]
            for name in ("deck", "memo")
        ]
        await ack("Due", blocks=[block for row in rows for block in row])

    @app.action("go")
    async def go(ack, action, respond):
        await ack()
        await respond(f"Finished {action['value']}")

    @app.action("more")
    async def edit(ack, body, client):
        await ack()
        form = modal(
            field("What", "plain_text_input", multiline=True),
            field("Day", "datepicker", initial_date="2027-03-03"),
            field("Who", "users_select"),
            field("Kind", "radio_buttons", options=options("Goal", "Promise")),
            field("Days", "multi_static_select", options=options("Mon", "Tue")),
            field("Files", "file_input"),
        )
        await client.views_open(trigger_id=body["trigger_id"], view=form)

    @app.view("form")
    async def saved(ack, view):
        values = {label: each["value"] for label, each in view["state"]["values"].items()}
        if values["What"]["value"] == "stuff":
            await ack(response_action="errors", errors={"What": "Too vague"})
            return
        submitted.update(values)
        await ack()

    (tmp_path / "notes.txt").write_text("abc")
    async with open_page(sandbox.url, phone=phone) as page:
        await page.composer.fill("/t")
        await page.page.get_by_role("option", name="/toy").click()
        await expect(page.composer).to_have_value("/toy ")
        await page.send("/toy")
        await page.see("Only visible to you")
        await page.choose("Edit", near="deck")
        entered = {
            "What": "stuff",
            "Who": "Ben",
            "Kind": "Goal",
            "Days": ["Tue"],
            "Files": tmp_path / "notes.txt",
        }
        await page.submit(entered)
        await page.see("Too vague", within=page.modal)
        await page.screenshot(tmp_path / "form.png")
        await page.submit({"What": "the deck"})
        await page.tap("Done", near="memo")
        await page.confirm("Yes")
        await page.see("Finished memo")
        await expect(page.messages).to_have_count(1)

    assert submitted["Day"]["selected_date"] == "2027-03-03"
    assert submitted["Who"]["selected_user"] == "U0BEN"
    assert submitted["Kind"]["selected_option"]["value"] == "goal"
    assert submitted["Days"]["selected_options"] == options("Tue")
    assert submitted["Files"]["files"][0]["name"] == "notes.txt"


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
async def test_every_block_is_drawn_within_the_width_and_files_download(app, sandbox, slack, phone, tmp_path):
    chart = (await slack.files_upload_v2(content=picture(), filename="chart.png"))["file"]
    cells = [[{"type": "raw_text", "text": f"column{n}-{row}"} for n in range(8)] for row in range(2)]
    blocks = [
        {"type": "header", "text": plain("Verdict :tada:")},
        section("*Ship* it, <@U0BEN>\n> quoted `code` " + "long" * 40, accessory=button("Open")),
        {"type": "context", "elements": [{"type": "mrkdwn", "text": ":large_green_circle: 3 seats"}]},
        {"type": "divider"},
        {"type": "markdown", "text": "## Why\n- **one**\n- <img src=x onerror=alert(1)>\n\n```\nx = 1\n```"},
        {"type": "table", "rows": cells},
        {"type": "image", "slack_file": {"id": chart["id"]}, "alt_text": "A chart"},
        actions(
            button("Adopt", style="primary"),
            {"type": "static_select", "placeholder": plain("Snooze"), "options": options("Hour", "Day")},
            {"type": "timepicker", "initial_time": "09:00"},
        ),
    ]
    posted = await slack.chat_postMessage(channel=GENERAL, text="Verdict", blocks=blocks)
    await slack.files_upload_v2(
        content="# Report", filename="report.md", channel=GENERAL, thread_ts=posted["ts"]
    )

    async with open_page(sandbox.url, phone=phone) as page:
        await page.open("general")
        message = await page.wait_for("Verdict 🎉")
        await page.see("<img src=x onerror=alert(1)>")
        await expect(message.get_by_role("img", name="A chart")).to_have_js_property("naturalWidth", 320)
        assert await message.evaluate("element => element.scrollWidth <= element.clientWidth")
        await page.screenshot(tmp_path / "blocks.png")
        await page.tap("1 reply")
        await page.reply("Thanks @ben")
        await page.see("Thanks @Ben", within=page.thread)
        async with page.page.expect_download() as download:
            await page.thread.get_by_role("link", name="report.md").click()
        assert (await (await download.value).path()).read_text() == "# Report"
        await page.screenshot(tmp_path / "thread.png")


async def test_the_clock_users_home_and_unread_counts(app, sandbox, slack, tmp_path):
    @app.event("app_home_opened")
    async def opened(event, client):
        home = {"type": "home", "blocks": [section(f"Home of <@{event['user']}>")]}
        await client.views_publish(user_id=event["user"], view=home)

    sandbox.clock.move_to(datetime(2027, 3, 3, 20, tzinfo=UTC))
    due = int(datetime(2027, 3, 4, 14, tzinfo=UTC).timestamp())
    async with open_page(sandbox.url) as page:
        await page.screenshot(tmp_path / "welcome.png")
        await page.page.get_by_role("button", name="Make a promise").click()
        await expect(page.composer).to_have_value("/hyperactive promise send Ben the deck by Friday")
        await page.open_home()
        await page.see("Home of @Ada")
        await slack.chat_postMessage(
            channel="U0ADA", text=f"Due <!date^{due}^{{date_pretty}} at {{time}}|then>"
        )
        await page.sidebar.get_by_role("button", name="Cellbot 1 unread").click()
        await page.see("Due tomorrow at 9:00 AM")
        await page.move_clock("Next morning")
        await page.see("Thu, Mar 4, 9:00 AM in New York", within=page.page.get_by_role("timer"))
        await page.see("Due today at 9:00 AM")
        await page.switch_user("Ben")
        await page.see("2:00 PM in London", within=page.page.get_by_role("timer"))
        await expect(page.messages).to_have_count(0)
        await page.toggle_dnd()

    assert (await slack.dnd_info(user="U0BEN"))["next_dnd_end_ts"] > sandbox.clock().timestamp()


async def test_trouble_is_shown_and_what_was_typed_is_kept(sandbox, slack):
    async with open_page(sandbox.url) as page:
        await page.see("Cellbot is not connected")
        await page.send("/toy precious words")
        await page.see("Cellbot did not answer", within=page.notices)
        await expect(page.composer).to_have_value("/toy precious words")
        await error_of(slack.chat_postMessage(channel=GENERAL, text="x", blocks=[section("")]))
        await expect(page.notices.last).to_contain_text("Slack would have refused chat.postMessage")


async def test_an_open_page_carries_on_after_a_restart(tmp_path):
    first = Sandbox(manifest(), state_file=tmp_path / "state")
    await first.start()
    async with open_page(first.url) as page:
        await page.send("before")
        await first.stop()
        await page.see("The sandbox is not running")
        second = Sandbox(manifest(), state_file=tmp_path / "state")
        await second.start(int(first.url.rstrip("/").rpartition(":")[2]))
        try:
            second.client("U0ADA").say("D0ADA", "after")
            await page.see("after")
            await expect(page.messages).to_have_count(2)
        finally:
            await second.stop()
