"""The ways in which real Slack's events differ from one tidy message."""

import asyncio
from datetime import timedelta

import pytest
from sqlalchemy.exc import OperationalError

from bot.conversation import late_parts
from bot.sandbox import Fault
from bot.slack.text import text_of
from tests.support.workspace import GENERAL, eventually

NOTES = {"notes.txt": b"The launch is on the ninth of May."}


def link_to(sandbox, message):
    return f"{sandbox.url}archives/{message.channel}/p{message.ts.replace('.', '')}"


async def test_a_mention_that_comes_first_waits_for_its_files(bot, model, sandbox, ada):
    sandbox.workspace.twin_delay = 0.5
    await ada.say("@cellbot when is the launch?", channel=GENERAL, files=NOTES)
    await ada.wait_for_message("Read notes.txt", channel=GENERAL)
    [request] = model.requests
    assert "ninth of May" in request.text


async def test_a_mention_with_no_twin_is_answered_and_late_files_are_owned_up_to(
    bot, model, sandbox, ada, monkeypatch
):
    monkeypatch.setattr(late_parts, "LONGEST_WAIT", timedelta(seconds=0.1))
    sandbox.workspace.twin_delay = 3600
    await ada.say("@cellbot when is the launch?", channel=GENERAL, files=NOTES)
    twin = sandbox.delivery.events[-1]
    await ada.wait_for_message("Effort:", channel=GENERAL)
    await sandbox.delivery.redeliver(twin)
    await sandbox.delivery.redeliver(twin)
    await ada.ask("@cellbot and the party?", channel=GENERAL, containing="Effort:")
    assert sum("I haven't read it" in each.text for each in ada.messages(GENERAL)) == 1


async def test_the_preview_of_a_pasted_link_is_waited_for(bot, model, sandbox, ada, ben):
    original = await ben.say("The audit is on Monday", channel=GENERAL)
    await ada.ask(f"what does {link_to(sandbox, original)} mean?", containing="Effort:")
    [request] = model.requests
    assert "The audit is on Monday" in request.text


async def test_a_pasted_link_is_what_this_means_and_stays_in_any_other_title(start_bot, sandbox, ada, ben):
    await start_bot()
    link = link_to(sandbox, await ben.say("The invoice export is broken", channel=GENERAL))
    filed = await ada.ask(f"remind me about this tomorrow {link}", containing="filed")
    assert "\nThe invoice export is broken\n" in filed.text
    assert link in filed.text
    other = await ada.ask(f"remind me to answer {link} tomorrow", containing="filed")
    assert f"Answer {link}" in other.text


@pytest.mark.parametrize("in_channel", [False, True])
async def test_a_persons_post_through_a_user_token_is_theirs(start_bot, workspace, ada, in_channel):
    await start_bot()
    from_a_bot = await workspace.add_user("deployer", bot=True).say("@cellbot hello", channel=GENERAL)
    await ada.say_through_app("@cellbot remind me to pay rent", channel=GENERAL if in_channel else None)
    await ada.wait_for_dm("Pay rent")
    assert not ada.messages(thread=from_a_bot)


async def test_track_this_knows_who_wrote_through_a_user_token(start_bot, ada, ben):
    await start_bot()
    request = await ben.say_through_app("Could you send me the numbers?", channel=GENERAL)
    assert ben.id in str((await ada.shortcut("Track this", request)).values)


async def test_a_group_dm_is_no_channel(start_bot, workspace, ada, ben):
    await start_bot()
    group = workspace.add_group_dm(ada, ben)
    decided = await ada.command("/hyperactive decide use Postgres", channel=group)
    assert "Decision #1" in decided.text
    assert "Share" in (await ada.tap(decided, "Share")).title
    await ada.close_modal()
    assert "channel" in (await ada.command("/hyperactive watch", channel=group)).text
    assert "scope" not in (await ada.command("/hyperactive decide go --share", channel=group)).text
    await ada.say("@cellbot remind me to see the dentist", channel=group)
    await ada.wait_for_dm("dentist")
    assert not any("dentist" in each.text or "Postgres" in each.text for each in ben.messages(group))


@pytest.mark.parametrize("http", [False, True])
async def test_a_report_of_dropped_events_is_acknowledged_and_logged(start_bot, sandbox, caplog, http):
    bot = await start_bot(http=http, port=0)
    await sandbox.delivery.report_dropped_events()
    assert "Slack is dropping events" in caplog.text
    assert bot.services.metrics.registry.get_sample_value("cellbot_minutes_events_dropped_total") == 1


async def test_a_persons_message_has_rich_text_and_is_read_once(sandbox, ada, ben):
    typed = "Ask @ben about *a < b* :tada:\n> said so\n• one\n```x = 1```"
    wire = sandbox.workspace.to_wire((await ada.say(typed)).source)
    [block] = wire["blocks"]
    kinds = [part["type"].removeprefix("rich_text_") for part in block["elements"]]
    assert kinds == ["section", "quote", "list", "section", "preformatted"]
    assert {"type": "user", "user_id": ben.id} in block["elements"][0]["elements"]
    assert text_of(wire) == typed.replace("@ben", f"<@{ben.id}>")


@pytest.mark.faulty
async def test_a_dm_written_while_the_disk_is_full_is_answered_and_filed_later(
    start_bot, sandbox, ada, monkeypatch
):
    database = (await start_bot()).services.database
    sandbox.delivery.retry_delays = ()

    def full():
        raise OperationalError("COMMIT", {}, Exception("database or disk is full"))

    with monkeypatch.context() as patch:
        patch.setattr(database, "transaction", full)
        await ada.ask("remind me to pay rent", containing="can't save anything right now")
        await ada.ask("remind me to call Sam", containing="can't save anything right now")
        await asyncio.sleep(1.2)
    await ada.wait_for_dm("Promise #2")
    assert "Pay rent" in ada.dms("Promise #1")[0].text
    assert len(ada.dms("can't save")) == 2


@pytest.mark.parametrize("words", ["remind me about this tomorrow", "remind me tomorrow"])
@pytest.mark.parametrize("slack_shows_it_again", [True, False])
async def test_this_is_the_forwarded_message(start_bot, sandbox, ada, ben, words, slack_shows_it_again):
    await start_bot()
    if not slack_shows_it_again:
        sandbox.faults.add("conversations.replies", Fault.ERROR, error="thread_not_found", times=None)
    original = await ben.say("The invoice export is broken", channel=GENERAL)
    await ada.forward(original, words)
    filed = await ada.wait_for_dm("filed")
    assert "\nThe invoice export is broken\nDue" in filed.text
    assert (original.ts.replace(".", "") in filed.text) == slack_shows_it_again


async def test_this_in_a_thread_that_began_with_a_file_is_that_file(start_bot, ada, ben):
    await start_bot()
    first = await ben.say("", channel=GENERAL, files=NOTES)
    await ben.say("This", thread=first)
    await ada.say("@cellbot track this", thread=first)
    await eventually(lambda: ada.dms("notes.txt"))
