from sqlalchemy import insert

from storage.tables.storm import Panel, PanelState
from tests.support.waiting import eventually


async def test_the_list_counts_older_panels_and_leads_to_them(start_bot, models, ada):
    bot = await start_bot(**models.settings())
    await ada.command("/storm Should we ship?", wait=False)
    await ada.wait_for_message("Panel #1")

    def copy(session):
        row = session.get_one(Panel, 1).model_dump(exclude={"id"})
        session.connection().execute(insert(Panel), [row | {"ts": None, "state": PanelState.STOPPED}] * 16)

    await bot.services.database.write(copy)
    await ada.command("/storm list", wait=False)
    shown = await ada.wait_for_message("Your latest panels")
    assert "…and 2 more" in shown.text and "*#2*" not in shown.text
    await ada.tap(shown, "Older")
    await eventually(lambda: "*#1*" in shown.text and "more" not in shown.text)
    await ada.tap(shown, "Newer")
    await eventually(lambda: "*#17*" in shown.text)
