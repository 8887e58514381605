"""Each letter arrives once, whatever Slack does."""

import asyncio
from datetime import timedelta

import pytest

from bot.conversation.answers import OVER_DRAFT
from bot.sandbox import Fault
from bot.sandbox.wire import TEAM_ID
from bot.slack.blocks import actions, button, section
from bot.slack.delivery.attempts import Arrived
from bot.slack.delivery.store import TRIES_AT_AN_UNKNOWN_ERROR, DeliveryStore
from bot.slack.letters import LetterKind, queue_message
from bot.slack.message import Message, notice
from cells.kit.actor import Actor
from storage import outbox
from storage.tables.outbox import Letter, Priority
from tests.support.workspace import GENERAL, RANDOM, eventually

POST = "chat.postMessage"


@pytest.fixture
async def bot(start_bot):
    return await start_bot()


async def owe(bot, user, *texts, **where):
    def queue(session):
        for text in texts:
            message = notice(text) if isinstance(text, str) else text
            queue_message(session, Actor(TEAM_ID, user.id), message, **where)

    await bot.services.database.write(queue)


async def drained(database):
    def is_empty():
        with database.transaction() as session:
            return outbox.count_open(session) == 0

    await eventually(is_empty)


def texts(messages):
    return [message.text for message in messages]


@pytest.mark.parametrize(
    "fault", [Fault.RATE_LIMITED, Fault.SERVER_ERROR, Fault.ERROR, Fault.ERROR_AFTER_TAKING, Fault.LOST_REPLY]
)
async def test_a_failed_post_neither_drops_nor_doubles_nor_reorders(bot, sandbox, database, ada, fault):
    sandbox.faults.add(POST, fault)
    await owe(bot, ada, "one", "two")
    await drained(database)
    assert texts(ada.dms()) == ["one", "two"]
    assert sandbox.faults.fired[fault] == 1


async def test_a_failed_look_does_not_count_as_absent(bot, sandbox, database, ada):
    sandbox.faults.add(POST, Fault.LOST_REPLY)
    sandbox.faults.add("conversations.history", Fault.SERVER_ERROR)
    await owe(bot, ada, "one")
    await drained(database)
    assert sandbox.log.counts[POST] == len(ada.dms()) == 1


async def test_a_lost_reply_is_found_in_a_thread_of_a_channel_not_yet_joined(bot, sandbox, database, ada):
    root = await ada.say("question", channel=RANDOM)
    sandbox.faults.add(POST, Fault.LOST_REPLY)
    await owe(bot, ada, "report", channel=RANDOM, thread_ts=root.ts)
    await drained(database)
    assert texts(ada.messages(thread=root)) == ["report"]


async def test_a_copy_that_slack_takes_late_is_deleted(bot, sandbox, ada):
    sandbox.faults.add(POST, Fault.TAKEN_LATE, seconds=6)
    await owe(bot, ada, "one")
    kept = await ada.wait_for_dm("one")
    await eventually(lambda: sandbox.log.counts["chat.delete"], timeout=60)
    await eventually(lambda: ada.dms() == [kept])


async def test_a_late_copy_that_was_answered_stays(bot, workspace, sandbox, ada, ben):
    people = [ada, ben, workspace.user("chitra")]
    sandbox.faults.add(POST, Fault.TAKEN_LATE, times=3, seconds=3)
    card = Message("one", [section("one"), actions(button("Yes", "toy.yes"))])
    for person in people:
        await bot.services.database.write(queue_message, Actor(TEAM_ID, person.id), card)
    await eventually(lambda: all(len(person.dms("one")) == 2 for person in people))
    await ada.tap(ada.dms("one")[-1], "Yes")
    await ben.say("yes", thread=ben.dms("one")[-1])
    await eventually(lambda: sandbox.log.counts["chat.delete"], timeout=60)
    await asyncio.sleep(2)  # The three are swept within a second of each other.
    assert [sum(each.text == "one" for each in person.dms()) for person in people] == [2, 2, 1]


@pytest.mark.parametrize("posted", [True, False])
async def test_a_letter_whose_sender_died_arrives_once(spawn_bot, sandbox, database, ada, posted):
    with database.transaction() as session:
        queue_message(session, Actor(TEAM_ID, ada.id), notice("one"))
    sandbox.faults.add(POST, Fault.LOST_REPLY if posted else Fault.SERVER_ERROR)
    sandbox.faults.add("conversations.history", Fault.SERVER_ERROR, times=None)
    first = await spawn_bot(slack={"timeout_seconds": 2})
    await eventually(lambda: sandbox.log.counts[POST])
    await first.kill()
    sandbox.faults.clear()
    await spawn_bot()
    await drained(database)
    assert texts(ada.dms()) == ["one"]


@pytest.mark.faulty
async def test_refused_blocks_go_once_as_plain_text(bot, sandbox, database, ada):
    await owe(bot, ada, Message("summary", [section(f"line {n}") for n in range(51)]))
    await drained(database)
    [message] = ada.dms()
    assert "line 50" in message.notification
    assert sandbox.log.counts[POST] == 2


async def test_a_message_refused_even_as_plain_text_is_given_up(bot, sandbox, database, ada):
    sandbox.faults.add(POST, Fault.ERROR, error="msg_too_long", times=None)
    await owe(bot, ada, "one")
    await drained(database)
    assert sandbox.log.counts[POST] == 2


