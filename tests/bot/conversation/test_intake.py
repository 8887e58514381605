from types import SimpleNamespace

import pytest
from sqlmodel import select

from bot.conversation.intake import Intake
from bot.conversation.unsaved import Unsaved
from bot.slack.api import Identity
from cells.kit.clock import system_clock
from storage.tables.conversation import Turn

IN_DM = {
    "type": "message",
    "channel": "D1",
    "channel_type": "im",
    "user": "U1",
    "ts": "1.1",
    "text": "a &amp; b",
}
MENTION = {
    "type": "app_mention",
    "channel": "C1",
    "user": "U1",
    "ts": "1.1",
    "text": "<@UBOT>: ask <@U2|ben>",
}


async def stored(database, *events):
    slack = SimpleNamespace(identity=Identity("T1", "UBOT", "B1", None, frozenset()))
    services = SimpleNamespace(database=database, slack=slack, clock=system_clock)
    intake = Intake(services, lambda: None, Unsaved(slack))
    for event in events:
        await intake.on_message(event)
    turns = await database.read(lambda session: session.exec(select(Turn)).all())
    return [(turn.conversation, turn.text) for turn in turns]


async def test_twins_and_redeliveries_are_one_turn(database):
    counterpart = MENTION | {"type": "message", "channel_type": "channel"}
    assert await stored(database, MENTION, counterpart, IN_DM, IN_DM) == [
        ("C1/1.1", "ask <@U2>"),
        ("D1", "a & b"),
    ]


@pytest.mark.parametrize(
    "event",
    [
        IN_DM | {"subtype": "message_changed"},
        IN_DM | {"subtype": "message_deleted"},
        IN_DM | {"bot_id": "B2"},
        IN_DM | {"user": "UBOT"},
        MENTION | {"edited": {"ts": "1.2"}},
        MENTION | {"type": "message", "text": "Not for the bot"},
    ],
)
async def test_edits_bots_and_other_talk_are_ignored(database, event):
    assert await stored(database, event) == []


async def test_the_model_is_told_of_a_file(database):
    [(_, text)] = await stored(database, IN_DM | {"subtype": "file_share", "files": [{"id": "F1"}]})
    assert text.startswith("a & b\n(A file was attached")
