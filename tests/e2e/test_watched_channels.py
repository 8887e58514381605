import asyncio
from dataclasses import replace
from datetime import timedelta

import pytest
from sqlmodel import select

from bot.hyperactive.noticing.listener import Listener
from storage.tables import metadata
from storage.tables.hyperactive import Item
from storage.tables.noticing import OfferCount
from tests.support.encoder import loaded_embedded
from tests.support.workspace import GENERAL, PEOPLE_DM, PRIVATE, RANDOM, eventually

pytestmark = pytest.mark.encoder

PROMISE = "The cache key is wrong. I'll push the zebra & okapi fix tomorrow"


@pytest.fixture
async def bot(start_bot, ada):
    loaded_embedded()
    bot = await start_bot(embedded={"enabled": True})
    await bot.services.embedded.load()
    await ada.command("/hyperactive watch", channel=GENERAL)
    await ada.wait_for_message("asked me to watch", channel=GENERAL)
    return bot


@pytest.fixture
def settled(monkeypatch, workspace, ben):
    """Waits until every message so far is judged. Ben's command comes down the socket after them."""
    judging, judge = [], Listener._judge

    async def tracked(listener, event):
        judging.append(asyncio.current_task())
        await judge(listener, event)

    async def wait():
        await asyncio.sleep(0)
        await ben.command("/hyperactive help")
        await eventually(lambda: all(task.done() for task in judging))

    monkeypatch.setattr(Listener, "_judge", tracked)
    return wait


def offers(user, channel=GENERAL):
    return [each for each in user.messages(channel) if "Track it" in each.buttons]


async def offer_for(user, text=PROMISE, channel=GENERAL):
    return await user.ask(text, channel=channel, containing="Track this")


async def items(bot):
    query = select(Item).where(Item.kind != "review")
    return await bot.services.database.read(lambda session: session.exec(query).all())


async def test_the_writer_alone_is_offered_and_nothing_is_stored_until_one_tap_files_it(bot, ada, ben):
    offer = await offer_for(ada)
    assert not offers(ben)
    stored = await bot.services.database.read(
        lambda session: [session.connection().execute(t.select()).all() for t in metadata.sorted_tables]
    )
    assert "zebra" not in repr(stored)

    old = offer.frozen()
    assert "Undo" in (await ada.tap(offer, "Track it")).buttons
    await ada.tap(old, "Track it", wait=False)
    await ada.tap(await offer_for(ada, "ok we decided to use Redis because it is simpler"), "Track it")
    promise, decision = sorted(await items(bot), key=lambda item: item.id)
    assert (promise.text, decision.text) == ("Push the zebra & okapi fix", "Use Redis")
    assert promise.due_at
    assert GENERAL in promise.link


async def test_five_offers_a_day_and_fewer_after_a_no(bot, ada, workspace, settled):
    for _ in range(7):
        await ada.say(PROMISE, channel=GENERAL)
    await settled()
    assert len(offers(ada)) == 5
    for offer in offers(ada)[:2]:
        await ada.tap(offer, "No")
    workspace.clock.advance(timedelta(days=1))
    for _ in range(7):
        await ada.say(PROMISE, channel=GENERAL)
    await settled()
    assert len(offers(ada)) == 3 + 3


async def test_guests_mentions_and_those_who_opted_out_get_no_offer(bot, ada, workspace, settled):
    guest = workspace.add_user("gus", guest=True)
    await guest.say(PROMISE, channel=GENERAL)
    await ada.say(f"@Cellbot {PROMISE}", channel=GENERAL)
    await settled()
    assert not offers(ada)
    await ada.command("/hyperactive unwatch me")
    await ada.say(PROMISE, channel=GENERAL)
    await settled()
    assert not offers(ada) + offers(guest)
    assert "full member" in (await guest.command("/hyperactive unwatch", channel=GENERAL)).text
    await ada.command("/hyperactive watch me")
    await offer_for(ada)


async def test_an_opt_out_outlasts_forget_and_nothing_else_of_the_offers_does(bot, ada, settled):
    await offer_for(ada)
    await ada.command("/hyperactive unwatch me")
    done = await ada.forget()
    assert "opt-outs" in done.text
    await ada.say(PROMISE, channel=GENERAL)
    await settled()
    assert len(offers(ada)) == 1
    [kept] = await bot.services.database.read(lambda session: session.exec(select(OfferCount)).all())
    assert (kept.opted_out, kept.day, kept.messages) == (True, "", [])


async def test_an_edit_and_an_apps_message_get_no_offer(bot, ada, sandbox, workspace, settled):
    said = await ada.say("The cache key is wrong", channel=GENERAL)
    sandbox.workspace.edit(said.source, replace(said.source, text=PROMISE))
    app = workspace.add_user("deployer", bot=True)
    await app.say(PROMISE, channel=GENERAL)
    await settled()
    assert not offers(ada) and not offers(app)
    await offer_for(ada)


async def test_watch_joins_a_public_channel_and_unwatch_ends_it(bot, ada, settled):
    await ada.command("/hyperactive watch", channel=RANDOM)
    await ada.wait_for_message("asked me to watch", channel=RANDOM)
    await offer_for(ada, channel=RANDOM)
    await ada.command("/hyperactive unwatch", channel=RANDOM)
    await ada.wait_for_message("stop watching", channel=RANDOM)
    await ada.say(PROMISE, channel=RANDOM)
    await settled()
    assert len(offers(ada, RANDOM)) == 1


async def test_where_it_will_not_watch_it_says_why(bot, ada, sandbox, settled):
    channels = sandbox.workspace.directory.channels
    channels[GENERAL] = replace(channels[GENERAL], is_shared=True)
    await ada.say(PROMISE, channel=GENERAL)
    await settled()
    assert not offers(ada)
    assert not (await ada.wait_for_message("no longer look for promises", channel=GENERAL)).is_ephemeral
    for channel, cause in {GENERAL: "another organisation", PRIVATE: "/invite", PEOPLE_DM: "direct"}.items():
        assert cause in (await ada.command("/hyperactive watch", channel=channel)).text


async def test_with_the_old_manifest_watch_says_what_to_add(start_bot, sandbox, ada):
    sandbox.workspace.app.scopes.remove("channels:read")
    await start_bot()
    assert "message.channels" in (await ada.command("/hyperactive watch", channel=GENERAL)).text
