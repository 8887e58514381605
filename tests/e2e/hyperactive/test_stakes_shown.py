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
