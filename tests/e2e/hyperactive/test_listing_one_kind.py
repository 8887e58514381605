async def test_the_name_of_a_kind_lists_it(start_bot, ada):
    await start_bot()
    await ada.command("/hyperactive goal Launch the okapi")
    await ada.command("/hyperactive promise feed the tapir")
    goals, promises = [(await ada.command(f"/hyperactive {kind}")).text for kind in ("goals", "promises")]
    assert "okapi" in goals and "tapir" not in goals
    assert "tapir" in promises and "okapi" not in promises
