"""Editing the message that filed an item, and words under a request."""

from dataclasses import replace

import pytest

from tests.e2e.conversation.test_corrections import go_to_next_tuesday
from tests.support.workspace import GENERAL


def edit(sandbox, said, text):
    stored = sandbox.workspace.messages.get(said.channel, said.ts)
    sandbox.workspace.edit(stored, replace(stored, text=text, blocks_json="[]"))


async def test_an_edit_offers_only_what_it_changed(start_bot, sandbox, ada):
    go_to_next_tuesday(sandbox, 9)
    await start_bot()
    said = await ada.say("remind me to call the bank tomorrow at 3")
    await ada.wait_for_dm("filed")
    await ada.command("/hyperactive reschedule 1 friday")
    edit(sandbox, said, "remind me to call the dentist tomorrow at 3")
    renamed = await ada.tap(await ada.wait_for_dm("You edited"), "Rename")
    assert all(words in renamed.text for words in ("#1", "Call the dentist", "Fri"))


async def test_an_edit_moves_what_an_offer_filed_and_other_edits_are_ignored(start_bot, sandbox, ada):
    go_to_next_tuesday(sandbox, 9)
    await start_bot()
    greeting = await ada.say("hello")
    said = await ada.say("I'll send the deck tomorrow")
    await ada.tap(await ada.wait_for_dm("File this promise?"), "File it")
    edit(sandbox, greeting, "remind me to pay rent")
    edit(sandbox, said, "I'll send the deck on thursday")
    assert "Thu" in (await ada.tap(await ada.wait_for_dm("You edited"), "Change it")).text
    assert not ada.dms("rent")


@pytest.mark.parametrize(
    ("words", "heard"), [("sure, will do", "Promised by"), ("I can do it by Monday", "Mon")]
)
async def test_words_in_a_requests_thread_answer_it(start_bot, sandbox, ada, ben, words, heard):
    go_to_next_tuesday(sandbox, 10)
    await start_bot()
    await ada.tap(await ada.ask("get ben to look at the rollout plan by thurs"), "Send the request")
    card = await ben.wait_for_dm("rollout plan")
    await ben.tap(await ben.ask(words, thread=card, containing="Accept this"), "Accept")
    assert heard in (await ada.command("/hyperactive show 1")).text


async def test_a_list_asked_for_in_a_channel_goes_to_the_dm(start_bot, ada, ben):
    await start_bot()
    await ada.command("/hyperactive wait the secret offer")
    asked = await ada.say("@cellbot what am i waiting on", channel=GENERAL)
    await ada.wait_for_dm("Things that you wait for")
    assert not any("secret" in message.text for message in ben.messages(GENERAL, thread=asked))