@pytest.mark.parametrize("trait", ["deactivated", "dm_closed"])
async def test_an_unreachable_person_holds_up_nobody(bot, database, ada, ben, trait):
    ada.change(**{trait: True}, announce=False)
    await owe(bot, ada, "for Ada")
    await owe(bot, ben, "for Ben")
    await drained(database)
    assert (texts(ada.dms()), texts(ben.dms())) == ([], ["for Ben"])
    assert not (await bot.services.directory.person(ada.id)).reachable


@pytest.mark.faulty
async def test_a_letter_that_cannot_be_drawn_holds_up_no_other(bot, ada, ben):
    class Fragile(LetterKind):
        def draw(self, session, letter):
            return notice(letter.payload["text"])

    def queue(session):
        outbox.enqueue(session, Letter(team_id=TEAM_ID, owner_id=ada.id, kind="fragile"))
        outbox.enqueue(
            session, Letter(team_id=TEAM_ID, owner_id=ben.id, kind="fragile", payload={"text": "hi"})
        )

    bot.services.letters.register("fragile", Fragile())
    await bot.services.database.write(queue)
    await ben.wait_for_dm("hi")
    assert await bot.services.database.read(outbox.count_open) >= 1
    assert ada.dms() == []


async def test_a_reply_overtakes_bulk_and_no_rate_is_broken(start_bot, sandbox, ada):
    sandbox.rates.enabled = True
    bot = await start_bot(slack={"pace": True})
    await owe(bot, ada, *(f"report {n}" for n in range(30)), channel=GENERAL, priority=Priority.BULK)
    await ada.wait_for_message("report 1", channel=GENERAL)
    await owe(bot, ada, "verdict", channel=GENERAL)
    await ada.wait_for_message("verdict", channel=GENERAL)
    assert texts(ada.messages(GENERAL)).index("verdict") < 15


async def test_waiting_edits_of_one_message_are_merged(bot, sandbox, database, ada):
    await owe(bot, ada, "step 0", channel=GENERAL)
    message = await ada.wait_for_message("step 0", channel=GENERAL)
    await owe(bot, ada, *(f"step {n}" for n in range(1, 10)), channel=GENERAL, edits_ts=message.ts)
    await drained(database)
    assert (message.text, sandbox.log.counts["chat.update"]) == ("step 9", 1)


async def test_an_edit_keeps_within_a_limit_that_is_counted_in_bytes(bot, database, ada):
    await owe(bot, ada, "draft", channel=GENERAL)
    message = await ada.wait_for_message("draft", channel=GENERAL)
    await owe(bot, ada, "字" * 2000, channel=GENERAL, edits_ts=message.ts)
    await drained(database)
    assert message.text == "字" * 2000


@pytest.mark.parametrize("error", ["channel_is_limited_access", "unknown_method"])
async def test_a_letter_is_posted_again_if_slack_will_never_let_us_look(bot, sandbox, database, ada, error):
    sandbox.faults.add("conversations.history", Fault.ERROR, error=error, times=None)
    letter = Letter(team_id=TEAM_ID, owner_id=ada.id, kind="message", payload=notice("one").arguments())
    letter.must_look, letter.doubted_at, letter.failures = True, outbox.real_now(), TRIES_AT_AN_UNKNOWN_ERROR
    await bot.services.database.write(outbox.enqueue, letter)
    await drained(database)
    assert texts(ada.dms()) == ["one"]


async def test_a_frozen_senders_edit_does_not_double_the_rest_of_an_answer(bot, database, ada):
    await owe(bot, ada, "draft")
    draft = await ada.wait_for_dm("draft")
    frozen = DeliveryStore(bot.services)
    frozen.lease = timedelta()
    parts = {"parts": [notice("first").arguments(), notice("second").arguments()]}

    def claim_and_freeze(session):
        place = {"team_id": TEAM_ID, "owner_id": ada.id, "channel": ada.dm, "edits_ts": draft.ts}
        outbox.enqueue(session, Letter(kind=OVER_DRAFT, payload=parts, **place))
        return frozen.claim(session, posts=0, edits=1)

    [attempt] = await bot.services.database.write(claim_and_freeze)
    await drained(database)
    await bot.services.database.write(frozen.record, [(attempt, Arrived(ada.dm, draft.ts))])
    await drained(database)
    assert texts(ada.dms()) == ["first", "second"]


async def test_a_letter_behind_some_that_are_no_longer_owed_waits_for_no_poll(start_bot, ada, monkeypatch):
    class NoLongerOwed(LetterKind):
        def draw(self, session, letter):
            return None

    def queue(session):
        for _ in range(3):
            outbox.enqueue(
                session, Letter(team_id=TEAM_ID, owner_id=ada.id, kind="gone", priority=Priority.REPLY)
            )
        queue_message(session, Actor(TEAM_ID, ada.id), notice("Still owed"))

    monkeypatch.setattr("bot.polling.POLL_SECONDS", 3600)
    services = (await start_bot()).services
    services.letters.register("gone", NoLongerOwed())
    await services.database.write(queue)
    await ada.wait_for_dm("Still owed")
