import asyncio
from datetime import date, time

import pytest

from bot.sandbox.client import NotPossible
from tests.bot.sandbox.toy import actions, button, error_of, field, modal, options, section
from tests.support.workspace import GENERAL, PRIVATE, RANDOM, eventually


async def test_a_command_arrives_escaped_and_is_answered_privately(app, ada, workspace):
    @app.command("/toy")
    async def toy(ack, command):
        await ack(command["text"])

    reply = await ada.command("/TOY a<b & @ben, see https://x.test/?a=1&b=2. #general #12", channel=PRIVATE)

    assert (
        reply.notification
        == "a&lt;b &amp; <@U0BEN|ben>, see <https://x.test/?a=1&amp;b=2>. <#C0GENERAL|general> #12"
    )
    assert reply.is_ephemeral
    assert workspace.user("ben").messages(PRIVATE) == []


async def test_a_command_that_the_manifest_lacks_cannot_be_typed(ada):
    with pytest.raises(NotPossible, match="/other is not a valid command"):
        await ada.command("/other")


async def test_a_response_url_has_five_uses(app, ada):
    statuses = []

    @app.command("/toy")
    async def toy(ack, respond):
        await ack()
        statuses.extend([(await respond(f"reply {n}")).status_code for n in range(6)])

    await ada.command("/toy")

    assert await eventually(lambda: statuses) == [200] * 5 + [404]
    assert len(ada.messages()) == 5


async def test_a_tap_on_an_ephemeral_message_carries_no_message_and_can_replace_it(app, ada):
    @app.command("/toy")
    async def toy(ack):
        rows = [[section(name), actions(button("Done", value=name))] for name in ("deck", "memo")]
        await ack("Due", blocks=[block for row in rows for block in row])

    @app.action("go")
    async def go(ack, body, action, respond):
        await ack()
        await respond(f"{action['value']} {'message' in body} {body['container']['is_ephemeral']}")

    reply = await ada.command("/toy")

    assert await ada.tap(reply, "Done", near="memo") == reply
    assert reply.text == "memo False True"


async def test_an_old_copy_of_a_message_can_still_be_tapped(app, ada, slack):
    picked = []

    @app.action("menu")
    async def menu(ack, action, body, client):
        await ack()
        picked.append(action["selected_option"]["value"])
        await client.chat_update(channel=body["channel"]["id"], ts=body["message"]["ts"], text="Gone")

    overflow = {"type": "overflow", "action_id": "menu", "options": options("Edit", "Drop")}
    await slack.chat_postMessage(channel=ada.id, text="Hi", blocks=[section("Hi", accessory=overflow)])
    message = await ada.wait_for_dm("Hi")
    old = message.frozen()
    await ada.tap(message, "Drop")
    await ada.tap(old, "Edit")

    assert picked == ["drop", "edit"]
    assert (message.text, message.options) == ("Gone", [])


async def test_a_form_reports_every_kind_of_input(app, ada, workspace):
    submitted = {}

    @app.shortcut("keep")
    async def keep(ack, body, client):
        await ack()
        form = modal(
            field("What", "plain_text_input", initial_value=body["message"]["text"]),
            field("Day", "datepicker"),
            field("Time", "timepicker"),
            field("Who", "users_select"),
            field("Kind", "static_select", options=options("Goal", "Promise")),
            field("Days", "checkboxes", options=options("Mon", "Tue")),
            field("Count", "number_input", optional=True, is_decimal_allowed=False),
            field("Files", "file_input"),
        )
        await client.views_open(trigger_id=body["trigger_id"], view=form)

    @app.view("form")
    async def saved(ack, view):
        submitted.update({label: each["value"] for label, each in view["state"]["values"].items()})
        await ack()

    form = await ada.shortcut("Keep this", await ada.say("the deck", channel=GENERAL))
    assert set((await ada.submit({"Count": "1.5"})).errors) == set(form.inputs) - {"What"}
    assert not submitted
    values = {"Day": date(2027, 3, 3), "Time": time(9), "Who": workspace.user("ben"), "Kind": "Promise"}
    await ada.submit(values | {"Days": ["Tue"], "Files": {"a.txt": b"abc"}}, wait=False)

    assert ada.modal is None
    assert submitted["What"]["value"] == "the deck"
    assert submitted["Day"]["selected_date"] == "2027-03-03"
    assert submitted["Time"]["selected_time"] == "09:00"
    assert submitted["Who"]["selected_user"] == "U0BEN"
    assert submitted["Kind"]["selected_option"]["value"] == "promise"
    assert submitted["Days"]["selected_options"] == options("Tue")
    assert submitted["Count"]["value"] is None
    assert submitted["Files"]["files"][0]["size"] == 3


async def test_response_actions_move_the_stack_of_modals(app, ada, workspace):
    answers = iter(
        [
            {"response_action": "errors", "errors": {"What": "Too vague"}},
            {"response_action": "errors", "errors": {"Nowhere": "Lost"}},
            {"response_action": "update", "view": modal(title="Second")},
            {"response_action": "push", "view": modal(title="Third")},
            {"response_action": "clear"},
        ]
    )

    @app.command("/toy")
    async def toy(ack, body, client):
        await ack()
        await client.views_open(trigger_id=body["trigger_id"], view=modal(field("What", "plain_text_input")))

    @app.view("form")
    async def saved(ack):
        await ack(**next(answers))

    await ada.command("/toy")
    assert (await ada.submit({"What": "x"})).errors == {"What": "Too vague"}
    with pytest.raises(NotPossible, match="must name input blocks"):
        await ada.submit({"What": "x"})
    assert (await ada.submit({"What": "x"})).title == "Second"
    assert (await ada.submit()).title == "Third"
    await ada.submit(wait=False)
    assert ada.modal is None


async def test_a_trigger_id_has_one_use_and_expires(app, ada, slack, sandbox):
    triggers = asyncio.Queue()

    @app.command("/toy")
    async def toy(ack, body):
        triggers.put_nowait(body["trigger_id"])
        await ack()

    await ada.command("/toy", wait=False)
    trigger = await triggers.get()
    await slack.views_open(trigger_id=trigger, view=modal())
    assert await error_of(slack.views_open(trigger_id=trigger, view=modal())) == "exchanged_trigger_id"

    sandbox.workspace.triggers.seconds = 0
    await ada.command("/toy", wait=False)
    assert (
        await error_of(slack.views_open(trigger_id=await triggers.get(), view=modal()))
        == "expired_trigger_id"
    )


async def test_home_is_published_when_opened_and_takes_taps(app, ada):
    @app.event("app_home_opened")
    async def opened(event, client):
        await client.views_publish(
            user_id=event["user"], view={"type": "home", "blocks": [actions(button("Add"))]}
        )

    @app.action("go")
    async def go(ack, body, client):
        await ack()
        await client.views_open(trigger_id=body["trigger_id"], view=modal(title=body["view"]["type"]))

    assert (await ada.tap(await ada.open_home(), "Add")).title == "home"


async def test_only_the_events_that_slack_would_send_are_sent(sandbox, ada):
    await ada.say("no mention", channel=GENERAL)
    await ada.say("@cellbot is not here", channel=RANDOM)
    await ada.say("@cellbot hello", channel=GENERAL)
    await ada.say("@cellbot in a DM")
    ada.change(tz="Asia/Tokyo")
    ada.change(tz="UTC", announce=False)
    ada.start_dnd()

    kinds = [each["event"]["type"] for each in sandbox.delivery.events]
    assert kinds == ["app_mention", "message", "user_change", "dnd_updated_user"]
