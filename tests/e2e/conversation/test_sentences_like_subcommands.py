"""Sentences whose first word is also the name of a subcommand."""

from tests.support.workspace import GENERAL


async def test_remind_is_a_subcommand_only_for_a_channel(bot, ada):
    for typed, expected in (
        ("me to post in #general tomorrow", "Promise #1"),
        ("@ben to send the deck by friday", "to do this?"),
        ("#general about the retro friday at 2pm", "in your name"),
        ("everyone in #general about lunch friday at 1pm", "in your name"),
        ("#nowhere about lunch friday at 1pm", "I don't know the channel"),
    ):
        assert expected in (await ada.command(f"/hyperactive remind {typed}")).text


async def test_a_task_that_starts_like_a_subcommand_is_offered_or_told_how_to_be_filed(bot, ada, ben):
    await ada.command("/hyperactive decide the deck stays private")
    for typed in (
        "share the deck with Sam tomorrow",
        "request a new laptop tomorrow",
        "checkin with Sam tomorrow",
        "watch the recording tomorrow",
        "tell Sam about the launch",
        "accept the offer by friday",
        "reply to Dana tomorrow",
    ):
        for channel in (None, GENERAL):
            reply = await ada.command(f"/hyperactive {typed}", channel=channel)
            assert "`/hyperactive promise`" in reply.text or "File this promise?" in reply.text, typed
    assert not ben.messages(GENERAL)
    await ada.tap(await ada.command("/hyperactive share deck stays private", channel=GENERAL), "Share it")
    await ben.wait_for_message("stays private", channel=GENERAL)
