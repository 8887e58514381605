"""An agent, and what its owner shares with other people."""

import json
from contextlib import closing

from cells.actions.people.export_files import export_files
from cells.kit.actor import Actor
from cells.stored_values import VALUE_CHECKS
from storage.database import Database
from storage.transfer import export_lines, import_all
from tests.support.workspace import GENERAL, eventually


def tables_of(database):
    return json.loads("".join(export_lines(database.reading_engine)))["tables"]


async def share_one_of_each(ada, ben):
    """Ada's #1 is her request, #2 the promise that Ben asked for, and #3 her shared decision."""
    await ada.command("/hyperactive request @ben feed the okapi in 3 weeks")
    await ben.command("/hyperactive request @ada feed the tapir in 3 weeks")
    await ada.command("/hyperactive accept 2")
    await ada.command("/hyperactive decide Use PostgreSQL --share", channel=GENERAL, wait=False)
    await ben.wait_for_message("Use PostgreSQL", channel=GENERAL)


async def test_a_request_is_only_proposed(agent, ada, ben):
    proposed = await agent.call("ha_request", who=f"<@{ben.id}>", text="feed the okapi", due="in 3 weeks")
    assert proposed["outcome"] == "awaits_tap"
    proposal = await ada.wait_for_dm("to do this?")
    assert "feed the okapi" in proposal.text and "Mon 01 Feb" in proposal.text
    assert "okapi" not in (await ben.command("/hyperactive list")).text
    old_copy = proposal.frozen()
    await ada.tap(proposal, "Send the request")
    await ada.tap(old_copy, "Send the request")
    assert (await ben.command("/hyperactive list")).text.count("feed the okapi") == 1
    assert "somebody else" in await agent.refusal("ha_request", who=ada.id, text="feed the zebra")


async def test_a_proposed_card_shows_the_buttons_that_it_would_have(agent, ada, ben):
    for question, shown in (("Which room?", "They reply in words"), ("Is it booked?", "Options: Yes, No")):
        await agent.call("ha_ask", question=question, who=ben.id)
        assert shown in (await ada.wait_for_dm(question)).text


async def test_it_changes_nothing_that_others_see(bot, agent, ada, ben):
    await share_one_of_each(ada, ben)

    def seen():
        tables = tables_of(bot.services.database)
        return tables["ha_shared"], tables["ha_shared_decision"][0] | {"ts": None}

    before = seen()
    calls = [("ha_decision", {"item": "3", "action": "revise", "choice": "Use SQLite"})]
    for item in "123":
        calls += [("ha_drop", {"item": item}), ("ha_edit", {"item": item, "text": "other words"})]
    for item in "12":
        calls += [("ha_done", {"item": item}), ("ha_reschedule", {"item": item, "when": "in 5 weeks"})]
    for tool, arguments in calls:
        assert (await agent.call(tool, **arguments))["outcome"] == "awaits_tap", (tool, arguments)
    for item in ("1", "2", "3", ""):
        assert "your own Undo" in await agent.refusal("ha_undo", item=item)
    for sentence in ("done 1 and 2", "push 2 to next year", "drop 3", "undo"):
        await ada.ask(sentence)
    assert seen() == before


async def test_words_in_its_cards_thread_come_back_as_words(bot, agent, ada):
    await agent.call("ha_ask", question="Deploy?")
    card = await ada.wait_for_dm("Deploy?")
    await eventually(lambda: tables_of(bot.services.database)["ha_item"][0]["message_ts"])
    assert "only the person" in await agent.refusal("ha_snooze", item="1", when="in 3 weeks")
    await ada.say("Yes", thread=card)
    got = await agent.call("wait_for", card=1)
    assert (got["words"], got["how"]) == ("Yes", "typed") and "answer" not in got


async def test_all_of_it_is_exported_imported_and_forgotten(bot, agent, ada, ben, tmp_path):
    services = bot.services
    await ben.command("/hyperactive goal Leave for the walrus")
    await ada.command("/hyperactive promise see the oncologist")
    await ada.command("/hyperactive undo")
    await ada.command("/hyperactive request @ben feed the okapi in 3 weeks")
    await ben.command("/hyperactive accept 2")
    await ben.command("/hyperactive note 2 ask the walrus")
    await ben.command("/hyperactive request @ada feed the tapir --goal 1")
    await ada.command("/hyperactive decide Use PostgreSQL --share", channel=GENERAL, wait=False)
    await ben.wait_for_message("Use PostgreSQL", channel=GENERAL)
    await ada.command("/hyperactive decision 4 revise Use SQLite")
    await ada.command("/hyperactive checkin #general every weekday at 10")
    await agent.call("ha_ask", question="Deploy?", request_key="one")

    document = "".join(export_lines(services.database.reading_engine))
    stored = json.loads(document)["tables"]
    assert all(stored[name] for name in ("ha_shared", "ha_shared_decision", "ha_channel_schedule"))
    with closing(Database(f"sqlite:///{tmp_path / 'copy.db'}")) as copy:
        import_all(copy.engine, document.encode(), VALUE_CHECKS)
        assert tables_of(copy) == stored

    files = await services.core.hyperactive.look(Actor(services.slack.identity.team_id, ada.id), export_files)
    own = b"".join(file.content for file in files).decode()
    assert "okapi" in own and "walrus" not in own and stored["agent_token"][0]["secret_hash"] not in own

    question = await ada.command("/hyperactive forget")
    await ada.tap(question, "Delete, leave the logs", wait=False)
    await eventually(lambda: "deleted" in question.text and not question.buttons)
    assert await agent.status() == 401
    left = tables_of(services.database)
    assert not (left["ha_shared"] or left["ha_channel_schedule"] or left["agent_token"])
    assert "oncologist" not in str(left) and "Deploy?" not in str(left)
    assert "feed the tapir" in (await ben.command("/hyperactive show 3")).text
    assert "Done" in (await ben.command("/hyperactive done 2")).text
