from tests.support.panel_models import VERDICT
from tests.support.workspace import GENERAL, RANDOM, eventually


async def test_a_question_close_to_a_decision_of_its_channel_says_so_first(start_bot, models, ada, ben, ask):
    await start_bot(**models.settings())
    await ben.command("/hyperactive decide Never ship on Friday --share", channel=GENERAL, wait=False)
    await ada.wait_for_message("Never ship", channel=GENERAL)
    assert "Never ship" not in (await ask(channel=RANDOM)).text
    panel = await ask()
    assert panel.text.index("Decided on") < panel.text.index("Never ship") < panel.text.index("Should we")
    await ben.command("/hyperactive decision 1 revise Ship before noon")
    await eventually(lambda: "before noon" in panel.text and "Never ship" not in panel.text)
    for _ in range(2):
        await ben.command("/hyperactive undo")
    await eventually(lambda: "Decided on" not in panel.text)


async def test_the_verdict_shows_the_askers_decision_and_shares_it_once_read(
    start_bot, models, ada, ben, ask
):
    await start_bot(**models.settings())
    panel = await ask()
    await ben.tap(panel, "Decide otherwise")
    await ben.submit({"Your decision": "zebra"})
    await ada.tap(panel, "Adopt as decision", wait=False)
    await eventually(lambda: "adopted this recommendation" in panel.text)
    assert "zebra" not in panel.text
    assert "only they can share" in (await ben.tap(panel, "Share")).text
    preview = await ada.tap(panel, "Share")
    assert "Dissent" in preview.text
    assert not [each for each in ben.messages(GENERAL) if "Decided by" in each.text]
    await ada.submit({}, wait=False)
    assert "Dissent" in (await ben.wait_for_message("Decided by", channel=GENERAL)).text
    await eventually(lambda: "in this channel's log" in panel.text and "Share" not in panel.buttons)
    await ada.command("/hyperactive undo")
    await ada.command("/hyperactive undo")
    await eventually(lambda: "adopted" not in panel.text)


async def test_an_overruled_verdict_shows_the_choice_and_nothing_later(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    panel = await ask()
    await ada.tap(panel, "Decide otherwise")
    await ada.submit({"Your decision": "Wait a week", "Why": "okapi"}, wait=False)
    await eventually(lambda: "decided otherwise" in panel.text and "Wait a week" in panel.text)
    await ada.command("/hyperactive decision 1 revise ibex", wait=False)
    await ada.wait_for_message("ibex")
    await eventually(lambda: "since revised" in panel.text)
    assert "shared nothing" in (await ada.tap(panel, "Share")).text
    assert "okapi" not in panel.text and "ibex" not in panel.text


async def test_a_revised_decision_is_no_longer_shown_as_adopted(start_bot, models, ada, ask):
    await start_bot(**models.settings())
    panel = await ask()
    await ada.tap(panel, "Adopt as decision", wait=False)
    await eventually(lambda: "adopted this" in panel.text)
    await ada.command("/hyperactive decision 1 revise ibex", wait=False)
    await eventually(lambda: "since revised" in panel.text)
    assert "adopted" not in panel.text and "ibex" not in panel.text
    await ada.command("/hyperactive undo")
    await eventually(lambda: "adopted this" in panel.text)


async def test_an_adopted_decision_has_one_line_for_each_part(start_bot, models, ada, ask):
    models.verdict = VERDICT | {"reason": "Nobody is on call.", "would_change": "Kim joins the rota."}
    await start_bot(**models.settings())
    await ada.tap(await ask(), "Adopt as decision", wait=False)
    card = await ada.wait_for_message("Decision #1", channel=GENERAL)
    assert card.text.splitlines()[1:5] == [
        VERDICT["recommendation"],
        "• Why: Nobody is on call.",
        "• Dissent: Friday is safe (held by operations, disputed by support).",
        "• What would change it: Kim joins the rota.",
    ]
    assert "Panel #1: “Should we ship on Friday?”" in card.text and "|Open the panel>" in str(card.blocks)
