import json
from zoneinfo import ZoneInfo

from bot.hyperactive.forms.item_form import draw_edit_form
from bot.hyperactive.forms.state import FormState
from cells.hyperactive.vocabulary import Kind
from storage.tables.hyperactive import Item


async def test_a_teammates_card_shows_no_stakes_to_either_of_them(start_bot, ada, ben):
    await start_bot()
    asked = await ada.command("/hyperactive ask @ben is the migration on track?")
    theirs = await ben.command("/hyperactive show 1")
    for shown in (asked, theirs):
        assert "migration" in shown.text and "Irreversible" not in shown.text


async def test_the_confirmation_says_whether_a_low_card_will_be_settled(start_bot, ada):
    await start_bot()
    known = await ada.command("/hyperactive ask Move standup to 10? --recommend yes --stakes low")
    unknown = await ada.command("/hyperactive ask Cancel my flight? --recommend yes --stakes low")
    assert "I'll go with" in known.text
    assert "waits for your answer" in unknown.text and "I'll go with" not in unknown.text


async def test_only_stakes_that_the_person_stated_are_shown(start_bot, ada):
    await start_bot()
    assert "Irreversible" not in (await ada.command("/hyperactive ask Delete the old branch?")).text
    assert "Irreversible" in (await ada.command("/hyperactive ask Delete it? --stakes irreversible")).text


async def test_a_card_that_is_reworded_in_its_form_stays_low_stakes(start_bot, ada):
    await start_bot()
    await ada.command("/hyperactive ask Move standup to 10? --recommend yes --stakes low")
    await ada.tap(await ada.command("/hyperactive show 1"), "Edit")
    await ada.submit({"question": "Move standup to 11?"})
    shown = (await ada.command("/hyperactive show 1")).text
    assert "11?" in shown and "I'll go with" in shown


def test_the_form_for_a_teammates_question_has_no_stakes():
    question = Item(
        id=1, number=1, kind=Kind.QUESTION, text="Migrate?", teammate_id="U2", stakes="irreversible"
    )
    form = json.dumps(draw_edit_form(FormState.model_construct(), question, [], ZoneInfo("UTC")))
    assert "Migrate?" in form and "Irreversible" not in form
