from datetime import timedelta

import pytest
from sqlmodel import select

from bot.load_settings import load_settings
from cells.kit.errors import Refusal
from storage.tables import metadata
from storage.tables.hyperactive import Profile
from tests.support.encoder import loaded_embedded
from tests.support.workspace import GENERAL, eventually

TURNED_AWAY = "you aren't among them"


def everything(session):
    return str([session.execute(table.select()).all() for table in metadata.sorted_tables])


async def test_every_way_in_says_why_and_stores_nothing(start_bot, ada, ben):
    bot = await start_bot(allowed_people=[ada.id])
    for command in (
        "/hyperactive promise feed the okapi",
        "/storm Okapi?",
        "/think high",
        "/switchyard okapi",
    ):
        assert TURNED_AWAY in (await ben.command(command)).text
    await ben.say("I'll feed the okapi tomorrow")
    await ben.wait_for_dm(TURNED_AWAY)
    said = await ben.say("@Cellbot what is an okapi?", channel=GENERAL)
    assert (await ben.wait_for_message(TURNED_AWAY, channel=GENERAL)).is_ephemeral
    assert TURNED_AWAY in (await ben.shortcut("Track this", said)).text
    assert TURNED_AWAY in (await ben.open_home()).text
    stored = await bot.services.database.read(everything)
    assert ben.id not in stored
    assert "kapi" not in stored
    assert "feed the zebra" in (await ada.command("/hyperactive promise feed the zebra")).text


async def test_nobody_outside_it_can_be_asked(start_bot, ada, ben):
    await start_bot(allowed_people=[ada.id])
    for command in ("ask @ben Lunch?", "request @ben feed the okapi by Friday"):
        assert "can't get messages from me" in (await ada.command(f"/hyperactive {command}")).text
    await ada.command("/hyperactive promise feed the zebra --to @ben")
    assert "can't get messages from me" in (await ada.command("/hyperactive tell 1")).text
    assert ben.dms() == []


async def test_leaving_the_list_stops_buttons_forms_and_reminders_until_they_return(
    start_bot, sandbox, ada, ben
):
    bot = await start_bot()
    filed = await ben.command("/hyperactive promise feed the okapi in 2 hours")
    home = await ben.open_home()
    await ben.command("/hyperactive settings")
    await bot.stop()

    bot = await start_bot(allowed_people=[ada.id])
    assert await bot.services.database.read(lambda s: s.exec(select(Profile.next_pulse_at)).all()) == [None]
    await ben.submit(wait=False)
    await eventually(lambda: TURNED_AWAY in f"{ben.modal.errors} {ben.modal.text}")
    assert TURNED_AWAY in (await ben.tap(filed, "Undo")).text
    await ben.tap(home, "Settings", wait=False)
    await eventually(lambda: TURNED_AWAY in ben.home.text)
    await bot.stop()

    sandbox.clock.advance(timedelta(hours=2))
    await start_bot(allowed_people=[ada.id, ben.id])
    await ben.wait_for_dm("feed the okapi")


@pytest.mark.encoder
async def test_a_watched_channel_offers_nothing_to_those_outside_it(start_bot, ada, ben):
    loaded_embedded()
    bot = await start_bot(allowed_people=[ada.id], embedded={"enabled": True})
    await bot.services.embedded.load()
    await ada.command("/hyperactive watch", channel=GENERAL)
    await ada.wait_for_message("asked me to watch", channel=GENERAL)
    for user in (ben, ada):
        await user.say("I'll push the okapi fix tomorrow", channel=GENERAL)
    await eventually(
        lambda: any(each.is_ephemeral and "okapi" in each.text for each in ada.messages(GENERAL))
    )
    assert [each for each in ben.messages(GENERAL) if each.is_ephemeral] == []
    assert ben.id not in await bot.services.database.read(everything)


def test_the_list_takes_ids_as_people_paste_them_and_refuses_a_name(monkeypatch):
    monkeypatch.setenv("CELLBOT_ALLOWED_PEOPLE", "U0ADA, <@W0BEN>")
    assert load_settings().allowed_people == ("U0ADA", "W0BEN")
    monkeypatch.setenv("CELLBOT_ALLOWED_PEOPLE", "U0ADA,@ursula")
    with pytest.raises(Refusal, match="“ursula” is not a member ID"):
        load_settings()
