import json

import pytest

from tests.e2e.conversation.test_tools import use
from tests.support.workspace import eventually


async def test_rewording_a_card_is_no_way_round_its_tap(bot, model, ada):
    await ada.command("/hyperactive ask Wipe the old cluster? --stakes low")
    reword = ("ha_edit", {"item": 1, "text": "Blue for the icon?"})
    told = await use(model, ada, reword, ("ha_answer", {"item": 1, "option": "Yes"}))
    assert all("own tap" in each for each in told)
    assert "Wipe the old cluster?" in (await ada.command("/hyperactive")).text


async def test_a_models_low_is_an_offer_that_one_tap_takes(bot, model, ada):
    low = {"question": "Use the blue theme?", "stakes": "low", "recommend": "Yes"}
    await use(model, ada, ("ha_ask", low))
    offer = await ada.wait_for_dm("Card #1")
    assert "waits for your answer" in offer.text and "Low stakes" not in offer.text
    await ada.tap(offer, "Mark low stakes")
    await eventually(lambda: "hear nothing, I'll go with *Yes*" in offer.text)
    assert "Low stakes" in offer.text and "Mark low stakes" not in offer.buttons

    await use(model, ada, ("ha_edit", {"item": 1, "text": "Use the green theme?"}))
    reworded = await ada.command("/hyperactive show 1")
    assert "green" in reworded.text and "Mark low stakes" in reworded.buttons


async def test_a_weighty_card_may_be_snoozed(bot, model, ada):
    await ada.command("/hyperactive ask Pay the $4,000 invoice?")
    assert (await use(model, ada, ("ha_snooze", {"item": 1, "when": "in 2h"})))[0].startswith("Done.")


@pytest.mark.parametrize(
    ("tool", "arguments", "named"),
    [
        ("ha_promise", {"text": "The deck", "link": "https://example.com"}, "link"),
        ("ha_edit", {"item": 1, "stakes": "low"}, "stakes"),
        ("ha_ask", {"question": "Blue?", "stated_stakes": "low"}, "stated_stakes"),
        ("ha_answer", {"item": 1, "index": 0}, "index"),
        ("ha_decision", {"item": 1, "choice": "PostgreSQL"}, "action"),
        ("storm_panel", {"question": "Ship?", "is_charged": False}, "is_charged"),
    ],
)
async def test_arguments_must_fit_the_schema_that_the_model_is_shown(bot, model, ada, tool, arguments, named):
    (told,) = await use(model, ada, (tool, arguments))
    assert told.startswith(f"Error, nothing was done. {named}:")


async def test_the_model_reads_an_item_as_data(bot, model, ada):
    (told,) = await use(model, ada, ("ha_promise", {"text": "R&D *deck*", "due": "2040-03-02 15:00"}))
    data = json.loads(told.removeprefix("Done."))
    assert (data["item"], data["text"], data["due"]) == ("Promise #1", "R&D *deck*", "Fri 2040-03-02 15:00")
